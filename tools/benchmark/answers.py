"""How long the language server takes to answer, and match to recover eight lights."""
import json
import math
import statistics
import subprocess
import time
from typing import Any

from messages import framed
from running import Bench, heading, output_of, row, timed

COUNTS = (2_000, 20_000)
REPEATS = 15
LIGHT_COUNT = 8
REQUESTS: dict[str, dict[str, Any]] = {
    "completion": {},
    "hover": {},
    "definition": {},
    "references": {},
    "rename": {"newName": "walnut"},
    "documentSymbol": {},
    "documentColor": {},
    "formatting": {},
}


class Editor:
    def __init__(self, server: "subprocess.Popen[bytes]", uri: str, text: str) -> None:
        assert server.stdin and server.stdout
        self.to_server, self.from_server = server.stdin, server.stdout
        self.uri, self.text, self.version = uri, text, 1
        self.send({"id": 0, "method": "initialize", "params": {}})
        document = {"uri": uri, "version": 1, "text": text}
        self.send({"method": "textDocument/didOpen", "params": {"textDocument": document}})
        self.wait_for_diagnostics()

    def send(self, message: object) -> None:
        self.to_server.write(framed(message))
        self.to_server.flush()

    def wait_for(self, words: bytes) -> bytes:
        """The first message that has them near its start."""
        while True:
            size = int(self.from_server.readline().split(b":")[1])
            self.from_server.readline()
            body = self.from_server.read(size)
            if words in body[:400]:
                return body

    def wait_for_diagnostics(self) -> None:
        self.wait_for(b'"version": %d,' % self.version)

    def type_a_key(self) -> None:
        self.version += 1
        self.text += " "
        document = {"uri": self.uri, "version": self.version}
        changes = {"textDocument": document, "contentChanges": [{"text": self.text}]}
        self.send({"method": "textDocument/didChange", "params": changes})

    def diagnostics_ms(self) -> float:
        started = time.perf_counter()
        self.type_a_key()
        self.wait_for_diagnostics()
        return (time.perf_counter() - started) * 1000

    def answer_ms(self, request: str) -> float:
        """From the key before it, so the server has to read the text anew."""
        lines = self.text.split("\n")
        line = len(lines) // 2
        position = {"line": line, "character": lines[line].index('"wood') + 2}
        params = {"textDocument": {"uri": self.uri}, "position": position, **REQUESTS[request]}
        started = time.perf_counter()
        self.type_a_key()
        self.send({"id": 1, "method": f"textDocument/{request}", "params": params})
        reply = self.wait_for(b'"id": 1,')
        taken = time.perf_counter() - started
        assert json.loads(reply)["result"], reply
        self.diagnostics_ms()  # So that the next starts with the server at rest.
        return taken * 1000


def crates(count: int) -> str:
    materials = {f"wood {index}": {"diffuse": f"#{index:06x}"} for index in range(count // 20)}
    entities = (
        {
            "name": f"crate {index}",
            "mesh": "cube",
            "material": f"wood {index % len(materials)}",
            "position": [index % 50, 0, index // 50],
        }
        for index in range(count)
    )
    lines = ",\n".join(map(json.dumps, entities))
    return f'{{"materials": {json.dumps(materials)},\n"entities": [\n{lines}]}}'


def time_answers(bench: Bench, count: int) -> dict[str, list[float]]:
    scene = bench.write(crates(count))
    command = [str(bench.program), "lsp"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        editor = Editor(server, scene.as_uri(), scene.read_text())
        times = {"diagnostics": [editor.diagnostics_ms() for _ in range(REPEATS)]}
        for request in REQUESTS:
            times[request] = [editor.answer_ms(request) for _ in range(REPEATS)]
        editor.send({"id": 2, "method": "shutdown"})
        editor.wait_for(b'"id": 2,')
    return times


def lit_model(bench: Bench, colors: list[list[float]]) -> object:
    mesh = {"file": str(bench.scattered[0]), "fit": 2} if bench.scattered else "sphere"
    turns = [2 * math.pi * index / len(colors) for index in range(len(colors))]
    lights = [
        {
            "type": "point",
            "position": [3 * math.sin(turn), 2, 3 * math.cos(turn)],
            "color": color,
            "intensity": 2,
            "shadows": True,
        }
        for turn, color in zip(turns, colors)
    ]
    return {
        "camera": {"position": [0, 2.6, -5], "target": [0, 0.4, 0]},
        "render": {"size": [320, 180], "tone_map": "agx"},
        "lights": lights,
        "entities": [{"mesh": "plane", "scale": 12}, {"mesh": mesh, "position": [0, 1, 0]}],
    }


def time_match(bench: Bench) -> None:
    colors = [
        [0.2 + (index * prime % 9) / 10 for prime in (2, 5, 7)] for index in range(LIGHT_COUNT)
    ]
    target = bench.folder / "target.png"
    render = [bench.program, "render", bench.write(lit_model(bench, colors)), "-o", target]
    render_seconds = min(timed(*render).seconds for _ in range(3))
    scene = bench.write(lit_model(bench, [[1, 1, 1]] * LIGHT_COUNT))
    started = time.perf_counter()
    match = [bench.program, "match", scene, "--to", target, "--free", "lights.*.color"]
    result = json.loads(output_of(*match, "--format", "json"))
    seconds = time.perf_counter() - started
    worst = max(
        abs(found / true - 1)
        for found_color, color in zip(result["values"].values(), colors)
        for found, true in zip(found_color, color)
    )
    heading("Match", "Times one render", "Drawings", "Worst channel")
    row(f"{seconds:.1f} s", f"{seconds / render_seconds:.0f}", result["drawings"], f"{worst:.2%}")


def measure(bench: Bench) -> None:
    times = [time_answers(bench, count) for count in COUNTS]
    heading("Answer", *(f"{count:,} entities: median, slowest" for count in COUNTS))
    for name in times[0]:
        runs = [of_count[name] for of_count in times]
        row(name, *(f"{statistics.median(run):.0f}, {max(run):.0f} ms" for run in runs))
    print()
    time_match(bench)
