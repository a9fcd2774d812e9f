"""Opens Chromium and Firefox, on software drivers."""

import os
import shutil

from selenium import webdriver
from selenium.webdriver.chrome.service import Service as ChromiumService
from selenium.webdriver.firefox.service import Service as FirefoxService
from selenium.webdriver.remote.webdriver import WebDriver

Size = tuple[int, int]
FLAGS = """--headless --use-angle=swiftshader --enable-unsafe-swiftshader --no-first-run --disable-background-networking
    --disable-component-update --disable-sync"""
BACKEND_FLAGS = {
    "webgl2": "",
    "webgpu": "--enable-unsafe-webgpu --enable-features=Vulkan --use-vulkan=swiftshader --use-webgpu-adapter=swiftshader",
    "nothing": "--disable-3d-apis",
}


def open_chromium(backend: str, window: Size, pixel_ratio: int) -> WebDriver:
    flags = f"{FLAGS} {BACKEND_FLAGS[backend]} --force-device-scale-factor={pixel_ratio}".split()
    flags.append(f"--window-size={window[0]},{window[1]}")
    # Chromium does not start as root, as in a container, with its sandbox.
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    options = webdriver.ChromeOptions()
    for flag in flags:
        options.add_argument(flag)
    return webdriver.Chrome(service=ChromiumService(shutil.which("chromedriver")), options=options)


def open_firefox(window: Size) -> WebDriver:
    """It needs a display, since that is where it gets OpenGL from."""
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    service = FirefoxService(shutil.which("geckodriver"), log_path=os.devnull)
    browser = webdriver.Firefox(service=service, options=options)
    browser.set_window_size(*window)
    return browser
