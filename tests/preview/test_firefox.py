import os
import shutil
import socket

import pytest

from tests import readback
from tests.projects import pnp

END, BACKSPACE, ENTER = "\ue010", "\ue003", "\ue007"
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


@pytest.fixture
def firefox():
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    client = Marionette(port=port, bin=os.path.realpath(FIREFOX), headless=True, gecko_log="-")
    client.start_session()
    client.timeout.implicit = 30
    yield client
    client.cleanup()


@pytest.mark.skipif(not FIREFOX, reason="there is no Firefox on PATH")
@pytest.mark.filterwarnings("ignore")
def test_a_drag_and_a_typed_setting_in_firefox(firefox, preview):
    firefox.navigate(preview.start(editing=True))
    picture = firefox.find_element("css selector", ".paper img")
    scale = picture.rect["width"] / (63.5 + 6.35)
    pointer = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
    pointer.pointer_move(0, round(-35.5 * scale), origin=picture).pointer_down()
    pointer.pointer_move(
        0, round(66.5 * scale), origin="pointer", duration=100
    ).pointer_up().perform()
    firefox.find_element("css selector", "body[data-unsaved='0']")
    size = firefox.find_element("css selector", "[data-focus=size]")
    size.send_keys(END, BACKSPACE, "4", ENTER)
    firefox.find_element("css selector", "[title='Undo: Change size']")
    path = preview.root / "card.pdf"
    pnp("-C", preview.root, "sheets", "g", "--layout", "single", "-o", path)
    [title] = [word for word in readback.words(path.read_bytes())[0] if word.text == "Card"]
    top = readback.page_boxes(path.read_bytes(), "TrimBox")[0].y
    assert title.box.height == pytest.approx(14, abs=0.1)
    assert (title.box.y - top) * 25.4 / 72 == pytest.approx(72, abs=2)
