"""Writes a room like the Cornell box as an OBJ: 2 m each way, and open towards +Z."""
import math
from pathlib import Path

Point = tuple[float, float, float]

MATERIALS = """\
newmtl white
Kd 0.73 0.73 0.73
newmtl red
Kd 0.65 0.06 0.05
newmtl green
Kd 0.12 0.45 0.1
newmtl lamp
Kd 0 0 0
Ke 17 12 4
"""


def square(middle: Point, side: float, degrees: float = 0) -> list[Point]:
    """The corners of a level square, turned about its middle."""
    x, y, z = middle
    reach = side / math.sqrt(2)
    angles = [math.radians(degrees + corner) for corner in (45, 135, 225, 315)]
    return [(x + reach * math.cos(angle), y, z + reach * math.sin(angle)) for angle in angles]


def sides(base: list[Point], height: float) -> list[list[Point]]:
    """The upright faces on a square: its front, left, back and right."""
    faces = []
    for start, end in zip(base, base[1:] + base[:1]):
        faces.append([start, end, (end[0], height, end[2]), (start[0], height, start[2])])
    return faces


def block(x: float, z: float, height: float, degrees: float) -> list[list[Point]]:
    return [*sides(square((x, 0, z), 0.6, degrees), height), square((x, height, z), 0.6, degrees)]


def write(folder: Path) -> Path:
    floor = square((0, 0, 0), 2)
    _, left, back, right = sides(floor, 2)
    blocks = block(0.35, 0.35, 0.6, 17) + block(-0.35, -0.3, 1.2, -18)
    faces_by_material = {
        "white": [floor, square((0, 2, 0), 2), back, *blocks],
        "red": [left],
        "green": [right],
        "lamp": [square((0, 1.99, 0), 0.42)],
    }
    lines = ["mtllib box.mtl", "s off"]
    for material, faces in faces_by_material.items():
        lines.append(f"usemtl {material}")
        for face in faces:
            lines += [f"v {x:.5f} {y:.5f} {z:.5f}" for x, y, z in face]
            lines.append("f -4 -3 -2 -1")
    (folder / "box.mtl").write_text(MATERIALS)
    path = folder / "box.obj"
    path.write_text("\n".join(lines) + "\n")
    return path
