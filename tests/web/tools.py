"""Uses the dialogue and the editor: text, the clipboard, dropped files and drawing on demand."""

import time
from typing import Callable

from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver

from server import Site
from steps import (
    LOSE_CONTEXT, assert_console_says, assert_draws_with, click, mouse, press, screenshot, shortcut, wait_for,
    wait_for_focus, wait_for_game, wait_for_title,
)

CLIPBOARD_PERMISSIONS = {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
READ_CLIPBOARD = "navigator.clipboard.readText().then(arguments[0])"
# Points of the dialogue and of the editor, in CSS pixels.
CHAT_FIELD = (525, 364)
EDITOR_NAME, EDITOR_PALETTE, EDITOR_MAP = (200, 22), (120, 60), (310, 250)


def talk(browser: WebDriver, backend: str, site: Site) -> None:
    """What the chat's field holds is read by copying it."""
    browser.get(site.url("?dialogue"))
    browser.execute_script("Object.assign(spritekiln.style, {width: '640px', height: '400px'})")
    browser.execute_cdp_cmd("Browser.grantPermissions", CLIPBOARD_PERMISSIONS)
    wait_for_game(browser)
    assert_draws_with(browser, backend)
    click(browser, CHAT_FIELD)
    wait_for_focus(browser, "spritekiln-text")
    press(browser, "sent" + Keys.RETURN + "[b]cafx" + Keys.BACKSPACE)
    browser.execute_cdp_cmd("Input.imeSetComposition", {"text": "´", "selectionStart": 1, "selectionEnd": 1})
    browser.execute_cdp_cmd("Input.insertText", {"text": "é"})
    browser.execute_async_script("navigator.clipboard.writeText(' 🐉 سلام\\n').then(arguments[0])")
    shortcut(browser, "v")
    shortcut(browser, "a")
    shortcut(browser, "c")
    wait_for("the copied text", lambda: browser.execute_async_script(READ_CLIPBOARD) == "[b]café 🐉 سلام")


def edit(browser: WebDriver, backend: str, site: Site) -> None:
    """The editor's title, which a page has as the canvas's alt text, tells the map's name and the zoom."""
    browser.get(site.url("?editor"))
    browser.execute_script("Object.assign(spritekiln.style, {width: '690px', height: '420px'})")
    wait_for_title(browser, "Crown Isle at 100%")
    assert_draws_with(browser, backend)
    assert browser.execute_script("return [devicePixelRatio, spritekiln.width, spritekiln.height]") == [2, 1380, 840]
    turn_wheel(browser)
    type_and_compose(browser)
    copy_and_paste(browser)
    drop_file(browser, site)
    sleep_when_idle(browser)
    if backend == "webgl2":
        wake_for_lost_context(browser)


def turn_wheel(browser: WebDriver) -> None:
    # A notch is 100 or 120 pixels, by the system. The one on the palette is egui's.
    for point, pixels in [(EDITOR_PALETTE, -100), (EDITOR_MAP, -100), (EDITOR_MAP, -120)]:
        mouse(browser, "mouseMoved", point)
        mouse(browser, "mouseWheel", point, deltaX=0, deltaY=pixels)
    wait_for_title(browser, "Crown Isle at 144%")


def type_and_compose(browser: WebDriver) -> None:
    click(browser, EDITOR_NAME)
    wait_for_focus(browser, "spritekiln-text")
    shortcut(browser, "a")
    press(browser, "Foxy" + Keys.BACKSPACE + " ")
    wait_for_title(browser, "Fox  at 144%")
    left = browser.execute_script("return document.activeElement.getBoundingClientRect().left")
    assert 60 < left < 100, f"the candidate window is not at the caret, but at {left}"
    for preedit, text, name in [("´", "é", "Fox "), ("にほん", "日本", "Fox é")]:
        browser.execute_cdp_cmd("Input.imeSetComposition", {"text": preedit, "selectionStart": 1, "selectionEnd": 1})
        wait_for_title(browser, f"{name}{preedit} at 144%")
        browser.execute_cdp_cmd("Input.insertText", {"text": text})
        wait_for_title(browser, f"{name}{text} at 144%")


def copy_and_paste(browser: WebDriver) -> None:
    browser.execute_cdp_cmd("Browser.grantPermissions", CLIPBOARD_PERMISSIONS)
    shortcut(browser, "a")
    shortcut(browser, "c")
    wait_for("the copied text", lambda: browser.execute_async_script(READ_CLIPBOARD) == "Fox é日本")
    browser.execute_async_script("navigator.clipboard.writeText('Pasted ü').then(arguments[0])")
    shortcut(browser, "v")
    wait_for_title(browser, "Pasted ü at 144%")
    # A page that is served over plain HTTP copies in another way.
    browser.execute_script("Object.defineProperty(window, 'isSecureContext', {value: false})")
    press(browser, "!")
    shortcut(browser, "a")
    shortcut(browser, "c")
    wait_for("the text that was copied the old way", lambda: browser.execute_async_script(READ_CLIPBOARD) == "Pasted ü!")
    press(browser, Keys.RETURN)
    wait_for_focus(browser, "spritekiln")
    press(browser, Keys.HOME)
    wait_for_title(browser, "Pasted ü! at 100%")


def magenta_pixels(browser: WebDriver) -> int:
    image = screenshot(browser)
    return sum(count for count, color in image.getcolors(image.width * image.height) if color == (255, 0, 255))


def drop_file(browser: WebDriver, site: Site) -> None:
    path = (site.folder.parent / "dropped.svg").resolve()
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><path d="M0 0h60v60H0" fill="#f0f"/></svg>')
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ["dragEnter", "dragOver", "drop"]:
        browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": EDITOR_MAP[0], "y": EDITOR_MAP[1], "data": data})

    def is_placed():
        click(browser, EDITOR_MAP)
        return magenta_pixels(browser) > 10_000

    wait_for("the dropped sprite", is_placed)


def sleep_when_idle(browser: WebDriver) -> None:
    browser.execute_script("""
        const request = requestAnimationFrame.bind(window);
        window.requestAnimationFrame = callback => (window.frameCount++, request(callback));""")

    def frames_during(action: Callable[[], None]) -> int:
        browser.execute_script("frameCount = 0")
        action()
        time.sleep(2)
        return browser.execute_script("return frameCount")

    wait_for("two seconds with no frame", lambda: frames_during(lambda: None) == 0)
    wait_for("a frame for a click", lambda: frames_during(lambda: click(browser, EDITOR_MAP)) > 0)
    wait_for("two seconds with no frame", lambda: frames_during(lambda: None) == 0)


def wake_for_lost_context(browser: WebDriver) -> None:
    shown = magenta_pixels(browser)
    browser.execute_script(LOSE_CONTEXT)
    wait_for("the picture to go", lambda: magenta_pixels(browser) == 0)
    browser.execute_script("loser.restoreContext()")
    wait_for("the picture to come back", lambda: magenta_pixels(browser) == shown)
    assert_console_says(browser, "context was lost")
