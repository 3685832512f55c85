"""The Cornell box beside Blender's Cycles: the light on each wall, and the time to equal noise.

Both are judged against a converged picture from Cycles. It fails if a wall is off.
"""
import json
import math
import statistics
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import cornell_box
from running import Bench, heading, row, timed
from scenes import Json

SIDE = 128
BOUNCES = 8
CAMERA: Json = {"height": 1, "distance": 3.9, "fov": 39}
CONVERGED_SAMPLES = 4096
WALL_SAMPLES = 1024
WANTED_NOISE = 8  # The root mean square of a picture's errors, in levels out of 255.
WIDEST_GAP = 0.03

# A patch of each: its left, top, right and bottom, as shares of the picture.
WALLS = {
    "Left": (0.04, 0.25, 0.18, 0.75),
    "Right": (0.82, 0.25, 0.96, 0.75),
    "Back": (0.25, 0.24, 0.75, 0.40),
    "Ceiling": (0.20, 0.04, 0.80, 0.11),
    "Floor": (0.15, 0.88, 0.42, 0.96),
}


@dataclass
class Picture:
    samples: int
    seconds: float
    levels: bytes  # Red, green and blue, row by row.


def draw(samples: int, output: Path, *command: object) -> Picture:
    run = timed(*command)
    if run.status:
        raise RuntimeError(run.errors)
    convert = ["convert", str(output), "-depth", "8", "rgb:-"]
    return Picture(samples, run.seconds, subprocess.check_output(convert))


def draw_ours(bench: Bench, model: Path, samples: int) -> Picture:
    height = CAMERA["height"]
    position = [0, height, -CAMERA["distance"]]
    scene = {
        "camera": {"position": position, "target": [0, height, 0], "fov": CAMERA["fov"]},
        "lights": [],
        "environment": {"ambient": 0, "background": 0},
        "render": {"method": "trace", "samples": samples, "bounces": BOUNCES, "denoise": False},
        "entities": [{"mesh": {"file": str(model)}}],
    }
    output = bench.folder / "ours.png"
    command = [bench.program, "render", bench.write(scene), "--size", f"{SIDE}x{SIDE}"]
    return draw(samples, output, *command, "-o", output)


def draw_theirs(bench: Bench, model: Path, samples: int) -> Picture:
    output = bench.folder / "theirs.png"
    files: Json = {"model": str(model), "output": str(output)}
    job = {**CAMERA, **files, "samples": samples, "bounces": BOUNCES, "side": SIDE}
    script = Path(__file__).with_name("in_blender.py")
    command = ["blender", "--background", "--python-exit-code", 1, "--python", script]
    return draw(samples, output, *command, "--", json.dumps(job))


def to_light(level: int) -> float:
    value = level / 255
    return value / 12.92 if value <= 0.04045 else math.pow((value + 0.055) / 1.055, 2.4)


def mean_light(picture: Picture, wall: str, channel: int) -> float:
    left, top, right, bottom = (round(share * SIDE) for share in WALLS[wall])
    pixels = [y * SIDE + x for y in range(top, bottom) for x in range(left, right)]
    return statistics.fmean(to_light(picture.levels[3 * pixel + channel]) for pixel in pixels)


def noise(picture: Picture, converged: Picture) -> float:
    errors = [level - right for level, right in zip(picture.levels, converged.levels)]
    return math.sqrt(statistics.fmean(error * error for error in errors))


def refine(draw_with: Callable[[int], Picture], converged: Picture) -> tuple[Picture, Picture]:
    """Doubles the samples, and gives the pictures on either side of the wanted noise."""
    draw_with(1)  # Fills the caches.
    rough, fine = draw_with(4), draw_with(8)
    while noise(fine, converged) > WANTED_NOISE:
        if fine.samples >= WALL_SAMPLES:
            raise SystemExit("The pictures differ by more than noise.")
        rough, fine = fine, draw_with(2 * fine.samples)
    return rough, fine


def report_time(label: str, rough: Picture, fine: Picture, converged: Picture) -> None:
    """Between the two pictures, noise is taken to fall as a power of the samples."""
    rough_noise = noise(rough, converged)
    share = math.log(rough_noise / WANTED_NOISE) / math.log(rough_noise / noise(fine, converged))
    more = 2**share - 1
    seconds = rough.seconds + more * (fine.seconds - rough.seconds)
    row(label, round(rough.samples * (1 + more)), f"{seconds:.1f} s")


def report_walls(ours: Picture, converged: Picture) -> None:
    heading("Wall, ours beside Cycles's", "Red", "Green", "Blue")
    widest = 0.0
    for wall in WALLS:
        gaps = [mean_light(ours, wall, i) / mean_light(converged, wall, i) - 1 for i in range(3)]
        row(wall, *(f"{gap:+.1%}" for gap in gaps))
        widest = max(widest, max(gaps), -min(gaps))
    if widest > WIDEST_GAP:
        raise SystemExit(f"A wall differs by more than {WIDEST_GAP:.0%}.")


def measure(bench: Bench) -> None:
    model = bench.cornell or cornell_box.write(bench.folder)
    converged = draw_theirs(bench, model, CONVERGED_SAMPLES)
    our_rough, our_fine = refine(lambda samples: draw_ours(bench, model, samples), converged)
    their_rough, their_fine = refine(lambda samples: draw_theirs(bench, model, samples), converged)

    heading(f"To a noise of {WANTED_NOISE} levels", "Samples", "From launch to PNG")
    report_time("Diorama", our_rough, our_fine, converged)
    report_time("Cycles", their_rough, their_fine, converged)
    print()
    report_walls(draw_ours(bench, model, WALL_SAMPLES), converged)
