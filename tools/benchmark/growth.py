"""Times jobs at N and at 10N. A job that is linear takes at most about ten times as long."""
import json
from collections.abc import Callable
from pathlib import Path

import messages
import rigs
import scenes
from running import Bench, Run, heading, row, timed

# Writes the files of a job of some size, and returns the arguments that run it.
Job = Callable[[Bench, int], list[object]]


def set_values(bench: Bench, count: int) -> list[object]:
    scene = {"entities": [{"name": f"e{i}", "mesh": "cube"} for i in range(count)]}
    return ["set", bench.write(scene), *[f"entities.e{i}.scale=2" for i in range(count)]]


def set_included_values(bench: Bench, count: int) -> list[object]:
    bench.write(
        {
            "values": {f"v{i}": 1 for i in range(count)},
            "entities": [{"name": f"e{i}", "scale": f"$v{i}"} for i in range(count)],
        },
        "rig.json",
    )
    changes = [f"values.v{i}=2" if i % 2 else f"entities.{i}.spin=2" for i in range(count)]
    return ["set", bench.write({"include": ["rig.json"]}), *changes]


def override_materials(bench: Bench, count: int) -> list[object]:
    model = scenes.gltf_nodes(count)
    primitive = model["meshes"][0]["primitives"][0]
    model["materials"] = [{"name": f"paint {i}"} for i in range(count)]
    model["meshes"] = [{"primitives": [{**primitive, "material": i}]} for i in range(count)]
    for i, node in enumerate(model["nodes"]):
        node["mesh"] = i
    bench.write(model, "model.gltf")
    changes = {f"paint {i}": {"roughness": i / count} for i in range(count)}
    return [
        "check",
        bench.write({"entities": [{"mesh": {"file": "model.gltf"}, "materials": changes}]}),
    ]


def run_tests(bench: Bench, count: int) -> list[object]:
    tests = [
        {
            "name": f"t{i}",
            "entities": 1,
            "set": {"entities.0.scale": 1 + i / count} if i % 2 else {},
        }
        for i in range(count)
    ]
    return [
        "test",
        bench.write({"render": {"size": [8, 8]}, "entities": [{"mesh": "cube"}], "tests": tests}),
    ]


def include_files(bench: Bench, count: int) -> list[object]:
    for i in range(count):
        part = {"materials": {f"m{i}": {}}, "values": {f"v{i}": i}, "entities": [{"name": f"e{i}"}]}
        (bench.folder / f"part{i}.json").write_text(json.dumps(part))
    return ["check", bench.write({"include": [f"part{i}.json" for i in range(count)]})]


def key_a_group(bench: Bench, count: int) -> list[object]:
    path = {"keys": [[i, [i % 7, 0, 0]] for i in range(count)], "ease": "spline"}
    children = [{"mesh": "cube", "scale": {"keys": [[0, 1], [1 + i, 2]]}} for i in range(count)]
    return ["check", bench.write({"entities": [{"position": path, "children": children}]})]


def draw(bench: Bench, file: Path) -> list[object]:
    return ["render", file, "--size", "64x64", "--time", 0.5, "-o", bench.folder / "o.png"]


def draw_a_track(bench: Bench, count: int) -> list[object]:
    path = {"keys": [[i / 1000, [i % 7, 0, 0]] for i in range(count)], "ease": "spline"}
    return draw(bench, bench.write({"entities": [{"mesh": "cube", "position": path}]}))


def draw_model(make: Callable[[int], rigs.Model]) -> Job:
    return lambda bench, count: draw(bench, make(count).write(bench.folder))


def trace_samples(bench: Bench, count: int) -> list[object]:
    scene = {"render": {"method": "trace", "samples": count}, "entities": [{"mesh": "sphere"}]}
    return draw(bench, bench.write(scene))


def serve_a_long_text(bench: Bench, count: int) -> list[object]:
    scene = {"entities": [{"name": f"e{i}", "mesh": "cube"} for i in range(count)]}
    messages.write(bench, messages.open_and_outline(bench, "long.json", json.dumps(scene)))
    return ["lsp"]


def serve_many_files(bench: Bench, count: int) -> list[object]:
    bench.write({"camera": {}}, "_rig.json")
    sent: list[object] = []
    for i in range(count):
        sent += messages.open_and_outline(bench, f"{i}.json", '{"include": ["_rig.json"]}')
    messages.write(bench, sent)
    return ["lsp"]


JOBS: list[tuple[str, Job, int]] = [
    ("`set` of N values", set_values, 3_000),
    ("`set` of N values from an include", set_included_values, 3_000),
    ("Overriding N materials of a model", override_materials, 1_000),
    ("N tests in a file, half with a `set`", run_tests, 1_000),
    ("N includes", include_files, 3_000),
    ("N keys on a group of N keyed children", key_a_group, 3_000),
    ("Drawing a track of N keys", draw_a_track, 100_000),
    ("Drawing a clip of N keys", draw_model(rigs.with_keys), 100_000),
    ("Drawing a skin of N joints", draw_model(rigs.with_joints), 1_600),
    ("Drawing N morph targets", draw_model(rigs.with_targets), 1_000),
    ("Drawing N points", draw_model(rigs.with_points), 200_000),
    ("Tracing N samples", trace_samples, 64),
    ("Serving an outline of N entities", serve_a_long_text, 20_000),
    ("Serving N open files", serve_many_files, 100),
]


def quickest(bench: Bench, job: Job, count: int) -> Run:
    piped = messages.write(bench, [])  # A job for the server writes it again.
    runs = [timed(bench.program, *job(bench, count), piped=piped) for _ in range(3)]
    for run in runs:
        if run.status:
            raise RuntimeError(run.errors)
    return min(runs, key=lambda run: run.seconds)


def measure(bench: Bench) -> None:
    heading("Job", "N", "At N", "At 10N", "Times as long")
    for label, job, count in JOBS:
        small, large = quickest(bench, job, count), quickest(bench, job, 10 * count)
        cells = [f"{run.seconds * 1000:,.0f} ms, {run.mebibytes:.0f} MiB" for run in (small, large)]
        row(label, f"{count:,}", *cells, f"{large.seconds / small.seconds:.1f}")
