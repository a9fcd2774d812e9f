"""Files that are fetched while a game runs. `tests/app/fetching.rs` does the same on a disk."""

import re

from selenium.webdriver.remote.webdriver import WebDriver

from server import DATA, Site
from steps import press, title, wait_for, wait_for_game, wait_for_title

WHOLE = f"sum {sum(DATA)}"


def fetch_with_progress(browser: WebDriver, _: str, site: Site) -> None:
    browser.get(site.url("play-probe"))
    wait_for_game(browser)
    for key, half_way in [("1", r"500000 bytes, Some\(0\.5\)"), ("4", r"[1-9]\d* bytes, None")]:
        site.released.clear()
        press(browser, key)
        wait_for(f"the title {half_way!r}", lambda: re.fullmatch(half_way, title(browser)))
        site.released.set()
        wait_for_title(browser, WHOLE)


def fetch_and_fail(browser: WebDriver, _: str, site: Site) -> None:
    browser.get(site.url("play-probe"))
    wait_for_game(browser)
    for key, error in [
        ("2", "data/missing: the server answered with status 404"),
        ("3", "data/cut: the download failed: "),
        ("5", "data/huge: it is past the size limit of 64 MiB"),
    ]:
        press(browser, key)
        wait_for(f"the error {error!r}", lambda: title(browser).startswith(error))

    browser.execute_script("const real = fetch; window.fetch = (url, options) => real(url, window.lastOptions = options)")
    site.released.clear()
    press(browser, "1")
    wait_for_title(browser, "500000 bytes, Some(0.5)")
    assert not browser.execute_script("return lastOptions.signal.aborted")
    press(browser, "c")
    wait_for("the request to be aborted", lambda: browser.execute_script("return lastOptions.signal.aborted"))
