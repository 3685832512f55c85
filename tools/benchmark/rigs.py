"""glTF models that are large in one way each: keys, joints, morph targets or points."""
import json
from array import array
from pathlib import Path

from scenes import Json

COMPONENT_TYPES = {"f": 5126, "H": 5123}
WIDTHS = {"SCALAR": 1, "VEC3": 3, "VEC4": 4}
POINTS = 0


class Model:
    """One mesh on one node."""

    def __init__(self, positions: list[float]) -> None:
        self.buffer = bytearray()
        self.document: Json = {
            "asset": {"version": "2.0"},
            "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}],
            "bufferViews": [],
            "accessors": [],
        }
        self.primitive: Json = {"attributes": {"POSITION": self.add("VEC3", array("f", positions))}}
        self.document["meshes"] = [{"primitives": [self.primitive]}]

    def add(self, kind: str, values: "array[float] | array[int]") -> int:
        """Returns the index of their accessor."""
        content = values.tobytes()
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(content)}
        self.buffer += content
        self.document["bufferViews"].append(view)
        accessor = {
            "bufferView": len(self.document["bufferViews"]) - 1,
            "componentType": COMPONENT_TYPES[values.typecode],
            "count": len(values) // WIDTHS[kind],
            "type": kind,
        }
        self.document["accessors"].append(accessor)
        return len(self.document["accessors"]) - 1

    def animate(self, nodes: range, path: str, key_count: int, values: int) -> None:
        """One clip of a second gives each of the nodes the same accessor of values."""
        times = self.add("SCALAR", array("f", [i / (key_count - 1) for i in range(key_count)]))
        channels = [{"sampler": 0, "target": {"node": node, "path": path}} for node in nodes]
        sampler = {"input": times, "output": values}
        self.document["animations"] = [{"samplers": [sampler], "channels": channels}]

    def claim(self, count: int, first_accessor: int = 0) -> "Model":
        """Each accessor from that one on has so many zeros, with no bytes, as glTF allows."""
        for accessor in self.document["accessors"][first_accessor:]:
            del accessor["bufferView"]
            accessor["count"] = count
        return self

    def write(self, folder: Path) -> Path:
        (folder / "model.bin").write_bytes(self.buffer)
        self.document["buffers"] = [{"uri": "model.bin", "byteLength": len(self.buffer)}]
        (folder / "model.gltf").write_text(json.dumps(self.document))
        return folder / "model.gltf"


def triangles(count: int) -> Model:
    return Model([x for i in range(count) for x in (i, 0, 0, i + 1, 0, 0, i, 1, 0)])


def with_keys(count: int) -> Model:
    model = triangles(1)
    places = model.add("VEC3", array("f", [i % 7 for i in range(3 * count)]))
    model.animate(range(1), "translation", count, places)
    return model


def with_joints(count: int) -> Model:
    """Each moves a triangle of its own."""
    model = triangles(count)
    joints = array("H", [joint for i in range(3 * count) for joint in (i // 3, 0, 0, 0)])
    model.primitive["attributes"]["JOINTS_0"] = model.add("VEC4", joints)
    weights = array("f", [1, 0, 0, 0] * 3 * count)
    model.primitive["attributes"]["WEIGHTS_0"] = model.add("VEC4", weights)
    joint_nodes = range(2, 2 + count)
    model.document["nodes"] = [{"mesh": 0, "skin": 0}, {"children": list(joint_nodes)}]
    model.document["nodes"] += [{}] * count
    model.document["scenes"] = [{"nodes": [0, 1]}]
    model.document["skins"] = [{"joints": list(joint_nodes)}]
    model.animate(joint_nodes, "translation", 2, model.add("VEC3", array("f", [0, 0, 0, 0, 1, 0])))
    return model


def with_targets(count: int) -> Model:
    model = triangles(30)
    offsets = array("f", [0, 1 / count, 0] * 90)
    model.primitive["targets"] = [{"POSITION": model.add("VEC3", offsets)} for _ in range(count)]
    weights = model.add("SCALAR", array("f", [0] * count + [1] * count))
    model.animate(range(1), "weights", 2, weights)
    return model


def with_points(count: int) -> Model:
    model = Model([x for i in range(count) for x in (i % 101, i % 103, i % 107)])
    model.primitive["mode"] = POINTS
    return model
