"""Measures how loading grows with a scene, and how quickly each limit is refused in 1 GiB."""
import json
import resource
import subprocess
import tempfile
import time
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent.parent / "build/diorama"


def measure(folder: Path, label: str, scene: object) -> None:
    path = folder / "scene.json"
    path.write_text(scene if isinstance(scene, str) else json.dumps(scene))
    started = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", PROGRAM, "check", path], capture_output=True, text=True,
                          preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30)))
    elapsed = time.perf_counter() - started
    verdict = "loaded" if done.returncode == 0 else "refused" if "limit" in done.stderr else "FAILED"
    print(f"{label:28} {verdict:8} {elapsed * 1000:6.0f} ms {int(done.stderr.split()[-1]) / 1024:6.0f} MiB")


def written_out(count: int) -> object:
    return {"materials": {f"m{i}": {"diffuse": i / count} for i in range(count // 10)},
            "entities": [{"name": f"e{i}", "mesh": "cube", "material": f"m{i // 10}", "position": [i, 0, 0]}
                         for i in range(count)]}


def main(folder: Path) -> None:
    grid: dict[str, object] = {"mesh": "cube", "grid": {"count": [100, 100, 100]}}
    measure(folder, "empty", {})
    measure(folder, "20,000 written out", written_out(20_000))
    measure(folder, "200,000 written out", written_out(200_000))
    measure(folder, "a grid of 1,000,000", {"entities": [grid]})
    measure(folder, "file size", " " * (129 << 20))
    measure(folder, "values", "[" + "0," * 8_000_000 + "0]")
    measure(folder, "nesting", "[" * 1_000_000)
    measure(folder, "nested grids", {"entities": [dict(grid, children=[grid])]})
    measure(folder, "lights", {"lights": [{"type": "point", "grid": grid["grid"]}]})
    measure(folder, "triangles", {"meshes": {"m": {"shape": "plane", "segments": 6000}}})
    measure(folder, "output size", {"render": {"size": [8193, 1]}})
    (folder / "wide.hdr").write_text("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 16385 +X 16385\n")
    measure(folder, "texture size", {"environment": {"sky": "wide.hdr"}})
    for i in range(18):
        (folder / f"{i}.json").write_text(json.dumps({"include": [f"{i + 1}.json"] * 50}))
    measure(folder, "includes that fan out", {"include": ["0.json"]})
    for i in range(9):
        (folder / f"{i}.json").write_text('{"x-filler": [' + "0," * 1_000_000 + "0]}")
    measure(folder, "values across includes", {"include": [f"{i}.json" for i in range(9)]})


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
