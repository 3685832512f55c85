"""Writes one triangle in each model format that Diorama reads.

The triangle is as unlike its own mirror images as can be, and lies off the origin in depth, so a
wrong axis, sign or unit shows.
"""
import struct

from support import fbx, gltf

# In the files' usual space: right-handed, Y up, in metres. It faces +Z, toward the viewer.
WIDTH, HEIGHT, DEPTH = 1.5, 1.0, 0.5
TRIANGLE = [(0, 0, DEPTH), (WIDTH, 0, DEPTH), (0, HEIGHT, DEPTH)]


def spaced(numbers):
    return " ".join(map(str, numbers))


def flattened(rows):
    return [number for row in rows for number in row]


def scaled(points, factor):
    return [tuple(factor * number for number in point) for point in points]


def with_z_up(points):
    """The same points, for a file that says that Z is up."""
    return [(x, -z, y) for x, y, z in points]


def obj(points=TRIANGLE, mtl=None):
    """With `mtl`, it uses that file's material "paint", and has texture coordinates."""
    vertices = "".join(f"v {spaced(point)}\n" for point in points)
    if mtl:
        return f"mtllib {mtl}\n{vertices}vt 0 0\nusemtl paint\nf 1/1 2/1 3/1\n"
    return vertices + "f 1 2 3\n"


def text_stl(points=TRIANGLE):
    vertices = "".join(f"vertex {spaced(point)}\n" for point in points)
    return f"solid part\nfacet normal 0 0 1\nouter loop\n{vertices}endloop\nendfacet\nendsolid\n"


def binary_stl(points=TRIANGLE):
    header = bytes(80) + struct.pack("<I", 1)
    normal = (0, 0, 1)
    return header + struct.pack("<12fH", *normal, *flattened(points), 0)


def ply_header(encoding, has_color):
    lines = ["ply", f"format {encoding} 1.0", "element vertex 3"]
    lines += [f"property float {axis}" for axis in "xyz"]
    if has_color:
        lines += [f"property uchar {channel}" for channel in ("red", "green", "blue")]
    lines += ["element face 1", "property list uchar int vertex_indices", "end_header"]
    return "\n".join(lines) + "\n"


def text_ply(points=TRIANGLE, color=(), corners=(0, 1, 2)):
    vertices = "".join(spaced([*point, *color]) + "\n" for point in points)
    return ply_header("ascii", bool(color)) + vertices + f"3 {spaced(corners)}\n"


def binary_ply(byte_order="little"):
    prefix = "<" if byte_order == "little" else ">"
    header = ply_header(f"binary_{byte_order}_endian", has_color=False)
    return header.encode() + struct.pack(prefix + "9fB3i", *flattened(TRIANGLE), 3, 0, 1, 2)


COLLADA = """<?xml version="1.0"?>
<COLLADA version="1.4.1">
<asset><unit meter="{metres_per_unit}"/><up_axis>{up}_UP</up_axis></asset>
<library_effects><effect id="effect"><profile_COMMON><technique sid="common">
  <lambert><diffuse><color>{diffuse} 1</color></diffuse></lambert>
</technique></profile_COMMON></effect></library_effects>
<library_materials>
  <material id="paint" name="paint"><instance_effect url="#effect"/></material>
</library_materials>
<library_geometries><geometry id="shape"><mesh>
  <source id="points">
    <float_array id="numbers" count="9">{points}</float_array>
    <technique_common><accessor source="#numbers" count="3" stride="3">
      <param name="X" type="float"/><param name="Y" type="float"/><param name="Z" type="float"/>
    </accessor></technique_common>
  </source>
  <vertices id="corners"><input semantic="POSITION" source="#points"/></vertices>
  <triangles count="1" material="slot">
    <input semantic="VERTEX" source="#corners" offset="0"/><p>{corners}</p>
  </triangles>
</mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="all"><node id="part">
  <instance_geometry url="#shape"><bind_material><technique_common>
    <instance_material symbol="slot" target="#paint"/>
  </technique_common></bind_material></instance_geometry>
  {inside_node}
</node></visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#all"/></scene>
</COLLADA>"""


def collada(points=TRIANGLE, metres_per_unit=1, up="Y", diffuse=(1, 1, 1), corners="0 1 2",
            inside_node=""):
    return COLLADA.format(points=spaced(flattened(points)), metres_per_unit=metres_per_unit, up=up,
                          diffuse=spaced(diffuse), corners=corners, inside_node=inside_node)


