"""The steps that the scenarios are made of."""

import base64
import io
import time
from typing import Callable

from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver

Point = tuple[float, float]
LOSE_CONTEXT = "loser = spritekiln.getContext('webgl2').getExtension('WEBGL_lose_context'); loser.loseContext()"
# Keeps back the frames that a game asks for, until `playFrame` is called.
HOLD_FRAMES = """{
    const request = requestAnimationFrame.bind(window);
    const held = new Map();
    let lastId = 0;
    window.requestAnimationFrame = callback => (held.set(++lastId, callback), lastId);
    window.cancelAnimationFrame = id => held.delete(id);
    window.playFrame = done => request(time => {
        const callbacks = [...held.values()];
        held.clear();
        callbacks.forEach(callback => callback(time));
        done();
    });
}"""
# An upright phone, in CSS pixels.
PHONE = (390, 844)


def wait_for(what: str, condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def status(browser: WebDriver) -> str:
    """The words that the page shows in place of the game."""
    return browser.execute_script("const box = document.getElementById('status'); return box.hidden ? '' : box.innerText")


def wait_for_game(browser: WebDriver) -> None:
    def has_loaded() -> bool:
        play_held_frame(browser)
        return not status(browser).startswith("Loading")

    wait_for("the first frame", has_loaded)
    assert status(browser) == "", status(browser)


def title(browser: WebDriver) -> str:
    """A page has the window's title as the canvas's alt text."""
    return browser.execute_script("return spritekiln.getAttribute('alt')")


def wait_for_title(browser: WebDriver, wanted: str) -> None:
    try:
        wait_for(f"the title {wanted!r}", lambda: title(browser) == wanted)
    except AssertionError as error:
        raise AssertionError(f"{error}; it is {title(browser)!r}") from None


def wait_for_focus(browser: WebDriver, element: str) -> None:
    wait_for(f"the focus on {element}", lambda: browser.execute_script("return document.activeElement.id") == element)


def wait_for_frames(browser: WebDriver) -> None:
    browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


def hold_frames(browser: WebDriver) -> None:
    """A software driver cannot keep up with a phone's pixels, so from the next page on the test asks for each frame."""
    browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": HOLD_FRAMES})


def play_held_frame(browser: WebDriver) -> None:
    browser.execute_async_script("window.playFrame ? playFrame(arguments[0]) : arguments[0]()")


def canvas_picture(browser: WebDriver) -> Image.Image:
    """Under device emulation, a screenshot can make Chromium scale the touches that follow. So a held frame is read
    from the canvas, which WebGL allows only straight after the drawing."""
    address = browser.execute_async_script(
        "const done = arguments[0]; window.playFrame ? playFrame(() => done(spritekiln.toDataURL())) : done(null)"
    )
    if address is None:
        return screenshot(browser)
    return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))).convert("RGB")


def screenshot(browser: WebDriver) -> Image.Image:
    return Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")


def press(browser: WebDriver, keys: str) -> None:
    webdriver.ActionChains(browser, duration=0).send_keys(keys).perform()
    # A player is never faster than the frames.
    wait_for_frames(browser)


def shortcut(browser: WebDriver, key: str, modifier: str = Keys.CONTROL) -> None:
    webdriver.ActionChains(browser, duration=0).key_down(modifier).send_keys(key).key_up(modifier).perform()


def mouse(browser: WebDriver, kind: str, point: Point, **details: object) -> None:
    browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": point[0], "y": point[1], **details})


def click(browser: WebDriver, point: Point) -> None:
    mouse(browser, "mouseMoved", point)
    for kind in ["mousePressed", "mouseReleased"]:
        mouse(browser, kind, point, button="left", clickCount=1)


def touch(browser: WebDriver, kind: str, fingers: dict[int, Point]) -> None:
    """A start or a move lists all the fingers that are down, and an end lists those that are lifted."""
    points = [{"id": number, "x": x, "y": y} for number, (x, y) in fingers.items()]
    browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def emulate_phone(browser: WebDriver, ratio: int) -> None:
    metrics = {"width": PHONE[0], "height": PHONE[1], "deviceScaleFactor": ratio, "mobile": True}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True, "maxTouchPoints": 5})


def assert_draws_with(browser: WebDriver, backend: str) -> None:
    assert browser.execute_script(f"return !!spritekiln.getContext('{backend}')"), f"it does not draw with {backend}"


def errors(browser: WebDriver) -> list[str]:
    """Those that Chromium's console has got since the last call."""
    return [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]


def assert_console_says(browser: WebDriver, words: str) -> None:
    said = errors(browser)
    assert len(said) == 1 and words in said[0], said
