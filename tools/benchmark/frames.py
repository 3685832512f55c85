"""Frame times beside the baselines, each of which has to draw Diorama's picture."""
import statistics
import subprocess

import scenes
from running import Bench, Frames, heading, output_of, row


def baseline(bench: Bench, kind: str, scene: scenes.Json, size: list[int], frames: int) -> float:
    source = __file__.replace("frames.py", "baseline.hlsl")
    times = output_of(
        bench.build / "diorama-baseline",
        kind,
        source,
        bench.write(scene),
        *size,
        frames,
        bench.folder / "baseline.png",
    )
    # Rounding moves a few edges, and levels of detail move outlines by under half a pixel.
    test = {
        "name": "same",
        "size": size,
        "time": 1,
        "image": "baseline.png",
        "tolerance": {"level": 24, "pixels": size[0] * size[1] // 25},
    }
    subprocess.run(
        [bench.program, "test", bench.write({**scene, "tests": [test]})],
        check=True,
        stdout=subprocess.DEVNULL,
    )
    return statistics.median(map(float, times.split()))


def measure(bench: Bench) -> None:
    frames = Frames.for_adapter(bench, software_count=20)
    software = frames.software
    both = ["each", "instanced"]
    cases: list[tuple[str, scenes.Json, list[str]]]
    cases = [
        ("343 cubes", scenes.grid(7), both),
        ("97,336 cubes", scenes.grid(46), both),
        ("Flying through 97,336 cubes", scenes.flight(46), []),
        ("97,336 spheres", scenes.grid(46, "sphere"), [] if software else ["instanced"]),
    ]
    if not software:
        cases += [
            ("1,000,000 cubes", scenes.grid(100), both),
            ("Flying through 1,000,000", scenes.flight(100), []),
            ("10,077,696 cubes", scenes.grid(216), ["instanced"]),
            ("6,400 cubes, 1,024 lights", scenes.lamps(), []),
        ]
    heading(
        "Scene",
        "Frame",
        "CPU",
        "First frame",
        "Host",
        "GPU",
        "A draw each",
        "Instanced",
        "Ours / instanced",
    )
    for label, scene, kinds in cases:
        ours = frames.time(scene, "--time", 1)
        count = 5 if ours["entities"] > 1000 else frames.count
        theirs = {kind: baseline(bench, kind, scene, frames.size, count) for kind in kinds}
        frame = ours["frame_ms"]["median"]
        row(
            label,
            f"{frame:.2f} ms",
            f"{ours['cpu_ms']['median']:.2f} ms",
            f"{ours['first_frame_ms'] / 1000:.2f} s",
            *(f"{ours[key] / 1e6:.0f} MB" for key in ("host_bytes", "gpu_bytes")),
            *(f"{theirs[kind]:.2f} ms" if kind in theirs else "" for kind in both),
            f"{frame / theirs['instanced']:.2f}" if theirs else "",
        )
