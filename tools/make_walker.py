"""Writes assets/walker.glb: a small figure with a skin, a blink, and the clips "idle" and "walk".

It is a metre and a half tall, stands on the origin and, as glTF asks, faces +Z.
"""
import json
import math
import struct
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Sequence

Point = tuple[float, float, float]
Angles = dict[str, float]  # Degrees about X, by joint. Above 0 swings a limb backward.

SLICES = 14
CAP_RINGS = 5
SHAFT_RINGS = 8
KEYS_IN_CLIP = 16
BLEND_HEIGHT = 0.07  # Above and below a knee or an elbow, both of its bones hold the skin.
THIGH = 0.28
SHIN = 0.26

# Each joint's parent, and where it stands at rest.
JOINTS: dict[str, tuple[str, Point]] = {
    "hips": ("", (0, 0.62, 0)),
    "head": ("hips", (0, 1.1, 0)),
}
SIDES = {"left": 1, "right": -1}
for side_name, side_sign in SIDES.items():
    JOINTS[f"{side_name} thigh"] = ("hips", (0.1 * side_sign, 0.62, 0))
    JOINTS[f"{side_name} shin"] = (f"{side_name} thigh", (0.1 * side_sign, 0.62 - THIGH, 0))
    JOINTS[f"{side_name} arm"] = ("hips", (0.265 * side_sign, 0.98, 0))
    JOINTS[f"{side_name} forearm"] = (f"{side_name} arm", (0.265 * side_sign, 0.78, 0))

COLORS = {"coat": (0.85, 0.25, 0.06), "skin": (0.9, 0.8, 0.65), "dark": (0.03, 0.04, 0.07)}


@dataclass
class Limb:
    """An upright capsule, which bends at its lower joint if it has two."""

    material: str
    middle: Point
    radii: Point
    length: float  # Between the centres of its ends.
    upper: str
    lower: str = ""
    blinks: bool = False


def list_limbs() -> list[Limb]:
    limbs = [
        Limb("coat", (0, 0.82, 0), (0.21, 0.17, 0.16), 0.2, "hips"),
        Limb("skin", (0, 1.29, 0), (0.23, 0.2, 0.21), 0.02, "head"),
    ]
    for side, sign in SIDES.items():
        shin = f"{side} shin"
        limbs += [
            Limb("dark", (0.1 * sign, 0.35, 0), (0.07, 0.07, 0.07), 0.5, f"{side} thigh", shin),
            Limb("skin", (0.1 * sign, 0.055, 0.04), (0.08, 0.055, 0.14), 0, shin),
            Limb("coat", (0.265 * sign, 0.8, 0), (0.055,) * 3, 0.36,
                 f"{side} arm", f"{side} forearm"),
            Limb("skin", (0.265 * sign, 0.57, 0), (0.065,) * 3, 0, f"{side} forearm"),
            Limb("dark", (0.08 * sign, 1.3, 0.19), (0.025, 0.03, 0.02), 0.02, "head", blinks=True),
        ]
    return limbs


def list_rings(limb: Limb) -> list[tuple[float, float]]:
    """From the bottom up: the angle of each ring above level, and the height of its centre."""
    half = limb.length / 2
    cap = [math.pi / 2 * i / CAP_RINGS for i in range(CAP_RINGS + 1)]
    shaft = range(1, SHAFT_RINGS) if limb.lower else range(0)
    return [
        *((-angle, -half) for angle in reversed(cap)),
        *((0.0, limb.length * i / SHAFT_RINGS - half) for i in shaft),
        *((angle, half) for angle in (cap if half else cap[1:])),
    ]


class Surface:
    """The vertices and triangles of one material."""

    def __init__(self) -> None:
        self.columns: dict[str, list[Sequence[float]]] = {
            name: [] for name in ("POSITION", "NORMAL", "JOINTS_0", "WEIGHTS_0", "blink")
        }
        self.indices: list[Sequence[float]] = []

    def add_vertex(self, limb: Limb, direction: Point, lift: float) -> None:
        x, y, z = (m + d * r for m, d, r in zip(limb.middle, direction, limb.radii))
        y += lift
        normal = [d / r for d, r in zip(direction, limb.radii)]
        self.columns["POSITION"].append((x, y, z))
        self.columns["NORMAL"].append([n / math.hypot(*normal) for n in normal])
        self.columns["blink"].append((0, 0.9 * (limb.middle[1] - y) if limb.blinks else 0, 0))

        lower = limb.lower or limb.upper
        below = (JOINTS[lower][1][1] + BLEND_HEIGHT - y) / (2 * BLEND_HEIGHT)
        share = min(max(below, 0), 1) if limb.lower else 0
        names = list(JOINTS)
        joints = (names.index(limb.upper) if share < 1 else 0, names.index(lower) if share else 0)
        self.columns["JOINTS_0"].append((*joints, 0, 0))
        self.columns["WEIGHTS_0"].append((1 - share, share, 0, 0))

    def add_limb(self, limb: Limb) -> None:
        for index, (angle, lift) in enumerate(list_rings(limb)):
            first = len(self.columns["POSITION"])
            for i in range(SLICES):
                turn = 2 * math.pi * i / SLICES
                out = math.cos(angle)
                normal = (out * math.sin(turn), math.sin(angle), out * math.cos(turn))
                self.add_vertex(limb, normal, lift)
                a, b = first + i, first + (i + 1) % SLICES
                if index > 0:
                    self.indices += [(v,) for v in (a - SLICES, b - SLICES, b, a - SLICES, b, a)]


def idle(phase: float) -> Angles:
    sway = math.sin(phase)
    angles = {"head": 4 * sway}
    for side in SIDES:
        angles |= {f"{side} arm": 4 * sway, f"{side} forearm": -10 - 4 * sway}
    return angles


