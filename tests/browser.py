"""Plays the puzzle in headless Chromium, on WebGL2 and on WebGPU. `scripts/web --test` runs it."""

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
    # The game takes one move a frame.
    browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")


def play(browser, backend, port):
    browser.get(f"http://127.0.0.1:{port}/?puzzle")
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
    browser.execute_script("loser = spritekiln.getContext('webgl2').getExtension('WEBGL_lose_context'); loser.loseContext()")
    wait_for("the picture to go", lambda: outliers(browser) > 0.5)
    browser.execute_script("loser.restoreContext()")
    wait_for("the picture to come back", lambda: outliers(browser) <= 0.01)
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
        try:
            play(browser, backend, server.server_port)
        finally:
            picture(browser).save(SITE.parent / f"browser-{backend}.png")
            said = errors(browser)
            assert not said, said
