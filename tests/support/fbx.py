"""Writes FBX 7.4, which is a tree of records, as text or as binary."""
import struct

import numpy

VERSION = 7400
END_OF_RECORDS = bytes(13)
ROOT_ID, GEOMETRY_ID, MODEL_ID, MATERIAL_ID = 0, 1, 2, 3
CAMERA_NODE_ID, LENS_ID, TEXTURE_ID = 4, 5, 6
JOINT_ID, SKIN_ID, CLUSTER_ID, MORPHER_ID, MORPH_CHANNEL_ID, SHAPE_ID = range(7, 13)
STACK_ID, LAYER_ID, CURVE_NODE_ID, CURVE_ID = range(13, 17)
TICKS_PER_SECOND = 46_186_158_000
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


def add_objects(records, objects, links):
    """A link is a child and a parent, and perhaps the parent's property that the child drives."""
    *_, all_objects, connections = records
    all_objects.children += objects
    connections.children += [Record("C", "OP" if len(link) == 3 else "OO", *link) for link in links]
    return records


def with_joint(records, corner):
    """A joint at the origin, which holds one corner."""
    identity = numpy.identity(4, dtype="<f8").ravel()
    joint = Record("Model", JOINT_ID, "Model::joint", "LimbNode",
                   children=[Record("Version", numpy.int32(232))])
    skin = Record("Deformer", SKIN_ID, "Deformer::skin", "Skin",
                  children=[Record("Version", numpy.int32(101))])
    cluster = Record("Deformer", CLUSTER_ID, "SubDeformer::hold", "Cluster", children=[
        Record("Indexes", numpy.array([corner], dtype="<i4")),
        Record("Weights", numpy.array([1], dtype="<f8")),
        Record("Transform", identity), Record("TransformLink", identity)])
    return add_objects(records, [joint, skin, cluster], [
        (JOINT_ID, ROOT_ID), (SKIN_ID, GEOMETRY_ID), (CLUSTER_ID, SKIN_ID), (JOINT_ID, CLUSTER_ID)])


def with_morph(records, corner, offset):
    version = [Record("Version", numpy.int32(100))]
    shape = Record("Geometry", SHAPE_ID, "Geometry::bulge", "Shape", children=[
        Record("Indexes", numpy.array([corner], dtype="<i4")),
        Record("Vertices", numpy.array(offset, dtype="<f8")),
        Record("Normals", numpy.zeros(3, dtype="<f8"))])
    morpher = Record("Deformer", MORPHER_ID, "Deformer::morphs", "BlendShape", children=version)
    channel = Record("Deformer", MORPH_CHANNEL_ID, "SubDeformer::bulge", "BlendShapeChannel",
                     children=version)
    return add_objects(records, [shape, morpher, channel], [
        (MORPHER_ID, GEOMETRY_ID), (MORPH_CHANNEL_ID, MORPHER_ID), (SHAPE_ID, MORPH_CHANNEL_ID)])


def with_clip(records, target, property_name, component, end_value):
    """The clip "act" takes one component of a property from 0 to `end_value` in two seconds."""
    end = 2 * TICKS_PER_SECOND
    stack = Record("AnimationStack", STACK_ID, "AnimStack::act", "",
                   children=[properties(("LocalStop", "KTime", end))])
    layer = Record("AnimationLayer", LAYER_ID, "AnimLayer::base", "", children=[properties()])
    node = Record("AnimationCurveNode", CURVE_NODE_ID, "AnimCurveNode::", "",
                  children=[properties((f"d|{component}", "Number", 0.0))])
    curve = Record("AnimationCurve", CURVE_ID, "AnimCurve::", "", children=[
        Record("KeyTime", numpy.array([0, end], dtype="<i8")),
        Record("KeyValueFloat", numpy.array([0, end_value], dtype="<f8"))])
    return add_objects(records, [stack, layer, node, curve], [
        (LAYER_ID, STACK_ID), (CURVE_NODE_ID, LAYER_ID), (CURVE_NODE_ID, target, property_name),
        (CURVE_ID, CURVE_NODE_ID, f"d|{component}")])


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
