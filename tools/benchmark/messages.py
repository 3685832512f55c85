"""An editor's whole side of a talk with the language server, written to a file beforehand."""
import json
from pathlib import Path

from running import Bench


def framed(message: object) -> bytes:
    body = message if isinstance(message, bytes) else json.dumps(message).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def write(bench: Bench, messages: list[object]) -> Path:
    start = {"id": 0, "method": "initialize", "params": {}}
    end = [{"id": 1, "method": "shutdown"}, {"method": "exit"}]
    path = bench.folder / "messages"
    path.write_bytes(b"".join(map(framed, [start, *messages, *end])))
    return path


def open_and_outline(bench: Bench, name: str, text: str) -> list[object]:
    uri = (bench.folder / name).as_uri()
    opened = {"textDocument": {"uri": uri, "version": 1, "text": text}}
    asked = {"textDocument": {"uri": uri}}
    return [
        {"method": "textDocument/didOpen", "params": opened},
        {"id": 2, "method": "textDocument/documentSymbol", "params": asked},
    ]
