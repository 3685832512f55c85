"""Frame times of keys and clips, beside the same scenes standing still."""
import json
from pathlib import Path

import everyday_scenes
import scenes
from running import Bench, Frames, heading, output_of, row
from scenes import Json

WALKER = Path(__file__).resolve().parents[2] / "assets" / "walker.glb"
OWN_CLOCKS: Json = {"time": [0, 10]}

TURNING: Json = {"rotation": {"keys": [[0, [0, 0, 0]], [2, [0, 360, 0]]], "repeat": "loop"}}
BOBBING_AND_FADING: Json = {
    "position": {"keys": [[0, [0, 0, 0]], [1, [0, 1, 0]]], "ease": "smooth", "repeat": "mirror"},
    "tint": {"keys": [[0, 1], [1, 0.3]], "repeat": "mirror"},
}

# A label, a scene that stands still, and the keys that make its last entity move.
Case = tuple[str, Json, Json]


def crowd(model: Path, count: int, shadows: bool) -> Json:
    """The camera looks down on all of it."""
    side = 2 * count**0.5
    copies = {
        "mesh": {"file": str(model), "fit": 2},
        "position": [0, 1, 0],
        "scatter": {"count": count, "size": [side, 0, side]},
        "vary": {"rotation": [[0, 0, 0], [0, 360, 0]], **OWN_CLOCKS},
    }
    ground = {"mesh": "plane", "scale": 1.1 * side}
    return everyday_scenes.outdoors([0, 0.7 * side, -1.05 * side], [ground, copies], shadows)


def crowd_cases(bench: Bench, model: Path, count: int) -> list[Case]:
    clips = json.loads(output_of(bench.program, "dump", model))["models"][0]["clips"]
    last_clip = {"animation": len(clips) - 1}
    label = f"{count:,} of {model.name}"
    return [
        (label, crowd(model, count, shadows=False), last_clip),
        (f"{label}, shadows", crowd(model, count, shadows=True), last_clip),
    ]


def cube_cases(side: int) -> list[Case]:
    still = with_last_entity(scenes.grid(side), {"vary": OWN_CLOCKS})
    label = f"{side ** 3:,} cubes, rotation"
    return [
        (label, still, TURNING),
        (f"{label}, position and tint", still, {**TURNING, **BOBBING_AND_FADING}),
        (f"{label}, 4x MSAA", {**still, "render": {"vsync": False}}, TURNING),
    ]


def with_last_entity(scene: Json, changes: Json) -> Json:
    *others, last = scene["entities"]
    return {**scene, "entities": [*others, {**last, **changes}]}


def measure(bench: Bench) -> None:
    frames = Frames.for_adapter(bench, software_count=5)
    cases = []
    for model in bench.animated or [WALKER]:
        cases += crowd_cases(bench, model, 1_000 if frames.software else 10_000)
    cases += cube_cases(46 if frames.software else 100)
    heading("Scene", "Frame", "CPU", "Triangles", "Standing still")
    for label, still, motion in cases:
        moving = frames.time(with_last_entity(still, motion))
        row(
            label,
            f"{moving['frame_ms']['median']:.1f} ms",
            f"{moving['cpu_ms']['median']:.2f} ms",
            f"{(moving['triangles'] + moving['shadow_triangles']) / 1e6:.1f} M",
            f"{frames.time(still)['frame_ms']['median']:.1f} ms",
        )
