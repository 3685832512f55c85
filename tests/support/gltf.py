"""Writes glTF 2.0 files of one mesh, in a node called "part"."""
import base64
import json
import struct

import numpy

FLOAT = 5126
COMPONENT_TYPES = {"i1": 5120, "u1": 5121, "<i2": 5122, "<u2": 5123, "<u4": 5125, "<f4": FLOAT}
KINDS = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = range(7)
NEAREST = 9728
CLAMP, MIRROR = 33071, 33648
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}
EXTENSIONS = ["KHR_materials_unlit", "KHR_texture_transform", "KHR_materials_emissive_strength"]


def padded(content, filler):
    return content + filler * (-len(content) % 4)


class Gltf:
    """A test may change `document`, the file's JSON, before it writes the file."""

    def __init__(self, attributes, indices, material):
        self.buffer = b""
        self.document = {"asset": {"version": "2.0"}, "extensionsUsed": EXTENSIONS,
                         "scenes": [{"nodes": [0]}], "nodes": [{"name": "part", "mesh": 0}],
                         "materials": [{"name": "paint", **material}],
                         "bufferViews": [], "accessors": []}
        self.primitive = {"attributes": self.add_interleaved(attributes),
                          "indices": self.add_accessor(indices, "<u2"), "material": 0}
        self.node = self.document["nodes"][0]
        self.document["meshes"] = [{"primitives": [self.primitive]}]

    def add(self, key, item):
        """Returns the item's index."""
        self.document.setdefault(key, []).append(item)
        return len(self.document[key]) - 1

    def add_view(self, content, **view):
        view.update(buffer=0, byteOffset=len(self.buffer), byteLength=len(content))
        self.buffer += padded(content, b"\0")
        return self.add("bufferViews", view)

    def add_interleaved(self, attributes):
        columns = [numpy.array(rows, dtype="<f4") for rows in attributes.values()]
        vertices = numpy.hstack(columns)
        view = self.add_view(vertices.tobytes(), byteStride=vertices[0].nbytes)
        accessors = {}
        offset = 0
        for name, column in zip(attributes, columns):
            accessors[name] = self.add("accessors", {
                "bufferView": view, "byteOffset": offset, "componentType": FLOAT,
                "count": len(column), "type": f"VEC{len(column[0])}",
                "min": column.min(axis=0).tolist(), "max": column.max(axis=0).tolist()})
            offset += column[0].nbytes
        return accessors

    def add_accessor(self, rows, dtype="<f4", **accessor):
        values = numpy.array(rows, dtype=dtype).reshape(len(rows), -1)
        return self.add("accessors", {
            "bufferView": self.add_view(values.tobytes()), "componentType": COMPONENT_TYPES[dtype],
            "count": len(values), "type": KINDS[values.shape[1]], **accessor})

    def set_attribute(self, name, rows, dtype="<f4", **accessor):
        self.primitive["attributes"][name] = self.add_accessor(rows, dtype, **accessor)

    def add_texture(self, image, **sampler):
        """`image` is a file's name, or a PNG's bytes to embed. It is not filtered."""
        if isinstance(image, bytes):
            source = {"bufferView": self.add_view(image), "mimeType": "image/png"}
        else:
            source = {"uri": image}
        sampler.update(magFilter=NEAREST, minFilter=NEAREST)
        self.add("textures", {"source": self.add("images", source),
                              "sampler": self.add("samplers", sampler)})

    def add_node(self, **node):
        """At the top of the scene. Returns its index."""
        index = self.add("nodes", node)
        self.document["scenes"][0]["nodes"].append(index)
        return index

    def as_text(self, buffer_file=None):
        """With `buffer_file`, the caller writes `buffer` there; otherwise it is in the text."""
        inline = "data:application/octet-stream;base64," + base64.b64encode(self.buffer).decode()
        buffer = {"byteLength": len(self.buffer), "uri": buffer_file or inline}
        return json.dumps({**self.document, "buffers": [buffer]})

    def as_glb(self):
        text = json.dumps({**self.document, "buffers": [{"byteLength": len(self.buffer)}]})
        chunks = b""
        for kind, content in ((b"JSON", padded(text.encode(), b" ")), (b"BIN\0", self.buffer)):
            chunks += struct.pack("<I4s", len(content), kind) + content
        header = struct.Struct("<4sII")
        return header.pack(b"glTF", 2, header.size + len(chunks)) + chunks


def triangle(points, material=UNLIT):
    return Gltf({"POSITION": points}, [0, 1, 2], material)


def version_1_triangle(points):
    """As text. That version has objects of names, where 2.0 has lists."""
    content = numpy.array(points, dtype="<f4").tobytes() + struct.pack("<3H", 0, 1, 2)
    uri = "data:application/octet-stream;base64," + base64.b64encode(content).decode()
    return json.dumps({
        "asset": {"version": "1.0"}, "scene": "all", "scenes": {"all": {"nodes": ["part"]}},
        "nodes": {"part": {"meshes": ["shape"]}}, "materials": {"paint": {"name": "paint"}},
        "meshes": {"shape": {"primitives": [
            {"attributes": {"POSITION": "points"}, "indices": "corners", "material": "paint"}]}},
        "accessors": {
            "points": {"bufferView": "all", "componentType": FLOAT, "count": 3, "type": "VEC3"},
            "corners": {"bufferView": "all", "byteOffset": 36, "count": 3, "type": "SCALAR",
                        "componentType": COMPONENT_TYPES["<u2"]}},
        "bufferViews": {"all": {"buffer": "bytes", "byteLength": len(content)}},
        "buffers": {"bytes": {"uri": uri, "byteLength": len(content)}}})


def square(material, **attributes):
    """Fills the FRONT camera's view. Its second set of coordinates runs from right to left."""
    corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
    attributes.update(POSITION=[(2 * x, 2 * y, 0) for x, y in corners],
                      TEXCOORD_0=[((1 + x) / 2, (1 - y) / 2) for x, y in corners],
                      TEXCOORD_1=[((1 - x) / 2, 0) for x, _ in corners])
    return Gltf(attributes, [0, 1, 2, 0, 2, 3], material)


def textured(**texture):
    """An unlit material that shows the first texture."""
    return {**UNLIT, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **texture}}}


def with_draco(packed):
    """`packed` is what draco_encoder makes of a PLY file's coloured triangle."""
    model = triangle([(0, 0, 0)] * 3)
    model.set_attribute("COLOR_0", [(0, 0, 0)] * 3, "u1", normalized=True)
    for accessor in model.document["accessors"]:
        del accessor["bufferView"]
    model.document["extensionsRequired"] = ["KHR_draco_mesh_compression"]
    model.primitive["extensions"] = {"KHR_draco_mesh_compression": {
        "bufferView": model.add_view(packed), "attributes": {"POSITION": 0, "COLOR_0": 1}}}
    return model
