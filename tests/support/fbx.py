"""Writes FBX 7.4, which is a tree of records, as text or as binary."""
import struct

import numpy

VERSION = 7400
END_OF_RECORDS = bytes(13)
ROOT_ID, GEOMETRY_ID, MODEL_ID, MATERIAL_ID = 0, 1, 2, 3
CAMERA_NODE_ID, LENS_ID, TEXTURE_ID = 4, 5, 6
BINARY_NAME_SEPARATOR = "\0\1"
NUMBER_LAYOUTS = {numpy.int32: (b"I", "<i"), int: (b"L", "<q"), float: (b"D", "<d")}


class Record:
    def __init__(self, name, *values, children=()):
        self.name = name
        self.values = values
        self.children = children


def properties(*rows):
    """Each row is a name, a type and then the value."""
    records = [Record("P", name, kind, "", "", *value) for name, kind, *value in rows]
    return Record("Properties70", children=records)


def triangle(points, centimetres_per_unit=1, up="Y", diffuse=(1, 1, 1)):
    """A node "part" with the material "paint"."""
    settings = properties(("UpAxis", "int", numpy.int32("XYZ".index(up))),
                          ("UnitScaleFactor", "double", float(centimetres_per_unit)))
    corners = numpy.array([0, 1, ~2], dtype="<i4")  # A polygon's last index is inverted.
    materials = Record("LayerElementMaterial", numpy.int32(0), children=[
        Record("MappingInformationType", "AllSame"),
        Record("ReferenceInformationType", "IndexToDirect"),
        Record("Materials", numpy.array([0], dtype="<i4"))])
    layer = Record("Layer", numpy.int32(0), children=[Record("LayerElement", children=[
        Record("Type", "LayerElementMaterial"), Record("TypedIndex", numpy.int32(0))])])
    geometry = Record("Geometry", GEOMETRY_ID, "Geometry::shape", "Mesh", children=[
        Record("Vertices", numpy.array(points, dtype="<f8").ravel()),
        Record("PolygonVertexIndex", corners), materials, layer])
    model = Record("Model", MODEL_ID, "Model::part", "Mesh",
                   children=[Record("Version", numpy.int32(232))])
    material = Record("Material", MATERIAL_ID, "Material::paint", "", children=[
        Record("ShadingModel", "lambert"),
        properties(("DiffuseColor", "Color", *map(float, diffuse)))])
    links = [(MODEL_ID, ROOT_ID), (GEOMETRY_ID, MODEL_ID), (MATERIAL_ID, MODEL_ID)]
    return [Record("FBXHeaderExtension", children=[Record("FBXVersion", numpy.int32(VERSION))]),
            Record("GlobalSettings", children=[settings]),
            Record("Objects", children=[geometry, model, material]),
            Record("Connections", children=[Record("C", "OO", *link) for link in links])]


def with_camera(records, position, horizontal_degrees, aspect):
    """Adds a camera "eye", which looks along -Z. One that is not turned looks along +X."""
    node = Record("Model", CAMERA_NODE_ID, "Model::eye", "Camera", children=[
        Record("Version", numpy.int32(232)),
        properties(("Lcl Translation", "Lcl Translation", *map(float, position)),
                   ("Lcl Rotation", "Lcl Rotation", 0.0, 90.0, 0.0))])
    lens = Record("NodeAttribute", LENS_ID, "NodeAttribute::eye", "Camera", children=[
        properties(("AspectWidth", "double", float(aspect)), ("AspectHeight", "double", 1.0),
                   ("FieldOfView", "FieldOfView", float(horizontal_degrees)))])
    *_, objects, connections = records
    objects.children += [node, lens]
    connections.children += [Record("C", "OO", CAMERA_NODE_ID, ROOT_ID),
                             Record("C", "OO", LENS_ID, CAMERA_NODE_ID)]
    return records


def with_texture(records, file, property_name):
    """Maps one property of the material. u runs to the second corner, and v to the third."""
    *_, objects, connections = records
    geometry = objects.children[0]
    layer = geometry.children[-1]
    geometry.children.append(Record("LayerElementUV", numpy.int32(0), children=[
        Record("MappingInformationType", "ByPolygonVertex"),
        Record("ReferenceInformationType", "Direct"),
        Record("UV", numpy.array([0, 0, 1, 0, 0, 1], dtype="<f8"))]))
    layer.children.append(Record("LayerElement", children=[
        Record("Type", "LayerElementUV"), Record("TypedIndex", numpy.int32(0))]))
    objects.children.append(Record("Texture", TEXTURE_ID, "Texture::image", "",
                                   children=[Record("RelativeFilename", file)]))
    connections.children.append(Record("C", "OP", TEXTURE_ID, MATERIAL_ID, property_name))
    return records


def value_as_text(value):
    if isinstance(value, numpy.ndarray):
        return f"*{len(value)} {{\na: {','.join(map(str, value))}\n}}"
    return f'"{value}"' if isinstance(value, str) else str(value)


def as_text(records):
    lines = []
    for record in records:
        block = f" {{\n{as_text(record.children)}}}" if record.children else ""
        lines.append(f"{record.name}: {', '.join(map(value_as_text, record.values))}{block}\n")
    return "".join(lines)


def value_as_binary(value):
    """A letter for its type, then the value."""
    if isinstance(value, numpy.ndarray):
        letter = b"d" if value.dtype == "<f8" else b"i"
        is_compressed = False
        return letter + struct.pack("<3I", len(value), is_compressed, value.nbytes) + bytes(value)
    if isinstance(value, str):
        text = BINARY_NAME_SEPARATOR.join(reversed(value.split("::"))).encode()
        return b"S" + struct.pack("<I", len(text)) + text
    letter, layout = NUMBER_LAYOUTS[type(value)]
    return letter + struct.pack(layout, value)


def append_records(out, records):
    for record in records:
        start = len(out)
        values = b"".join(map(value_as_binary, record.values))
        out += struct.pack("<3IB", 0, len(record.values), len(values), len(record.name))
        out += record.name.encode() + values
        if record.children:
            append_records(out, record.children)
        struct.pack_into("<I", out, start, len(out))  # A record starts with where it ends.
    out += END_OF_RECORDS


def as_binary(records):
    out = bytearray(b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", VERSION))
    append_records(out, records)
    return bytes(out)
