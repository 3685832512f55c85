"""From a save to the start of the frame that shows it, in a real window on a virtual display."""
import os
import random
import shutil
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import scenes
from running import Bench, display, heading, row


def wait_for(word: str, trace: Iterator[str]) -> float:
    for line in trace:
        if line.startswith(word):
            return float(line.split()[-1])
    raise SystemExit("The window closed.")


def time_saves(
    bench: Bench, label: str, save: Callable[[int], object], count: int, *options: str | Path
) -> None:
    save(0)
    delays = []
    with subprocess.Popen(
        [bench.program, "view", bench.folder / "scene.json", *options],
        stdout=subprocess.PIPE,
        text=True,
        env={**os.environ, "DIORAMA_TEST_TRACE": "1"},
    ) as viewer:
        assert viewer.stdout
        try:
            wait_for("loaded", viewer.stdout)
            wait_for("frame", viewer.stdout)
            for step in range(1, count + 1):
                time.sleep(
                    1.5 + random.random() / 10
                )  # The last frame ends; no fixed phase to the watcher.
                save(step)
                saved = time.monotonic()
                wait_for("loaded", viewer.stdout)
                delays.append(wait_for("frame", viewer.stdout) - saved)
        finally:
            viewer.kill()
    row(label, f"{statistics.median(delays) * 1000:.0f} ms", f"{max(delays) * 1000:.0f} ms")


def tuning(bench: Bench, scene: scenes.Json) -> Callable[[int], object]:
    del scene["entities"][0][
        "vary"
    ]  # Still, so that a software GPU's long frames do not hide the figure.

    def save(step: int) -> None:
        scene["lights"][0]["intensity"] = 1 + (step + 1) // 2 / 10
        scene["materials"]["clay"]["shininess"] = 10 + step // 2
        bench.write(scene)

    return save


def measure(bench: Bench) -> None:
    shaders = shutil.copytree(bench.build / "data/shaders", bench.folder / "shaders")
    lighting = (shaders / "reflection.hlsli").read_text()
    edited = "max(NoL, 0)"
    if edited not in lighting:
        raise SystemExit(f"reflection.hlsli has no {edited} to edit; choose another in {__file__}")

    def save_shader(step: int) -> None:
        (shaders / "reflection.hlsli").write_text(
            lighting.replace(edited, f"max(NoL, {random.random() / 10})")
        )

    heading("Saved", "Median", "Slowest")
    with display(bench):
        time_saves(
            bench, "A light or a material, 1,000,000 cubes", tuning(bench, scenes.grid(100)), 15
        )
        for model in bench.models:
            scene: scenes.Json = {
                **scenes.grid(1),
                "camera": {},
                "meshes": {"model": {"file": str(model)}},
            }
            scene["entities"].append({"mesh": "model"})
            time_saves(bench, f"A light or a material, {model.name}", tuning(bench, scene), 15)
        bench.write(scenes.grid(7))
        time_saves(
            bench, "The lighting shader, 343 spinning cubes", save_shader, 7, "--shaders", shaders
        )
