"""A textured model with seams, such as people scatter by the thousand."""
import itertools
import math
import struct
import zlib
from dataclasses import dataclass, field
from pathlib import Path

Vector = list[float]

SQUARES = 13  # Along each side of a chart. Two balls of six charts make 4,056 triangles.
CHARTS_ACROSS = 4
IMAGE_SIDE = 256
GUTTER = 0.1  # Around each chart, as a share of its cell.


@dataclass
class Ball:
    center: Vector
    radii: Vector


BALLS = [Ball([0, 0.35, 0], [0.6, 0.35, 0.42]), Ball([0.3, 0.85, 0], [0.27, 0.27, 0.25])]


@dataclass
class Surface:
    positions: list[Vector] = field(default_factory=list)
    uvs: list[Vector] = field(default_factory=list)
    indices: list[int] = field(default_factory=list)


def point_on(ball: Ball, on_cube: Vector) -> Vector:
    x, y, z = direction = [value / math.hypot(*on_cube) for value in on_cube]
    lump = 1 + 0.06 * math.sin(5 * x) * math.sin(4 * y + 1) * math.cos(3 * z)
    return [middle + radius * along * lump
            for middle, radius, along in zip(ball.center, ball.radii, direction, strict=True)]


def add_chart(surface: Surface, ball: Ball, face: int, cell: int) -> None:
    """One face of a cube, blown out to the ball."""
    axis, sign = face // 2, 1 - 2 * (face % 2)
    first = len(surface.positions)
    for row, column in itertools.product(range(SQUARES + 1), repeat=2):
        across, down = (2 * column - SQUARES) / SQUARES, (2 * row - SQUARES) / SQUARES
        on_cube = [sign, across * sign, down]
        surface.positions.append(point_on(ball, on_cube[-axis:] + on_cube[:-axis]))
        corner = (cell % CHARTS_ACROSS, cell // CHARTS_ACROSS)
        surface.uvs.append([(start + 0.5 + place * (0.5 - GUTTER)) / CHARTS_ACROSS
                            for start, place in zip(corner, (across, down), strict=True)])
        if row and column:
            last = first + row * (SQUARES + 1) + column
            above = last - SQUARES - 1
            surface.indices += [above - 1, above, last, above - 1, last, last - 1]


def texel(x: int, y: int) -> bytes:
    """Each chart is green, with a dark spot in its middle."""
    cell = IMAGE_SIDE // CHARTS_ACROSS
    is_in_spot = math.hypot(x % cell - cell / 2, y % cell - cell / 2) < cell / 10
    return bytes([40, 70, 40] if is_in_spot else [110, 180, 90])


def png() -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        check = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + check

    rows = (b"\0" + b"".join(texel(x, y) for x in range(IMAGE_SIDE)) for y in range(IMAGE_SIDE))
    eight_bit_rgb = struct.pack(">IIBBBBB", IMAGE_SIDE, IMAGE_SIDE, 8, 2, 0, 0, 0)
    return (b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", eight_bit_rgb)
            + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b""))


def obj() -> str:
    """It wears "figurine.png", by way of "figurine.mtl"."""
    surface = Surface()
    for cell, (ball, face) in enumerate(itertools.product(BALLS, range(6))):
        add_chart(surface, ball, face, cell)
    lines = ["mtllib figurine.mtl", "usemtl skin", "s 1"]
    lines += ["v {:.6f} {:.6f} {:.6f}".format(*position) for position in surface.positions]
    lines += [f"vt {u:.6f} {1 - v:.6f}" for u, v in surface.uvs]
    for at in range(0, len(surface.indices), 3):
        corners = (f"{index + 1}/{index + 1}" for index in surface.indices[at:at + 3])
        lines.append("f " + " ".join(corners))
    return "\n".join(lines) + "\n"


def write(folder: Path) -> Path:
    (folder / "figurine.png").write_bytes(png())
    (folder / "figurine.mtl").write_text("newmtl skin\nKd 1 1 1\nmap_Kd figurine.png\n")
    model = folder / "figurine.obj"
    model.write_text(obj())
    return model
