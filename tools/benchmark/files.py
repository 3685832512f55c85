"""From a model's file to a 1280x720 PNG, beside F3D. They take turns; medians are reported."""
import statistics

import scenes
from running import Bench, Run, display, heading, output_of, row, timed


def summary(runs: list[Run]) -> tuple[float, float]:
    for run in runs:
        if run.status:
            raise RuntimeError(run.errors)
    return statistics.median(run.seconds for run in runs), statistics.median(
        run.mebibytes for run in runs
    )


def measure(bench: Bench) -> None:
    cases = [
        (
            f"{count:,} glTF nodes",
            bench.write(scenes.gltf_nodes(count), f"{count}.gltf"),
            count <= 10_000,
        )
        for count in (343, 10_000, 100_000)
    ]
    version = output_of("f3d", "--version").split()[1]
    ignoring_settings = "--dry-run" if int(version.split(".")[0]) < 3 else "--no-config"
    heading("Model", "Diorama", f"F3D {version}", "Times as fast")
    with display(bench):
        for label, path, compares in cases + [(model.name, model, True) for model in bench.models]:
            ours, theirs = [], []
            for _ in range(7):
                ours.append(
                    timed(
                        bench.program,
                        "render",
                        path,
                        "--set",
                        "render.msaa=1",
                        "-o",
                        bench.folder / "ours.png",
                    )
                )
                if compares:
                    theirs.append(
                        timed(
                            "f3d",
                            ignoring_settings,
                            "--resolution=1280,720",
                            f"--output={bench.folder}/f3d.png",
                            path,
                        )
                    )
            figures = [summary(runs) for runs in (ours, theirs) if runs]
            cells = [f"{seconds:.3f} s, {mebibytes:.0f} MiB" for seconds, mebibytes in figures]
            row(
                label, *cells, *([f"{figures[1][0] / figures[0][0]:.1f}"] if compares else ["", ""])
            )
