"""What soft shadows and ambient occlusion add to a frame, and how long a traced picture takes."""
import json
from pathlib import Path
from typing import Any

from running import Bench, Frames, heading, output_of, row

SAMPLES = Path(__file__).resolve().parents[2] / "scenes"


def time_file(frames: Frames, path: Path, count: int, *options: str, **render: object) -> Any:
    """Through the first camera of the file's models, if they have one."""
    program = frames.bench.program
    arguments = ["--size", f"{frames.size[0]}x{frames.size[1]}", "--frames", str(count), *options]
    for key, value in render.items():
        arguments += ["--set", f"render.{key}={json.dumps(value)}"]
    models = json.loads(output_of(program, "dump", path))["models"]
    cameras = [camera for model in models for camera in model["cameras"]]
    if cameras:
        arguments += ["--camera", cameras[0]]
    return json.loads(output_of(program, "bench", path, "--format", "json", *arguments))


def unlit_frame_ms(frames: Frames, path: Path, occlusion: bool) -> float:
    """With no lights, since their soft shadows would share some of ambient occlusion's work."""
    unlit = ["--set=lights=[]", "--set=environment.ambient=0.5"]
    report = time_file(
        frames, path, frames.count, *unlit, method="raster", ambient_occlusion=occlusion
    )
    return float(report["frame_ms"]["median"])


def measure(bench: Bench) -> None:
    frames = Frames.for_adapter(bench, software_count=3)
    samples = 1 if frames.software else 256
    heading(
        "Scene",
        "Fixed frame",
        "Of that, softening",
        "Ambient occlusion adds",
        f"Traced, {samples} a pixel",
        "Longest step",
        "GPU memory",
    )
    for path in [SAMPLES / "product.json", SAMPLES / "room.json", *bench.lit]:
        fixed = time_file(frames, path, frames.count, method="raster")
        occlusion = unlit_frame_ms(frames, path, True) - unlit_frame_ms(frames, path, False)
        time_file(frames, path, 1, method="trace", samples=1)  # Fills the driver's shader cache.
        traced = time_file(frames, path, 1, method="trace", samples=samples)
        row(
            path.name,
            f"{fixed['frame_ms']['median']:.1f} ms",
            f"{fixed['passes_ms']['softening']['median']:.1f} ms",
            f"{occlusion:.1f} ms",
            f"{traced['frame_ms']['median'] / 1000:.1f} s",
            f"{traced['longest_step_ms']:.0f} ms",
            f"{traced['gpu_bytes'] / 1e9:.1f} GB",
        )
