"""The page that users copy: its progress, its messages, and the browser's keys. The cases W1 to W3 are here."""

from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver

from server import Site
from steps import errors, press, shortcut, status, wait_for, wait_for_focus, wait_for_game, wait_for_title

OFFLINE = "The game could not be downloaded."
FAILED = "The game has stopped because of an error."
UNSUPPORTED = "This game needs WebGL2 or WebGPU."
# The game stops some keys on their way to the canvas, so they are noted before that, and read afterwards.
NOTE_KEYS = "addEventListener('keydown', event => window.lastKey = event, true)"


def wait_for_message(browser: WebDriver, message: str, cause: str) -> None:
    wait_for(f"the message {message!r}", lambda: status(browser).startswith(message))
    assert cause in status(browser), status(browser)
    assert browser.find_element(By.ID, "retry").is_displayed()


def w1_progress_shows_from_the_first_moment(browser: WebDriver, _: str, site: Site) -> None:
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    browser.get(site.url("play-probe"))
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert browser.find_element(By.TAG_NAME, "progress").is_displayed(), "the bar waits for a script"

    for fault, amount in [("held", "50%"), ("gzipped", " MB")]:
        site.faults = {"probe_bg.wasm": fault}
        site.released.clear()
        browser.get(site.url("play-probe"))
        wait_for(f"{amount!r} on the page", lambda: amount in status(browser))
        share = browser.execute_script("return document.querySelector('progress').position")
        assert round(share, 2) == (0.5 if fault == "held" else -1), share
        browser.save_screenshot(str(site.folder.parent / f"browser-loading-{fault}.png"))
        site.released.set()
        wait_for_game(browser)


def w2_a_failed_download_has_a_message(browser: WebDriver, _: str, site: Site) -> None:
    for file, fault, message, cause in [
        ("loader.js", "missing", OFFLINE, ""),
        ("probe.js", "missing", OFFLINE, "probe.js"),
        ("probe_bg.wasm", "missing", OFFLINE, "status 404"),
        ("probe_bg.wasm", "damaged", FAILED, "CompileError"),
    ]:
        site.faults = {file: fault}
        browser.execute_cdp_cmd("Network.clearBrowserCache", {})
        browser.get(site.url("play-probe"))
        wait_for_message(browser, message, cause)
    browser.save_screenshot(str(site.folder.parent / "browser-offline.png"))
    errors(browser)
    site.faults = {}
    browser.find_element(By.ID, "retry").click()
    wait_for_game(browser)


def w2_a_download_that_is_cut_short_has_a_message(browser: WebDriver, _: str, site: Site) -> None:
    site.faults = {"probe_bg.wasm": "cut"}
    browser.get(site.url("play-probe"))
    wait_for_message(browser, OFFLINE, "")


def w2_a_browser_with_no_graphics_has_a_message(browser: WebDriver, _: str, site: Site) -> None:
    browser.get(site.url("play-probe"))
    wait_for_message(browser, UNSUPPORTED, "")
    said = errors(browser)
    assert said and not any("apt install" in line for line in said), said


def w2_a_game_that_stops_has_a_message(browser: WebDriver, _: str, site: Site) -> None:
    """The causes have markup in them, which must stay text."""
    browser.get(site.url("play-broken_start"))
    wait_for_message(browser, FAILED, "nothing is named `<b>ship</b>`")
    for key, cause in [
        ("f", "level.kiln: it is <b>broken</b>"),
        ("m", "needs the `pack-movies` feature"),
        ("p", "the probe was told to panic"),
    ]:
        browser.get(site.url("play-probe"))
        wait_for_game(browser)
        press(browser, key)
        wait_for_message(browser, FAILED, cause)
    assert any("told to panic" in line for line in errors(browser))


def w3_the_browser_keeps_its_own_keys(browser: WebDriver, _: str, site: Site) -> None:
    """A browser acts on these keys unless the page prevents it. A driver's keys reach only the page, Tab apart."""
    browser.get(site.url("play-probe"))
    wait_for_game(browser)
    browser.execute_script(NOTE_KEYS)
    for modifier, key, name, is_for_browser in [
        (None, Keys.F5, "F5", True),
        (Keys.CONTROL, "r", "KeyR", True),
        (Keys.ALT, Keys.LEFT, "ArrowLeft", True),
        (Keys.CONTROL, "=", "Equal", True),
        (Keys.CONTROL, "-", "Minus", True),
        (Keys.CONTROL, "0", "Digit0", True),
        (None, Keys.LEFT, "ArrowLeft", False),
        (None, Keys.SPACE, "Space", False),
        (None, "r", "KeyR", False),
        (Keys.CONTROL, "s", "KeyS", False),
    ]:
        if modifier:
            shortcut(browser, key, modifier)
        else:
            press(browser, key)
        wait_for_title(browser, name)
        assert browser.execute_script("return [lastKey.code, lastKey.defaultPrevented]") == [name, not is_for_browser]

    browser.get(site.url("?puzzle"))
    wait_for_game(browser)
    press(browser, Keys.TAB)
    assert browser.execute_script("return document.activeElement.textContent") == "Kiln 2048"
    shortcut(browser, Keys.TAB, Keys.SHIFT)
    wait_for_focus(browser, "spritekiln")
