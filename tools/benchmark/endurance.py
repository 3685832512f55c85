"""A window's memory through ten minutes of saves, edits, undos and switches, with tracing on."""
import json
import os
import statistics
import subprocess
import threading
import time
from collections import Counter
from pathlib import Path

from running import Bench, display, heading, row
from scenes import Json

MINUTES = 10
PATIENCE_SECONDS = 60


def room(model: Path, walker: Path, turn: int) -> Json:
    """Each turn has a light, a material, a place and a mesh that no other has."""
    wall = {"shape": "plane", "segments": 2 + turn % 7, "size": [6 + turn / 1000, 6]}
    return {
        "camera": {"position": [0, 1.5, -4], "target": [0, 0.5, 0]},
        "render": {"method": "trace", "samples": 65536},
        "lights": [{"type": "area", "position": [0, 3, -1], "intensity": 9 + turn / 100}],
        "entities": [
            {"name": "floor", "mesh": wall, "material": {"diffuse_map": "tiles.png"}},
            {"name": "ball", "mesh": "sphere", "position": [0, 0.5, turn / 1000],
             "material": {"shader": "ball.hlsl", "shininess": 10 + turn}},
            {"name": "model", "mesh": {"file": str(model), "fit": 1}, "position": [1.3, 0.5, 0]},
            {"name": "walker", "mesh": {"file": str(walker), "fit": 1}, "position": [-1.3, 0.5, 0],
             "animation": 0},
        ],
    }


class Window:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        self.process = process
        self.events: Counter[str] = Counter()
        threading.Thread(target=self.count_events, daemon=True).start()

    def count_events(self) -> None:
        assert self.process.stdout
        for line in self.process.stdout:
            self.events[line.split()[0].decode()] += 1

    def wait_for(self, event: str, count_before: int) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.events[event] == count_before:
            if time.monotonic() > deadline:
                raise SystemExit(f'The window did not say "{event}".')
            time.sleep(0.05)

    def wait_for_tracing(self) -> None:
        """So that the next step has paths and a film to throw away."""
        self.wait_for("traced", self.events["traced"])

    def use(self, event: str, *inputs: str) -> None:
        before = self.events[event]
        subprocess.run(["xdotool", *inputs], check=True)
        self.wait_for(event, before)

    def save_elsewhere(self, path: Path, content: bytes) -> None:
        before = self.events["loaded"]
        path.write_bytes(content)
        self.wait_for("loaded", before)
        self.wait_for_tracing()

    def mebibytes(self) -> float:
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE") / (1 << 20)


def shader(turn: int) -> bytes:
    return b"void surface(SurfaceInput i, inout Surface s) { s.diffuse.r = %f; }" % (1 / (1 + turn))


def take_turn(window: Window, bench: Bench, scene: Json, turn: int) -> None:
    assets = bench.build / "data/assets"
    texture = assets / ("tiles.png", "tiles_normal.png")[turn % 2]
    window.save_elsewhere(bench.folder / "scene.json", json.dumps(scene, indent=1).encode())
    window.save_elsewhere(bench.folder / "tiles.png", texture.read_bytes())
    window.save_elsewhere(bench.folder / "ball.hlsl", shader(turn))
    window.use("selected", "mousemove", "960", "540", "click", "1")
    for edit in ("ctrl+d", "ctrl+z"):
        window.use("loaded", "key", edit)
        window.wait_for_tracing()
        window.use("saved", "key", "ctrl+s")
    for there, back in (("t", "t"), ("Next", "Prior")):
        window.use("loaded", "key", there)
        window.use("loaded", "key", back)
        window.wait_for_tracing()


def measure(bench: Bench) -> None:
    assets = bench.build / "data/assets"
    model = (bench.scattered or [assets / "pawn.obj"])[0]
    walker = (bench.animated or [assets / "walker.glb"])[0]
    first = bench.write(room(model, walker, 0))
    second = bench.write(room(walker, walker, 0), "second.json")
    (bench.folder / "tiles.png").write_bytes((assets / "tiles.png").read_bytes())
    (bench.folder / "ball.hlsl").write_bytes(shader(0))
    command = [bench.program, "view", first, second, "--size", "320x180"]
    by_minute: dict[int, list[float]] = {}
    with display(bench):
        env = {**os.environ, "DIORAMA_TEST_TRACE": "1", "XDG_CACHE_HOME": str(bench.folder)}
        with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, env=env) as process:
            try:
                window = Window(process)
                window.wait_for("frame", 0)
                subprocess.run(["xdotool", "search", "--name", " - Diorama", "windowfocus"])
                window.use("traced", "key", "space")  # What plays is not traced.
                started = time.monotonic()
                turn = 0
                while time.monotonic() - started < 60 * MINUTES:
                    turn += 1
                    minute = int((time.monotonic() - started) / 60) + 1
                    take_turn(window, bench, room(model, walker, turn), turn)
                    by_minute.setdefault(minute, []).append(window.mebibytes())
            finally:
                process.kill()
    heading("Minute", "Turns", "Resident memory after a turn")
    for minute, sizes in by_minute.items():
        row(minute, len(sizes), f"{statistics.median(sizes):.0f} MiB")
