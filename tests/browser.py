"""Plays the puzzle and uses the dialogue and the editor in headless Chromium, on WebGL2 and on WebGPU. `scripts/web --test` runs it."""

import functools
import http.server
import io
import itertools
import os
import shutil
import sys
import threading
import time
from pathlib import Path

from PIL import Image, ImageChops
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.keys import Keys

SITE = Path(sys.argv[1])
REFERENCE = Image.open(Path(__file__).parent / "reference/puzzle.png").convert("RGB")
FLAGS = """--headless --force-device-scale-factor=2 --window-size=700,700 --use-angle=swiftshader
    --enable-unsafe-swiftshader --no-first-run --disable-background-networking --disable-component-update --disable-sync"""
# Chromium does not start as root, as in a container, with its sandbox.
if hasattr(os, "geteuid") and os.geteuid() == 0:
    FLAGS += " --no-sandbox"
BACKENDS = {
    "webgl2": "",
    "webgpu": "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader",
}
LOSE_CONTEXT = "loser = spritekiln.getContext('webgl2').getExtension('WEBGL_lose_context'); loser.loseContext()"
CLIPBOARD_PERMISSIONS = {"permissions": ["clipboardReadWrite", "clipboardSanitizedWrite"]}
READ_CLIPBOARD = "navigator.clipboard.readText().then(arguments[0])"
# Points of the dialogue and of the editor, in CSS pixels.
CHAT_FIELD = (525, 364)
EDITOR_NAME, EDITOR_PALETTE, EDITOR_MAP = (200, 22), (120, 60), (310, 250)


