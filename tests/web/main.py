"""Runs the scenarios in Chromium, on WebGL2 and on WebGPU, and in Firefox. `scripts/web --test` runs this.

The first argument is the site's folder. With more, only the scenarios whose line has one of those words are run.
"""

import sys
from pathlib import Path
from typing import Callable, NamedTuple

from selenium.webdriver.remote.webdriver import WebDriver

sys.dont_write_bytecode = True

import browsers
import fetching
import games
import page
import showcase
import tools
from server import Site
from steps import errors


class Run(NamedTuple):
    scenario: Callable[[WebDriver, str, Site], None]
    backend: str = "webgl2"
    browser: str = "chromium"
    # A software driver draws a small window sooner.
    window: browsers.Size = (500, 440)
    pixel_ratio: int = 1
    # Chromium logs each request that fails.
    has_failing_requests: bool = False

    def name(self) -> str:
        return f"{self.browser}-{self.backend}-{self.scenario.__name__}"


PUZZLE_WINDOW = (700, 1050)
TOOL_WINDOW = (700, 700)
RUNS = [
    Run(page.w1_progress_shows_from_the_first_moment),
    Run(page.w2_a_failed_download_has_a_message),
    Run(page.w2_a_download_that_is_cut_short_has_a_message, has_failing_requests=True),
    Run(page.w2_a_browser_with_no_graphics_has_a_message, "nothing"),
    Run(page.w2_a_game_that_stops_has_a_message),
    Run(page.w3_the_browser_keeps_its_own_keys),
    Run(games.w4_the_game_keeps_the_keyboard),
    Run(games.w5_a_link_with_more_parameters_opens_its_game),
    Run(games.w6_two_fingers_land_where_they_touch),
    Run(games.w6_two_fingers_land_where_they_touch, "webgpu"),
    Run(games.w7_the_puzzle_fits_a_phone),
    Run(games.w7_the_runner_fits_a_phone),
    Run(games.w7_the_shooter_fits_a_phone),
    Run(showcase.win_the_showcase_on_a_phone),
    Run(showcase.lose_the_showcase_on_a_phone),
    Run(fetching.fetch_with_progress),
    Run(fetching.fetch_and_fail, has_failing_requests=True),
    Run(games.play_puzzle_and_lose_context, window=PUZZLE_WINDOW),
    Run(games.play_puzzle, "webgpu", window=PUZZLE_WINDOW),
    Run(tools.talk, "webgl2", window=TOOL_WINDOW, pixel_ratio=2),
    Run(tools.edit, "webgl2", window=TOOL_WINDOW, pixel_ratio=2),
    Run(tools.talk, "webgpu", window=TOOL_WINDOW, pixel_ratio=2),
    Run(tools.edit, "webgpu", window=TOOL_WINDOW, pixel_ratio=2),
    Run(games.play_puzzle, browser="firefox", window=PUZZLE_WINDOW),
    Run(page.w2_a_download_that_is_cut_short_has_a_message, browser="firefox"),
    Run(fetching.fetch_with_progress, browser="firefox"),
    Run(fetching.fetch_and_fail, browser="firefox"),
]


def perform(run: Run, folder: Path) -> None:
    """Each run has a browser and a server of its own, so none leaves anything behind for the next."""
    is_chromium = run.browser == "chromium"
    if is_chromium:
        browser = browsers.open_chromium(run.backend, run.window, run.pixel_ratio)
    else:
        browser = browsers.open_firefox(run.window)
    with browser, Site(folder) as site:
        browser.set_script_timeout(90)
        try:
            run.scenario(browser, run.backend, site)
        finally:
            site.released.set()
            site.shutdown()
            browser.save_screenshot(str(folder.parent / f"browser-{run.name()}.png"))
            said = errors(browser) if is_chromium else []
            if run.has_failing_requests:
                said = [line for line in said if "Failed to load resource" not in line]
            assert not said, said


def main() -> None:
    folder, *words = sys.argv[1:]
    chosen = [run for run in RUNS if not words or any(word in run.name() for word in words)]
    if not chosen:
        sys.exit(f"No scenario has any of {words} in its name.")
    for run in chosen:
        print(run.name(), flush=True)
        perform(run, Path(folder))
    print(f"All {len(chosen)} scenarios passed.")


main()
