"""Frame times of everyday scenes, by pass, and beside the same with no culling."""
from pathlib import Path

import everyday_scenes as make
import figurine
from running import Bench, Frames, heading, row
from scenes import Json

SHOWN_PASSES = ("shadows", "opaque", "blended", "post")
SHOWCASE = Path(__file__).resolve().parents[2] / "scenes" / "showcase.json"


def fields(model: Path, counts: list[int]) -> list[tuple[str, Json]]:
    cases = [(f"{counts[0]:,} of {model.name}", make.field(model, counts[0], shadows=False))]
    for count in counts:
        cases.append((f"{count:,} of {model.name}, shadows", make.field(model, count, True)))
    return cases


def list_cases(bench: Bench, software: bool) -> list[tuple[str, Json]]:
    counts = [10_000] if software else [100_000, 1_000_000]
    cases = []
    for model in bench.scattered or [figurine.write(bench.folder)]:
        cases += fields(model, counts)
    side = 46 if software else 100
    return [
        *cases,
        (f"{side ** 3:,} spinning cubes, shadows", make.cubes(side, {}, shadows=True)),
        ("10,000 materials", make.materials(shadows=False)),
        ("10,000 materials, shadows", make.materials(shadows=True)),
        ("10,000 meshes", make.meshes()),
        ("97,336 blended cubes", make.cubes(46, {"opacity": 0.3}, shadows=False)),
        ("900 spheres, 16 lamps with shadows", make.lamps()),
        ("showcase.json", {"include": [str(SHOWCASE)]}),
    ]


def measure(bench: Bench) -> None:
    frames = Frames.for_adapter(bench, software_count=5)
    passes = [name.capitalize() for name in SHOWN_PASSES]
    heading("Scene", "Frame", "CPU", *passes, "Calls", "Triangles", "With no culling / ours")
    for label, scene in list_cases(bench, frames.software):
        ours = frames.time(scene)
        unculled = frames.time(scene, "--set", "render.culling=false", count=3)
        frame = ours["frame_ms"]["median"]
        row(
            label,
            f"{frame:.1f} ms",
            f"{ours['cpu_ms']['median']:.2f} ms",
            *(f"{ours['passes_ms'][name]['median']:.1f}" for name in SHOWN_PASSES),
            ours["draw_calls"],
            f"{(ours['triangles'] + ours['shadow_triangles']) / 1e6:.2f} M",
            f"{unculled['frame_ms']['median'] / frame:.1f}",
        )