class Quiet(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def picture(browser):
    return Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB").crop((0, 0, *REFERENCE.size))


def outliers(browser):
    """The share of pixels that are off by more than 12 levels."""
    worst = functools.reduce(ImageChops.lighter, ImageChops.difference(picture(browser), REFERENCE).split())
    return sum(worst.histogram()[13:]) / (worst.width * worst.height)


def wait_for(what, condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.2)


def press(browser, key):
    webdriver.ActionChains(browser, duration=0).send_keys(key).perform()
    # A player is never faster than the frames.
    browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


def play(browser, backend, port):
    browser.get(f"http://127.0.0.1:{port}/?puzzle&seed=2048")
    browser.execute_script("Object.assign(spritekiln.style, {width: '300px', height: '400px'})")
    wait_for("the title", lambda: picture(browser).getextrema()[0][1] > 200)
    assert browser.execute_script("return [devicePixelRatio, spritekiln.width, spritekiln.height]") == [2, 600, 800]
    assert browser.execute_script(f"return !!spritekiln.getContext('{backend}')"), f"it does not draw with {backend}"
    press(browser, Keys.RETURN)
    assert outliers(browser) > 0.05
    for key in itertools.islice(itertools.cycle([Keys.LEFT, Keys.DOWN, Keys.RIGHT, Keys.DOWN]), 100):
        press(browser, key)
    wait_for("the reference picture", lambda: outliers(browser) <= 0.01)
    print(f"{backend}: {outliers(browser):.2%} of the pixels differ from the reference")
    if backend == "webgl2":
        lose_and_restore_context(browser)


def lose_and_restore_context(browser):
    browser.execute_script(LOSE_CONTEXT)
    wait_for("the picture to go", lambda: outliers(browser) > 0.5)
    browser.execute_script("loser.restoreContext()")
    wait_for("the picture to come back", lambda: outliers(browser) <= 0.01)
    said = errors(browser)
    assert len(said) == 1 and "context was lost" in said[0], said


def talk(browser, backend, port):
    """What the chat's field holds is read by copying it."""
    browser.get(f"http://127.0.0.1:{port}/?dialogue")
    browser.execute_script("Object.assign(spritekiln.style, {width: '640px', height: '400px'})")
    browser.execute_cdp_cmd("Browser.grantPermissions", CLIPBOARD_PERMISSIONS)
    wait_for("the smithy", lambda: picture(browser).getextrema()[0][1] > 200)
    assert browser.execute_script(f"return !!spritekiln.getContext('{backend}')"), f"it does not draw with {backend}"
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
    print(f"{backend}: the dialogue's chat takes typing, composition and the clipboard")


def edit(browser, backend, port):
    """The editor's title, which a page has as the canvas's alt text, tells the map's name and the zoom."""
    browser.get(f"http://127.0.0.1:{port}/?editor")
    browser.execute_script("Object.assign(spritekiln.style, {width: '690px', height: '420px'})")
    wait_for_title(browser, "Crown Isle at 100%")
    assert browser.execute_script(f"return !!spritekiln.getContext('{backend}')"), f"it does not draw with {backend}"
    turn_wheel(browser)
    type_and_compose(browser)
    copy_and_paste(browser)
    drop_file(browser)
    sleep_when_idle(browser)
    if backend == "webgl2":
        wake_for_lost_context(browser)
    print(f"{backend}: the editor takes the wheel, typing, composition, the clipboard and a file, and then sleeps")


def wait_for_title(browser, title):
    wait_for(f"the title {title!r}", lambda: browser.execute_script("return spritekiln.getAttribute('alt')") == title)


def mouse(browser, kind, point, **details):
    browser.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": kind, "x": point[0], "y": point[1], **details})


def click(browser, point):
    mouse(browser, "mouseMoved", point)
    for kind in ["mousePressed", "mouseReleased"]:
        mouse(browser, kind, point, button="left", clickCount=1)


def shortcut(browser, letter):
    webdriver.ActionChains(browser, duration=0).key_down(Keys.CONTROL).send_keys(letter).key_up(Keys.CONTROL).perform()


def wait_for_focus(browser, element):
    wait_for(f"the focus on {element}", lambda: browser.execute_script("return document.activeElement.id") == element)


def turn_wheel(browser):
    # A notch is 100 or 120 pixels, by the system. The one on the palette is egui's.
    for point, pixels in [(EDITOR_PALETTE, -100), (EDITOR_MAP, -100), (EDITOR_MAP, -120)]:
        mouse(browser, "mouseMoved", point)
        mouse(browser, "mouseWheel", point, deltaX=0, deltaY=pixels)
    wait_for_title(browser, "Crown Isle at 144%")


def type_and_compose(browser):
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


def copy_and_paste(browser):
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


def magenta_pixels(browser):
    image = Image.open(io.BytesIO(browser.get_screenshot_as_png())).convert("RGB")
    return sum(count for count, color in image.getcolors(image.width * image.height) if color == (255, 0, 255))


def drop_file(browser):
    path = (SITE.parent / "dropped.svg").resolve()
    path.write_text('<svg xmlns="http://www.w3.org/2000/svg" width="60" height="60"><path d="M0 0h60v60H0" fill="#f0f"/></svg>')
    data = {"items": [], "files": [str(path)], "dragOperationsMask": 1}
    for kind in ["dragEnter", "dragOver", "drop"]:
        browser.execute_cdp_cmd("Input.dispatchDragEvent", {"type": kind, "x": EDITOR_MAP[0], "y": EDITOR_MAP[1], "data": data})

    def is_placed():
        click(browser, EDITOR_MAP)
        return magenta_pixels(browser) > 10_000

    wait_for("the dropped sprite", is_placed)


def sleep_when_idle(browser):
    browser.execute_script("""
        const request = requestAnimationFrame.bind(window);
        window.requestAnimationFrame = callback => (window.frameCount++, request(callback));""")

    def frames_during(action):
        browser.execute_script("frameCount = 0")
        action()
        time.sleep(2)
        return browser.execute_script("return frameCount")

    wait_for("two seconds with no frame", lambda: frames_during(lambda: None) == 0)
    wait_for("a frame for a click", lambda: frames_during(lambda: click(browser, EDITOR_MAP)) > 0)
    wait_for("two seconds with no frame", lambda: frames_during(lambda: None) == 0)


def wake_for_lost_context(browser):
    shown = magenta_pixels(browser)
    browser.execute_script(LOSE_CONTEXT)
    wait_for("the picture to go", lambda: magenta_pixels(browser) == 0)
    browser.execute_script("loser.restoreContext()")
    wait_for("the picture to come back", lambda: magenta_pixels(browser) == shown)
    said = errors(browser)
    assert len(said) == 1 and "context was lost" in said[0], said


def errors(browser):
    """Those that the console has got since the last call."""
    return [entry["message"] for entry in browser.get_log("browser") if entry["level"] == "SEVERE"]


server = http.server.ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Quiet, directory=SITE))
threading.Thread(target=server.serve_forever, daemon=True).start()
for backend, flags in BACKENDS.items():
    options = webdriver.ChromeOptions()
    for flag in f"{FLAGS} {flags}".split():
        options.add_argument(flag)
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as browser:
        for scenario in [play, talk, edit]:
            try:
                scenario(browser, backend, server.server_port)
            finally:
                browser.save_screenshot(str(SITE.parent / f"browser-{scenario.__name__}-{backend}.png"))
                said = errors(browser)
                assert not said, said