def walk(phase: float) -> Angles:
    angles = {"head": 3 * math.sin(2 * phase)}
    for side, sign in SIDES.items():
        swing = sign * math.sin(phase)
        lift = max(0, -sign * math.cos(phase + 0.4))  # While the leg comes forward.
        angles |= {
            f"{side} thigh": 30 * swing - 14 * lift,
            f"{side} shin": 55 * lift,
            f"{side} arm": -35 * swing,
            f"{side} forearm": -25 - 12 * swing,
        }
    return angles


def hip_height(angles: Angles) -> float:
    """The one that keeps the lower foot on the ground."""
    drops = []
    for side in SIDES:
        thigh = math.radians(angles.get(f"{side} thigh", 0))
        shin = thigh + math.radians(angles.get(f"{side} shin", 0))
        drops.append(THIGH * math.cos(thigh) + SHIN * math.cos(shin))
    return JOINTS["hips"][1][1] - THIGH - SHIN + max(drops)


class Writer:
    def __init__(self) -> None:
        self.bytes = b""
        self.document: dict[str, Any] = {"bufferViews": [], "accessors": []}

    def add(self, rows: Sequence[Sequence[float]], code: str = "f") -> int:
        """Returns the accessor. `code` is struct's."""
        numbers = [number for row in rows for number in row]
        content = struct.pack(f"<{len(numbers)}{code}", *numbers)
        stored = struct.unpack(f"<{len(numbers)}{code}", content)
        width = len(rows[0])
        views = self.document["bufferViews"]
        views.append({"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(content)})
        self.bytes += content + b"\0" * (-len(content) % 4)
        self.document["accessors"].append({
            "bufferView": len(views) - 1,
            "componentType": {"f": 5126, "H": 5123, "B": 5121}[code],
            "type": {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[width],
            "count": len(rows),
            "min": [min(stored[i::width]) for i in range(width)],
            "max": [max(stored[i::width]) for i in range(width)],
        })
        return len(views) - 1

    def glb(self) -> bytes:
        self.document["buffers"] = [{"byteLength": len(self.bytes)}]
        text = json.dumps(self.document, separators=(",", ":")).encode()
        chunks = b""
        for kind, content in ((b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.bytes)):
            chunks += struct.pack("<I4s", len(content), kind) + content
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def describe_primitive(writer: Writer, material: str) -> dict[str, Any]:
    surface = Surface()
    for limb in list_limbs():
        if limb.material == material:
            surface.add_limb(limb)
    accessors = {
        name: writer.add(rows, "B" if name == "JOINTS_0" else "f")
        for name, rows in surface.columns.items()
    }
    return {
        "targets": [{"POSITION": accessors.pop("blink")}],
        "attributes": accessors,
        "indices": writer.add(surface.indices, "H"),
        "material": list(COLORS).index(material),
    }


def describe_joint(name: str) -> dict[str, Any]:
    parent, place = JOINTS[name]
    origin = JOINTS[parent][1] if parent else (0, 0, 0)
    node: dict[str, Any] = {"name": name, "translation": [a - b for a, b in zip(place, origin)]}
    children = [i for i, (above, _) in enumerate(JOINTS.values()) if above == name]
    return {**node, "children": children} if children else node


def describe_clip(
    writer: Writer, pose: Callable[[float], Angles], seconds: float
) -> dict[str, Any]:
    clip: dict[str, Any] = {"name": pose.__name__, "samplers": [], "channels": []}

    def add_channel(node: int, path: str, times: list[float], rows: list[Any]) -> None:
        target = {"node": node, "path": path}
        clip["channels"].append({"sampler": len(clip["samplers"]), "target": target})
        sampler = {"input": writer.add([(t,) for t in times]), "output": writer.add(rows)}
        clip["samplers"].append(sampler)

    shares = [i / KEYS_IN_CLIP for i in range(KEYS_IN_CLIP + 1)]
    times = [share * seconds for share in shares]
    poses = [pose(2 * math.pi * share) for share in shares]
    add_channel(0, "translation", times, [(0, hip_height(angles), 0) for angles in poses])
    for joint in poses[0]:
        halves = [math.radians(angles[joint]) / 2 for angles in poses]
        turns = [(math.sin(half), 0, 0, math.cos(half)) for half in halves]
        add_channel(list(JOINTS).index(joint), "rotation", times, turns)
    if pose is idle:
        add_channel(len(JOINTS), "weights", [1.4, 1.5, 1.6], [(0,), (1,), (0,)])
    return clip


def make() -> bytes:
    writer = Writer()
    unbind = [
        (1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1) for _, (x, y, z) in JOINTS.values()
    ]
    paint: dict[str, Any] = {"metallicFactor": 0, "roughnessFactor": 0.55}
    writer.document |= {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, len(JOINTS)]}],
        "nodes": [*map(describe_joint, JOINTS), {"name": "body", "mesh": 0, "skin": 0}],
        "skins": [{"joints": list(range(len(JOINTS))), "inverseBindMatrices": writer.add(unbind)}],
        "meshes": [{"primitives": [describe_primitive(writer, name) for name in COLORS]}],
        "materials": [
            {"name": name, "pbrMetallicRoughness": {"baseColorFactor": [*color, 1], **paint}}
            for name, color in COLORS.items()
        ],
        "animations": [describe_clip(writer, idle, 2), describe_clip(writer, walk, 0.8)],
    }
    return writer.glb()


if __name__ == "__main__":
    (Path(__file__).resolve().parent.parent / "assets" / "walker.glb").write_bytes(make())
