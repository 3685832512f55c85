"""Files that the importer or the shader compiler crashes on, or never finishes."""

SURFACE = "void surface(SurfaceInput i, inout Surface s) { s.emissive = %s; }\n"
GROWING_MACRO = "static float glow = 0.1;\n#define glow (glow * 2)\n" + SURFACE % "glow"
ENDLESS_MACRO = "// The larger.\n#define max(a, b) max((a), (b))\n" + SURFACE % "max(0.1, 0.2)"
SHADED = {"entities": [{"mesh": "cube", "material": {"shader": "m.hlsl"}}]}


def collada(corners="0 1 2", inside_node=""):
    axes = "".join(f'<param name="{axis}" type="float"/>' for axis in "XYZ")
    return ('<?xml version="1.0"?><COLLADA version="1.4.1"><library_geometries><geometry id="shape"><mesh>'
            '<source id="points"><float_array id="numbers" count="9">0 0 0 2 0 0 0 2 0</float_array><technique_common>'
            f'<accessor source="#numbers" count="3" stride="3">{axes}</accessor></technique_common></source>'
            '<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices><triangles count="1">'
            f'<input semantic="VERTEX" source="#corners" offset="0"/><p>{corners}</p></triangles></mesh></geometry>'
            '</library_geometries><library_visual_scenes><visual_scene id="all"><node id="top">'
            f'<instance_geometry url="#shape"/>{inside_node}</node></visual_scene></library_visual_scenes>'
            '<scene><instance_visual_scene url="#all"/></scene></COLLADA>')


SELF_HOLDING = collada(inside_node='<instance_node url="#top"/>')
