"""The showcase, played to its ends with fingers on a phone's screen."""

import time

from selenium.webdriver.remote.webdriver import WebDriver

from games import canvas_size
from server import Site
from steps import Point, canvas_picture, emulate_phone, hold_frames, play_held_frame, title, touch, wait_for_game

ISLAND_SIZE = (2400, 1500)
BOW, MORTAR, FROST = range(3)
# The place of each plot on the island and its soldier's weapon, in the order that gold allows.
DEFENCE: list[tuple[Point, int]] = [
    ((1020, 770), MORTAR), ((1520, 770), MORTAR), ((1800, 700), BOW), ((1400, 510), FROST), ((1410, 1000), FROST),
    ((1820, 930), MORTAR), ((1040, 480), MORTAR), ((1050, 1060), MORTAR), ((730, 490), BOW), ((740, 1030), BOW),
]
# How many soldiers the gold has paid for before each wave.
HIRED = [0, 4, 7, 10, 10]
# A frame counts for at most this long, so a longer wait would only waste time.
LONGEST_FRAME_SECONDS = 0.25


def tap(browser: WebDriver, point: Point) -> None:
    touch(browser, "touchStart", {0: point})
    touch(browser, "touchEnd", {0: point})
    play_held_frame(browser)


def tap_button(browser: WebDriver, index: int, count: int) -> None:
    """One of the row along the bottom."""
    width, height = canvas_size(browser)
    pitch = min((width - 10) / count, 110)
    tap(browser, (width / 2 + (index - (count - 1) / 2) * pitch, height - 40))


def tap_island(browser: WebDriver, place: Point) -> None:
    width, height = canvas_size(browser)
    scale = width / ISLAND_SIZE[0]
    tap(browser, (place[0] * scale, height / 2 + (place[1] - ISLAND_SIZE[1] / 2) * scale))


def begin(browser: WebDriver, site: Site) -> None:
    hold_frames(browser)
    emulate_phone(browser, 2)
    browser.get(site.url("?showcase&seed=0"))
    wait_for_game(browser)
    play_held_frame(browser)
    width, height = canvas_size(browser)
    letters = letter_area(browser)
    browser.execute_cdp_cmd("Input.insertText", {"text": "Zoë"})
    play_held_frame(browser)
    assert letter_area(browser) > letters + 60, "the name is not in its field"
    tap(browser, (width / 2, height / 2 + 122))
    play_held_frame(browser)


def letter_area(browser: WebDriver) -> float:
    """How many CSS pixels of the name's field are lit. The placeholder is too faint to count."""
    width, height = canvas_size(browser)
    ratio = browser.execute_script("return devicePixelRatio")
    field = (width / 2 - 140, height / 2 + 50, width / 2 + 140, height / 2 + 82)
    levels = canvas_picture(browser).crop([edge * ratio for edge in field]).convert("L").histogram()
    return sum(levels[160:]) / ratio**2


def play_wave(browser: WebDriver, wave: int) -> None:
    assert title(browser) == f"Lantern Watch: before wave {wave}", title(browser)
    # With no plot chosen, the horn is the only button.
    tap_island(browser, (0, 0))
    tap_button(browser, 0, 1)
    if wave == 1:
        tap_button(browser, 0, 2)
    assert title(browser) == f"Lantern Watch: wave {wave}", title(browser)
    for _ in range(300):
        started = time.monotonic()
        play_held_frame(browser)
        time.sleep(max(0.0, LONGEST_FRAME_SECONDS - (time.monotonic() - started)))
        if ": wave" not in title(browser):
            return
    raise AssertionError(f"wave {wave} did not end")


def win_the_showcase_on_a_phone(browser: WebDriver, _: str, site: Site) -> None:
    begin(browser, site)
    for wave in range(1, 5):
        for place, weapon in DEFENCE[HIRED[wave - 1] : HIRED[wave]]:
            tap_island(browser, place)
            tap_button(browser, weapon, 4)
        for place, _weapon in DEFENCE if wave >= 3 else []:
            tap_island(browser, place)
            # A soldier of the highest rank has one button fewer, and none gets there before her last tap.
            tap_button(browser, 0, 3)
        play_wave(browser, wave)
    assert title(browser) == "Lantern Watch: won", title(browser)


def lose_the_showcase_on_a_phone(browser: WebDriver, _: str, site: Site) -> None:
    begin(browser, site)
    width, height = canvas_size(browser)
    assert is_sea(browser, (width / 2, height / 4))
    touch(browser, "touchStart", {0: (width / 2, height / 2 - 20), 1: (width / 2, height / 2 + 20)})
    touch(browser, "touchMove", {0: (width / 2, height / 2 - 80), 1: (width / 2, height / 2 + 80)})
    touch(browser, "touchEnd", {})
    assert not is_sea(browser, (width / 2, height / 4)), "a pinch did not zoom in"

    play_wave(browser, 1)
    assert title(browser) == "Lantern Watch: lost", title(browser)
    tap_button(browser, 0, 1)
    assert title(browser) == "Lantern Watch: before wave 1", title(browser)


def is_sea(browser: WebDriver, point: Point) -> bool:
    ratio = browser.execute_script("return devicePixelRatio")
    return canvas_picture(browser).getpixel((point[0] * ratio, point[1] * ratio)) == (0x2A, 0x74, 0xA8)
