"""What the panels cost in a scene of very many items, beside one of few."""
import os
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from running import Bench, display, heading, row

COUNTS = (200, 200_000)
ON_A_ROW = ("mousemove", "440", "500")  # The window is in the middle of the screen.
QUIET_SECONDS = 2


class Window:
    def __init__(self, trace: Path) -> None:
        self.trace = trace

    def times(self, event: str) -> list[float]:
        lines = self.trace.read_text().split("\n")[:-1]
        return [float(line.split()[-1]) for line in lines if line.startswith(event + " ")]

    def wait_for_load(self, loads_before: int) -> None:
        while len(self.times("loaded")) == loads_before:
            time.sleep(0.1)
        time.sleep(QUIET_SECONDS)

    def panel_ms(self, *inputs: str) -> list[float]:
        """Of each frame that the input causes."""
        before = len(self.times("panels"))
        subprocess.run(["xdotool", *inputs], check=True)
        time.sleep(QUIET_SECONDS)
        return [seconds * 1000 for seconds in self.times("panels")[before:]]

    def edit_ms(self, keys: str) -> float:
        loads = len(self.times("loaded"))
        started = time.monotonic()
        subprocess.run(["xdotool", "key", keys], check=True)
        self.wait_for_load(loads)
        return (self.times("loaded")[loads] - started) * 1000


@contextmanager
def window_with(bench: Bench, count: int) -> Iterator[Window]:
    """Its entities have no meshes, so that a software GPU's picture does not hide the figures."""
    scene = bench.write({"entities": [{"name": f"crate {index}"} for index in range(count)]})
    window = Window(bench.folder / "trace")
    env = {**os.environ, "DIORAMA_TEST_TRACE": "1"}
    with open(window.trace, "w") as trace:
        viewer = subprocess.Popen([bench.program, "view", scene], stdout=trace, env=env)
    try:
        window.wait_for_load(0)
        window.panel_ms("search", "--onlyvisible", "--name", " - Diorama", "windowfocus", *ON_A_ROW)
        yield window
    finally:
        viewer.kill()
        viewer.wait()


def measure(bench: Bench) -> None:
    heading("Entities", "Scrolling", "Selecting", "Then a frame", "Searching", "Duplicate")
    for count in COUNTS:
        with display(bench, shows_panels=True), window_with(bench, count) as window:
            scrolling = statistics.median(window.panel_ms("click", "--repeat", "20", "5"))
            selecting = max(window.panel_ms("click", "1"))
            selected = statistics.median(window.panel_ms("click", "--repeat", "20", "4"))
            duplicating = window.edit_ms("ctrl+d")
            searching = max(window.panel_ms("key", "ctrl+f", "sleep", "1", "type", "te 19"))
        figures = (scrolling, selecting, selected, searching, duplicating)
        row(f"{count:,}", *(f"{figure:.1f} ms" for figure in figures))
