"""Record the README's moving picture: lesson 2 on two phones, in English and Persian.

    python -m tools.moving_picture

It needs the `test` extra, Pillow, and Chromium on PATH or in ESCOBA_CHROMIUM.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image  # type: ignore[import-not-found, unused-ignore]
from playwright.sync_api import Page, ViewportSize, sync_playwright

OUT = Path(__file__).parents[1] / "docs/images/lesson.gif"
LANGUAGES = ("en", "fa")
WIDTH, HEIGHT, GAP = 360, 640, 16
PLACE = "lesson=02_fifteen&step=3"
BOARD = ".escoba-step:visible .escoba"
TO_THE_TOP = """board => {
    document.body.style.paddingBottom = "100vh";
    scrollBy({ top: board.getBoundingClientRect().top - 8, behavior: "instant" });
}"""
RING = "outline: 4px solid #e8590c !important; outline-offset: 2px"


@contextmanager
def app(lang: str) -> Iterator[str]:
    """The address of a course that nobody has used."""
    with TemporaryDirectory() as home:
        command = [sys.executable, "-m", "escoba", "app", "--no-browser", "--port=0"]
        command += ["--dir", home, "--lang", lang]
        env = os.environ | dict.fromkeys(("ESCOBA_PROGRESS_DIR", "JUPYTER_DATA_DIR"), f"{home}/own")
        with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                yield next(line.strip() for line in server.stdout or [] if "token=" in line)
            finally:
                server.terminate()


class Film:
    """Each press is made on both phones."""

    def __init__(self, phones: list[Page]) -> None:
        self.phones = phones
        self.frames: list[Image.Image] = []
        self.milliseconds: list[int] = []

    def hold(self, seconds: float, ringed: str | None = None) -> None:
        self.phones[0].wait_for_timeout(700)
        frame = Image.new("RGB", (2 * WIDTH + GAP, HEIGHT), "#d0d7de")
        for place, phone in enumerate(self.phones):
            phone.locator(BOARD).evaluate(TO_THE_TOP)
            shot = phone.screenshot(style=f"{ringed} {{ {RING} }}" if ringed else None)
            frame.paste(Image.open(BytesIO(shot)), (place * (WIDTH + GAP), 0))
        self.frames.append(frame)
        self.milliseconds.append(round(seconds * 1000))

    def press(self, control: str) -> None:
        self.hold(0.6, control)
        for phone in self.phones:
            phone.locator(f"{BOARD} {control}").click()

    def capture(self, *cards: str) -> None:
        for card in cards:
            self.press(f'button[data-card="{card}"]')
        self.press('[data-action^="confirm"]')

    def save(self) -> None:
        """With one palette, so that a frame stores only what changed."""
        strip = Image.new("RGB", (2 * WIDTH + GAP, HEIGHT * len(self.frames)))
        for place, frame in enumerate(self.frames):
            strip.paste(frame, (0, place * HEIGHT))
        palette = strip.quantize(96, Image.Quantize.FASTOCTREE)
        first, *rest = (
            frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames
        )
        first.save(OUT, save_all=True, append_images=rest, duration=self.milliseconds, loop=0)


def main() -> None:
    chromium = shutil.which(os.environ.get("ESCOBA_CHROMIUM", "chromium"))
    with ExitStack() as stack:
        addresses = [stack.enter_context(app(lang)) for lang in LANGUAGES]
        browser = stack.enter_context(sync_playwright()).chromium.launch(executable_path=chromium)
        size: ViewportSize = {"width": WIDTH, "height": HEIGHT}
        film = Film([browser.new_page(viewport=size, reduced_motion="reduce") for _ in addresses])
        for phone, address in zip(film.phones, addresses, strict=True):
            phone.goto(f"{address}&{PLACE}")
            phone.locator(f"{BOARD} button[data-card]").first.wait_for()
        film.hold(1)
        film.capture("12b", "3b")
        film.hold(3.5)
        film.press('[data-action^="again"]')
        film.capture("6o", "2c", "7e")
        film.hold(3)
        film.save()
    print(f"{OUT.name}: {OUT.stat().st_size // 1000} kB, {sum(film.milliseconds) / 1000} s")


if __name__ == "__main__":
    main()
