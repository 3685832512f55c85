"""Writes the small textures and the model under assets/ that the sample scenes use."""
import math
import struct
import zlib
from pathlib import Path
from typing import Callable

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SIDE = 128
Color = tuple[float, float, float]


def write_png(name: str, texel: Callable[[float, float], Color]) -> None:
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    rows = b"".join(
        b"\0"
        + bytes(
            round(255 * c) for x in range(SIDE) for c in texel((x + 0.5) / SIDE, (y + 0.5) / SIDE)
        )
        for y in range(SIDE)
    )
    header = b"IHDR" + struct.pack(">IIBBBBB", SIDE, SIDE, 8, 2, 0, 0, 0)
    (ASSETS / name).write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + chunk(header)
        + chunk(b"IDAT" + zlib.compress(rows, 9))
        + chunk(b"IEND")
    )


def tile_height(u: float, v: float) -> float:
    """Four by four tiles, bevelled toward their joints."""
    return min(1.0, 9 * min(min(t * 4 % 1, 1 - t * 4 % 1) for t in (u, v)))


def tile_color(u: float, v: float) -> Color:
    if tile_height(u, v) < 0.3:
        return (0.25, 0.24, 0.22)
    return (0.16, 0.55, 0.62) if (int(u * 4) + int(v * 4)) % 2 else (0.93, 0.88, 0.76)


def tile_normal(u: float, v: float) -> Color:
    step = 1 / SIDE
    x = tile_height(u - step, v) - tile_height(u + step, v)
    y = tile_height(u, v + step) - tile_height(u, v - step)
    length = math.hypot(x, y, 1)
    return (x / length / 2 + 0.5, y / length / 2 + 0.5, 1 / length / 2 + 0.5)


def write_pawn() -> None:
    """Two outlines turned on a lathe, each an object with its own material."""
    slices = 32
    body = [
        (0, 0),
        (0.4, 0),
        (0.4, 0.1),
        (0.26, 0.2),
        (0.16, 0.45),
        (0.12, 0.72),
        (0.25, 0.78),
        (0, 0.84),
    ]
    head = [
        (0.21 * math.sin(math.pi * i / 12), 1 - 0.21 * math.cos(math.pi * i / 12))
        for i in range(13)
    ]
    lines, first = ["mtllib pawn.mtl"], 1
    for name, material, outline in (("body", "wood", body), ("head", "brass", head)):
        lines += [f"o {name}", f"usemtl {material}"]
        turns = [2 * math.pi * i / slices for i in range(slices)]
        lines += [
            f"v {r * math.sin(a):.4f} {y:.4f} {r * math.cos(a):.4f}"
            for r, y in outline
            for a in turns
        ]
        for ring in range(first, first + slices * (len(outline) - 1), slices):
            for i in range(slices):
                a, b = ring + i, ring + (i + 1) % slices
                lines.append(f"f {a} {b} {b + slices} {a + slices}")
        first += slices * len(outline)
    (ASSETS / "pawn.obj").write_text("\n".join(lines) + "\n")
    (ASSETS / "pawn.mtl").write_text(
        "newmtl wood\nKd 0.45 0.2 0.08\nKs 0.2 0.2 0.2\nNs 30\n"
        "newmtl brass\nKd 0.8 0.55 0.15\nKs 1 0.8 0.4\nNs 60\n"
    )


if __name__ == "__main__":
    write_png("tiles.png", tile_color)
    write_png("tiles_normal.png", tile_normal)
    write_png("tiles_height.png", lambda u, v: (tile_height(u, v), 0, 0))
    write_pawn()
