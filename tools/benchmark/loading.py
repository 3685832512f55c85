"""Measures how loading grows with a scene, and how quickly each limit is refused in 1 GiB."""
import json

import growth
import messages
import rigs
from running import Bench, Run, heading, row, timed

IN_ONE_GIB = ("prlimit", f"--as={1 << 30}")


def report(label: str, is_refused: bool, run: Run) -> None:
    result = "refused" if is_refused else "loaded"
    row(label, result, f"{run.seconds * 1000:.0f} ms", f"{run.mebibytes:.0f} MiB")


def check(bench: Bench, label: str, scene: object) -> None:
    run = timed(*IN_ONE_GIB, bench.program, "check", bench.write(scene), "--strict")
    if run.status and "limit" not in run.errors:
        raise RuntimeError(run.errors)
    report(label, run.status != 0, run)


def check_model(bench: Bench, label: str, model: rigs.Model, **entity: object) -> None:
    entity["mesh"] = {"file": model.write(bench.folder).name}
    check(bench, label, {"entities": [entity]})


def serve(bench: Bench, label: str, sent: list[object]) -> None:
    run = timed(*IN_ONE_GIB, bench.program, "lsp", piped=messages.write(bench, sent))
    if run.status:
        raise RuntimeError(run.errors)
    report(label, "limit" in run.output, run)


def pass_limits_of_motion(bench: Bench) -> None:
    keys = [[i, [0, 0, 0]] for i in range(1_400_000)]
    check(bench, "a track's keys", {"entities": [{"position": {"keys": keys}}]})
    check_model(bench, "a clip's keys", rigs.with_keys(2).claim(1 << 30, first_accessor=1))
    check_model(bench, "joints", rigs.with_joints(16_385), animation=0)
    crowd = {"animation": 0, "grid": {"count": [100, 1, 100]}, "vary": {"time": [0, 1]}}
    check_model(bench, "morph weights", rigs.with_targets(1_000), **crowd)
    check_model(bench, "morph targets' memory", rigs.with_targets(1_000).claim(300_000))


def pass_limits_of_messages(bench: Bench) -> None:
    serve(bench, "a message's size", [b" " * (257 << 20)])
    serve(bench, "a message's values", [{"method": "x", "params": [0] * 1_000_000}])
    opened: list[object] = []
    for i in range(1_001):
        opened += messages.open_and_outline(bench, f"{i}.json", "{}")
    serve(bench, "open files", opened)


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
    check(bench, "samples", {"render": {"samples": 65_537}})
    check_model(bench, "points", rigs.with_points(1).claim(50_000_001))
    pass_limits_of_motion(bench)
    pass_limits_of_messages(bench)
    print()
    growth.measure(bench)
