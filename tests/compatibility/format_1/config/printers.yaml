# Written by pnp calibrate: how each printer's backs are moved, in mm and degrees.
format: 1
printers:
  home:
    paper: a4
    flip: long
    right: 1.488
    down: 1.506
    skew: 0.2348
  Büro letter:
    paper: letter
    flip: short
    right: 0.998
    down: 0.996
    skew: -0.2531
