"""What the parts of the benchmark share: running programs, a virtual display, and printing rows."""
import json
import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Bench:
    build: Path
    folder: Path
    models: list[Path]
    scattered: list[Path]
    animated: list[Path]
    lit: list[Path]
    cornell: Path | None
    thumbnails: Path | None

    @property
    def program(self) -> Path:
        return self.build / "diorama"

    def write(self, content: object, name: str = "scene.json") -> Path:
        path = self.folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path


@dataclass
class Run:
    status: int
    output: str
    errors: str
    seconds: float
    mebibytes: float


def output_of(*command: object) -> str:
    return subprocess.run(
        list(map(str, command)), check=True, stdout=subprocess.PIPE, text=True
    ).stdout


@dataclass
class Frames:
    """Runs `diorama bench`, at a size and for a time that suit the adapter."""

    bench: Bench
    software: bool
    size: list[int]
    count: int

    @staticmethod
    def for_adapter(bench: Bench, software_count: int) -> "Frames":
        """Prints which it is."""
        adapter = Frames(bench, False, [16, 16], 1).time({})["adapter"]
        software = "llvmpipe" in adapter
        size, count = ([1280, 720], software_count) if software else ([1920, 1080], 60)
        print(f"{adapter}, {size[0]}x{size[1]}\n")
        return Frames(bench, software, size, count)

    def time(self, scene: object, *options: object, count: int = 0) -> Any:
        size = f"{self.size[0]}x{self.size[1]}"
        arguments = ["--size", size, "--frames", count or self.count, "--format", "json", *options]
        path = self.bench.write(scene)
        return json.loads(output_of(self.bench.program, "bench", path, *arguments))


def timed(*command: object, piped: Path = Path(os.devnull)) -> Run:
    """GNU time takes the peak memory, since our own child would count the interpreter's."""
    words = ["time", "-f", "%M", *map(str, command)]
    started = time.perf_counter()
    with open(piped, "rb") as stdin:
        done = subprocess.run(words, stdin=stdin, capture_output=True, text=True)
    return Run(
        done.returncode,
        done.stdout,
        done.stderr,
        time.perf_counter() - started,
        int(done.stderr.split()[-1]) / 1024,
    )


@contextmanager
def display(bench: Bench, shows_panels: bool = False) -> Iterator[None]:
    """A window on it has preferences of its own, and not the user's."""
    (bench.folder / "diorama").mkdir(exist_ok=True)
    bench.write({"shows_panels": shows_panels}, "diorama/window.json")
    os.environ["XDG_CONFIG_HOME"] = str(bench.folder)
    command = [
        "Xvfb",
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-noreset",
        "-screen",
        "0",
        "1920x1080x24",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        assert server.stdout
        os.environ["DISPLAY"] = ":" + server.stdout.readline().strip()
        try:
            yield
        finally:
            del os.environ["DISPLAY"]
            server.terminate()


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*cells: str) -> None:
    row(*cells)
    row(*["---"] * len(cells))
