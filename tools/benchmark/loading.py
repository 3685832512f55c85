"""Measures how loading grows with a scene, and how quickly each limit is refused in 1 GiB."""
import json

import growth
from running import Bench, heading, row, timed


def check(bench: Bench, label: str, scene: object) -> None:
    run = timed("prlimit", f"--as={1 << 30}", bench.program, "check", bench.write(scene))
    if run.status and "limit" not in run.errors:
        raise RuntimeError(run.errors)
    row(
        label,
        "refused" if run.status else "loaded",
        f"{run.seconds * 1000:.0f} ms",
        f"{run.mebibytes:.0f} MiB",
    )


def written_out(count: int) -> object:
    return {
        "materials": {f"m{i}": {"diffuse": i / count} for i in range(count // 10)},
        "entities": [
            {"name": f"e{i}", "mesh": "cube", "material": f"m{i // 10}", "position": [i, 0, 0]}
            for i in range(count)
        ],
    }


def measure(bench: Bench) -> None:
    folder = bench.folder
    heading("Scene", "Result", "Time", "Peak memory")
    grid: dict[str, object] = {"mesh": "cube", "grid": {"count": [100, 100, 100]}}
    check(bench, "empty", {})
    check(bench, "20,000 written out", written_out(20_000))
    check(bench, "200,000 written out", written_out(200_000))
    check(bench, "a grid of 1,000,000", {"entities": [grid]})
    check(bench, "file size", " " * (129 << 20))
    check(bench, "values", "[" + "0," * 8_000_000 + "0]")
    check(bench, "nesting", "[" * 1_000_000)
    check(bench, "nested grids", {"entities": [dict(grid, children=[grid])]})
    check(bench, "lights", {"lights": [{"type": "point", "grid": grid["grid"]}]})
    check(bench, "triangles", {"meshes": {"m": {"shape": "plane", "segments": 6000}}})
    check(bench, "output size", {"render": {"size": [8193, 1]}})
    (folder / "wide.hdr").write_text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16385 +X 16385\n")
    check(bench, "texture size", {"environment": {"sky": "wide.hdr"}})
    for i in range(18):
        (folder / f"{i}.json").write_text(json.dumps({"include": [f"{i + 1}.json"] * 50}))
    check(bench, "includes that fan out", {"include": ["0.json"]})
    for i in range(9):
        (folder / f"{i}.json").write_text('{"x-filler": [' + "0," * 1_000_000 + "0]}")
    check(bench, "values across includes", {"include": [f"{i}.json" for i in range(9)]})
    print()
    growth.measure(bench)
