"""Plays the games with keys and with fingers. The cases W4 to W7 are here."""

import functools
import itertools
from pathlib import Path

from PIL import Image, ImageChops
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.remote.webdriver import WebDriver

from server import Site
from steps import (
    LOSE_CONTEXT, PHONE, assert_console_says, assert_draws_with, canvas_picture, click, emulate_phone, hold_frames, press,
    screenshot, title, touch, wait_for, wait_for_game, wait_for_title,
)

REFERENCE = Image.open(Path(__file__).parent.parent / "reference/puzzle.png").convert("RGB")
DESIGN_SIZES = {"puzzle": (600, 800), "shooter": (720, 840), "runner": (960, 540)}
MIN_TARGET = 44
# Noto Sans at 15 pixels is 14 high from an ascender to a descender. At 9 pixels it is 9 high.
MIN_LINE_HEIGHT = 13
RED = (255, 0, 0)


def outliers(browser: WebDriver) -> float:
    """The share of pixels that are off by more than 12 levels."""
    picture = screenshot(browser).crop((0, 0, *REFERENCE.size))
    worst = functools.reduce(ImageChops.lighter, ImageChops.difference(picture, REFERENCE).split())
    return sum(worst.histogram()[13:]) / (worst.width * worst.height)


def play_puzzle(browser: WebDriver, backend: str, site: Site) -> None:
    """There is no click, so the game must have the keyboard from the start."""
    browser.get(site.url("?puzzle&seed=2048"))
    browser.execute_script("Object.assign(spritekiln.style, {width: '600px', height: '800px'})")
    wait_for_game(browser)
    assert_draws_with(browser, backend)
    press(browser, Keys.RETURN)
    assert outliers(browser) > 0.05
    for key in itertools.islice(itertools.cycle([Keys.LEFT, Keys.DOWN, Keys.RIGHT, Keys.DOWN]), 100):
        press(browser, key)
    wait_for("the reference picture", lambda: outliers(browser) <= 0.01)
    print(f"  {outliers(browser):.2%} of the pixels differ from the reference")


def play_puzzle_and_lose_context(browser: WebDriver, backend: str, site: Site) -> None:
    play_puzzle(browser, backend, site)
    browser.execute_script(LOSE_CONTEXT)
    wait_for("the picture to go", lambda: outliers(browser) > 0.5)
    browser.execute_script("loser.restoreContext()")
    wait_for("the picture to come back", lambda: outliers(browser) <= 0.01)
    assert_console_says(browser, "context was lost")


def canvas_size(browser: WebDriver) -> list[int]:
    return browser.execute_script("return [spritekiln.clientWidth, spritekiln.clientHeight]")


def design_area(browser: WebDriver, game: str) -> tuple[float, float, float, float]:
    """Its left, top, right and bottom, in CSS pixels."""
    width, height = canvas_size(browser)
    design_width, design_height = DESIGN_SIZES[game]
    scale = min(width / design_width, height / design_height)
    left = (width - design_width * scale) / 2
    top = (height - design_height * scale) / 2
    return left, top, width - left, height - top


def design_picture(browser: WebDriver, game: str) -> Image.Image:
    ratio = browser.execute_script("return devicePixelRatio")
    return canvas_picture(browser).crop([round(edge * ratio) for edge in design_area(browser, game)])


