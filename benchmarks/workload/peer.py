"""Draw the benchmark's cards with protograf, whose lengths are centimetres.

It is run by the Python of protograf's own environment, from a copy in the workload's folder,
since protograf looks for pictures beside the script. Its frames are all one colour.
"""

import protograf as pg

pg.Create(filename="peer.pdf", margin_left=0.9, margin_right=0.9, margin_top=1.4, margin_bottom=1.4)
pg.Data(filename="cards.xlsx")
pg.Deck(cards=1, width=6.35, height=8.89)
panels = [
    pg.rectangle(x=0.35, y=top, width=5.65, height=height, rounding=0.2, fill="white")
    for top, height in ((0.35, 0.75), (5.2, 3.34))
]
labels = [
    pg.text(text=pg.T(words), x=x, y=y, align=align, font_size=11)
    for words, x, y, align in (
        ("{{ Name }}", 0.5, 0.87, "left"),
        ("{{ Cost }}", 5.85, 0.87, "right"),
        ("{{ Might }}/{{ Guard }}", 5.85, 8.35, "right"),
    )
]
rules = pg.text(
    text=pg.T("{{ Rules }}"),
    x=0.5,
    y=5.35,
    width=5.35,
    height=2.5,
    wrap=True,
    align="left",
    font_size=8.5,
)
background = pg.rectangle(x=0, y=0, width=6.35, height=8.89, fill="#27648f")
art = pg.image(pg.T("{{ Art }}"), x=0.35, y=1.25, width=5.65, height=3.77)
pg.Card("all", background, *panels, art, *labels, rules)
pg.Save()