def collada_with_camera(position, horizontal_degrees, aspect):
    """It is called "eye", and looks along -Z."""
    lens = ('<library_cameras><camera id="lens" name="lens">'
            "<optics><technique_common><perspective>"
            f"<xfov>{horizontal_degrees}</xfov><aspect_ratio>{aspect}</aspect_ratio>"
            "<znear>0.1</znear><zfar>100</zfar>"
            "</perspective></technique_common></optics></camera></library_cameras>")
    node = (f'<node id="eye" name="eye"><translate>{spaced(position)}</translate>'
            '<instance_camera url="#lens"/></node>')
    return collada(inside_node=node).replace("<library_effects>", lens + "<library_effects>")


def collada_source(name, kind, values, part, stride=1):
    array = "Name_array" if kind == "name" else "float_array"
    return (f'<source id="{name}"><{array} id="{name}-list" count="{len(values)}">{spaced(values)}'
            f'</{array}><technique_common><accessor source="#{name}-list" stride="{stride}" '
            f'count="{len(values) // stride}"><param name="{part}" type="{kind}"/></accessor>'
            "</technique_common></source>")


def collada_with_clip(points, target, end_value, inside_node):
    """The clip "act" takes the target from 0 to `end_value` in two seconds."""
    libraries = ('<library_animations><animation id="act" name="act">'
                 + collada_source("times", "float", [0, 2], "TIME")
                 + collada_source("values", "float", [0, end_value], "X")
                 + '<sampler id="keys"><input semantic="INPUT" source="#times"/>'
                 '<input semantic="OUTPUT" source="#values"/></sampler>'
                 f'<channel source="#keys" target="{target}"/></animation></library_animations>')
    text = collada(points, inside_node=inside_node)
    return text.replace("<library_visual_scenes>", libraries + "<library_visual_scenes>")


def collada_with_skin(points, slide, has_bind_shape=True):
    """A joint rests at x = 1, holds the second corner, and slides along X."""
    identity = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
    tip_from_mesh = [1, 0, 0, -1, *identity[4:]]
    bind_shape = f"<bind_shape_matrix>{spaced(identity)}</bind_shape_matrix>"
    joints = '<input semantic="JOINT" source="#joints"'
    skin = (f'<skin source="#shape">{bind_shape if has_bind_shape else ""}'
            + collada_source("joints", "name", ["base", "tip"], "JOINT")
            + collada_source("binds", "float4x4", identity + tip_from_mesh, "TRANSFORM", stride=16)
            + collada_source("weights", "float", [1], "WEIGHT")
            + f'<joints>{joints}/><input semantic="INV_BIND_MATRIX" source="#binds"/></joints>'
            f'<vertex_weights count="3">{joints} offset="0"/>'
            '<input semantic="WEIGHT" source="#weights" offset="1"/>'
            "<vcount>1 1 1</vcount><v>0 0 1 0 0 0</v></vertex_weights></skin>")
    nodes = ('<node id="base" sid="base" type="JOINT"><node id="tip" sid="tip" type="JOINT">'
             '<translate>1 0 0</translate><translate sid="slide">0 0 0</translate></node></node>')
    text = collada_with_clip(points, "tip/slide.X", slide, nodes)
    library = f'<library_controllers><controller id="rig">{skin}</controller></library_controllers>'
    text = text.replace("<library_animations>", library + "<library_animations>")
    text = text.replace("instance_geometry", "instance_controller")
    return text.replace('controller url="#shape"', 'controller url="#rig"')


def collada_with_morph_clip(points):
    """It has no morph targets for the clip to move."""
    place = '<matrix sid="place">1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1</matrix>'
    return collada_with_clip(points, "part-morph-weights(0)", 1, place)


IN_CENTIMETRES = scaled(TRIANGLE, 100)

# File names, and contents that all mean the same triangle.
EVERY_FORMAT = {
    "plain.obj": obj(),
    "text.stl": text_stl(),
    "binary.stl": binary_stl(),
    "text.ply": text_ply(),
    "little.ply": binary_ply("little"),
    "big.ply": binary_ply("big"),
    "plain.dae": collada(),
    "centimetres.dae": collada(IN_CENTIMETRES, metres_per_unit=0.01),
    "z-up.dae": collada(with_z_up(TRIANGLE), up="Z"),
    "text.fbx": fbx.as_text(fbx.triangle(IN_CENTIMETRES)),
    "binary.fbx": fbx.as_binary(fbx.triangle(IN_CENTIMETRES)),
    "metres.fbx": fbx.as_text(fbx.triangle(TRIANGLE, centimetres_per_unit=100)),
    "z-up.fbx": fbx.as_text(fbx.triangle(with_z_up(IN_CENTIMETRES), up="Z")),
    "inline.gltf": gltf.triangle(TRIANGLE).as_text(),
    "version-1.gltf": gltf.version_1_triangle(TRIANGLE),
    "plain.glb": gltf.triangle(TRIANGLE).as_glb(),
}
