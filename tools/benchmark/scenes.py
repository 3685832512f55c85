"""The benchmark's scenes."""
import base64
import itertools
import struct
from typing import Any

Json = dict[str, Any]
FAST = {"msaa": 1, "vsync": False}


def grid(side: int, mesh: str = "cube") -> Json:
    return {
        "camera": {
            "position": [1.6 * side, 1.3 * side, -2.4 * side],
            "target": [0, 0, 0],
            "fov": 45,
        },
        "render": FAST,
        "environment": {"ambient": 0.15},
        "materials": {"clay": {"diffuse": [0.8, 0.4, 0.2], "specular": 0.4, "shininess": 10}},
        "lights": [{"name": "sun", "type": "directional", "direction": [1, -2, 1.5]}],
        "entities": [
            {
                "mesh": mesh,
                "material": "clay",
                "grid": {"count": [side] * 3, "spacing": 2},
                "vary": {"spin": [29, 142]},
            }
        ],
    }


def flight(side: int) -> Json:
    """Enters the grid at a slant, at a cube every three frames."""
    return {
        **grid(side),
        "camera": {"position": [0.3 * side, 0.2 * side, -side], "control": "fly", "speed": 40},
    }


def lamps() -> Json:
    return {
        "camera": {"position": [0, 40, -90], "target": [0, 0, -10]},
        "render": FAST,
        "environment": {"ambient": 0.02},
        "lights": [
            {
                "type": "point",
                "position": [0, 2, 0],
                "intensity": 4,
                "range": 6,
                "grid": {"count": [32, 1, 32], "spacing": 5},
                "vary": {"color": ["#ff5020", "#2080ff"]},
            }
        ],
        "entities": [
            {"mesh": "plane", "position": [0, -0.5, 0], "scale": 170},
            {"mesh": "cube", "spin": 30, "grid": {"count": [80, 1, 80], "spacing": 2}},
        ],
    }


def gltf_nodes(count: int) -> Json:
    """Nodes on a lattice that share one cube."""
    floats: list[float] = []
    indices: list[int] = []
    for face, (axis, sign) in enumerate(itertools.product(range(3), (1, -1))):
        for u, v in itertools.product((-0.5, 0.5), repeat=2):
            for vector in ([sign / 2, u, v * sign], [float(sign), 0, 0]):
                floats += vector[-axis:] + vector[:-axis]
        indices += [4 * face + corner for corner in (0, 2, 3, 0, 3, 1)]
    data = struct.pack("<144f36H", *floats, *indices)
    side = next(n for n in itertools.count() if n ** 3 >= count)
    places = itertools.islice(itertools.product(range(1 - side, side, 2), repeat=3), count)
    vectors = {"bufferView": 0, "componentType": 5126, "count": 24, "type": "VEC3"}
    return {
        "asset": {"version": "2.0"},
        "scene": 0,
        "scenes": [{"nodes": list(range(count))}],
        "nodes": [{"mesh": 0, "translation": place} for place in places],
        "meshes": [
            {
                "primitives": [
                    {"attributes": {"POSITION": 0, "NORMAL": 1}, "indices": 2, "material": 0}
                ]
            }
        ],
        "materials": [
            {"pbrMetallicRoughness": {"baseColorFactor": [0.8, 0.4, 0.2, 1], "metallicFactor": 0}}
        ],
        "accessors": [
            {**vectors, "min": [-0.5] * 3, "max": [0.5] * 3},
            {**vectors, "byteOffset": 12},
            {"bufferView": 1, "componentType": 5123, "count": 36, "type": "SCALAR"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 576, "byteStride": 24},
            {"buffer": 0, "byteOffset": 576, "byteLength": 72},
        ],
        "buffers": [
            {
                "byteLength": len(data),
                "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode(),
            }
        ],
    }