def phase(browser: WebDriver, game: str) -> str:
    """The menu darkens the top of the picture, where the pause button is white during play. Its headline is bright."""
    ratio = browser.execute_script("return devicePixelRatio")
    _, top, _, bottom = design_area(browser, game)
    picture = canvas_picture(browser)
    # In a wide window, the button lies beside the design area.
    red = picture.crop((0, round(top * ratio), picture.width, round(bottom * ratio))).getchannel("R")
    if red.crop((0, 0, red.width, red.height // 8)).getextrema()[1] > 200:
        return "play"
    return "menu" if red.getextrema()[1] > 200 else "blank"


def wait_for_play(browser: WebDriver, game: str) -> None:
    wait_for("the game to go on", lambda: phase(browser, game) == "play")


def wait_for_menu(browser: WebDriver, game: str) -> None:
    wait_for("the menu", lambda: phase(browser, game) == "menu")


def w4_the_game_keeps_the_keyboard(browser: WebDriver, _: str, site: Site) -> None:
    browser.get(site.url("?puzzle"))
    wait_for_game(browser)
    wait_for_menu(browser, "puzzle")
    click(browser, (4, canvas_size(browser)[1] + 20))
    press(browser, Keys.RETURN)
    wait_for_play(browser, "puzzle")

    browser.execute_script("window.isFirstVisit = true")
    browser.find_element(By.LINK_TEXT, "Fox Trail").click()
    wait_for("the other game", lambda: browser.title == "Fox Trail")
    wait_for_game(browser)
    browser.back()
    assert browser.execute_script("return window.isFirstVisit"), "the page did not come from the page cache"
    wait_for_menu(browser, "puzzle")
    press(browser, Keys.RETURN)
    wait_for_play(browser, "puzzle")
    assert browser.title == "Kiln 2048"


def w5_a_link_with_more_parameters_opens_its_game(browser: WebDriver, _: str, site: Site) -> None:
    browser.get(site.url("?runner&utm_source=x"))
    wait_for_game(browser)
    assert browser.title == "Fox Trail"
    assert title(browser) == "Fox Trail"
    assert browser.find_element(By.ID, "spritekiln").accessible_name == "Fox Trail"


def w6_two_fingers_land_where_they_touch(browser: WebDriver, _: str, site: Site) -> None:
    for ratio in [2, 3]:
        emulate_phone(browser, ratio)
        browser.get(site.url("play-probe"))
        wait_for_game(browser)
        assert browser.execute_script("return [spritekiln.width, spritekiln.height]") == [side * ratio for side in PHONE]
        # The design area is 100 x 200, so a unit is 3.9 CSS pixels, under a bar of 32.
        touch(browser, "touchStart", {0: (78, 188)})
        touch(browser, "touchStart", {0: (78, 188), 1: (312, 656)})
        wait_for_title(browser, "ready (20, 40) (80, 160)")
        fingers = {0: (117, 227), 1: (273, 617)}
        touch(browser, "touchMove", fingers)
        wait_for_title(browser, "ready (30, 50) (70, 150)")
        pixels = [(x * ratio, y * ratio) for x, y in fingers.values()]
        wait_for("a disc under each finger", lambda: all(screenshot(browser).getpixel(pixel) == RED for pixel in pixels))
        touch(browser, "touchEnd", {0: fingers[0]})
        wait_for_title(browser, "ready (70, 150)")
        touch(browser, "touchEnd", {1: fingers[1]})
        wait_for_title(browser, "ready")


def help_line_heights(browser: WebDriver, game: str) -> list[float]:
    """The help is the menu's only white. A line is a run of rows that have some. The heights are in CSS pixels."""
    blue = design_picture(browser, game).getchannel("B").point(lambda level: 255 * (level > 170))
    rows = [blue.crop((0, y, blue.width, y + 1)).getbbox() is not None for y in range(blue.height)]
    ratio = browser.execute_script("return devicePixelRatio")
    return [len(list(run)) / ratio for is_white, run in itertools.groupby(rows) if is_white]


def w7_the_puzzle_fits_a_phone(browser: WebDriver, _: str, site: Site) -> None:
    check_on_phone(browser, site, "puzzle", ratio=2)


def w7_the_runner_fits_a_phone(browser: WebDriver, _: str, site: Site) -> None:
    check_on_phone(browser, site, "runner", ratio=3)


def w7_the_shooter_fits_a_phone(browser: WebDriver, _: str, site: Site) -> None:
    check_on_phone(browser, site, "shooter", ratio=2)


def check_on_phone(browser: WebDriver, site: Site, game: str, ratio: int) -> None:
    hold_frames(browser)
    emulate_phone(browser, ratio)
    browser.get(site.url(f"?{game}"))
    wait_for_game(browser)
    for link in browser.find_elements(By.CSS_SELECTOR, "nav a"):
        assert min(link.size.values()) >= MIN_TARGET, (link.text, link.size)
    assert browser.execute_script("return document.documentElement.scrollWidth") == PHONE[0]
    # A line with no descender is lower.
    heights = help_line_heights(browser, game)
    assert max(heights) >= MIN_LINE_HEIGHT, (game, heights)
    pause_with_second_finger(browser, game)


def pause_with_second_finger(browser: WebDriver, game: str) -> None:
    """Taps two opposite corners of a square of 44 pixels, while a thumb rests on the screen."""
    left, top, right, bottom = design_area(browser, game)
    margin = 8 * (right - left) / DESIGN_SIZES[game][0]
    thumb = (left + 20, bottom - 20)
    for inset in [margin + 1, margin + MIN_TARGET - 1]:
        touch(browser, "touchStart", {0: thumb})
        touch(browser, "touchEnd", {0: thumb})
        wait_for_play(browser, game)
        corner = (right - inset, top + inset)
        touch(browser, "touchStart", {0: thumb})
        touch(browser, "touchStart", {0: thumb, 1: corner})
        touch(browser, "touchEnd", {1: corner})
        wait_for_menu(browser, game)
        touch(browser, "touchEnd", {0: thumb})
