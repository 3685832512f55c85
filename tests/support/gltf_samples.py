"""Small glTF files, one for each feature. Run as a module, it writes them into a folder, where they
are the fuzzer's seeds."""
import math
import struct
import sys
from pathlib import Path

import numpy

from support import gltf

CORNERS = [(0, 0, 0), (1, 0, 0), (0, 1, 0)]
QUARTER_TURN_ABOUT_Z = [0, 0, math.sqrt(0.5), math.sqrt(0.5)]


def sparse():
    """Its second corner is at x = 1.5."""
    model = gltf.triangle(CORNERS)
    model.document["accessors"][0]["sparse"] = {
        "count": 1,
        "indices": {"bufferView": model.add_view(bytes([1])), "componentType": 5121},
        "values": {"bufferView": model.add_view(struct.pack("<3f", 1.5, 0, 0))}}
    return model


def morphed():
    """At a weight of 1, its second corner moves by 1 along X. The mesh's weight is 0.5."""
    model = gltf.triangle(CORNERS)
    model.primitive["targets"] = [{"POSITION": model.add_accessor([(0, 0, 0), (1, 0, 0),
                                                                   (0, 0, 0)])}]
    model.document["meshes"][0]["weights"] = [0.5]
    return model


def skinned():
    """The joint "tip" was bound at x = 1, stands at x = 1.5, and holds the second corner."""
    model = gltf.triangle(CORNERS)
    model.set_attribute("JOINTS_0", [(0, 0, 0, 0), (1, 0, 0, 0), (0, 0, 0, 0)], "u1")
    model.set_attribute("WEIGHTS_0", [(255, 0, 0, 0)] * 3, "u1", normalized=True)
    tip = model.add("nodes", {"name": "tip", "translation": [1.5, 0, 0]})
    base = model.add_node(name="base", children=[tip])
    tip_from_mesh = numpy.identity(4)
    tip_from_mesh[3, 0] = -1  # Each row here is a column of the matrix.
    model.node["skin"] = model.add("skins", {
        "joints": [base, tip],
        "inverseBindMatrices": model.add_accessor([numpy.identity(4), tip_from_mesh])})
    return model


def instanced():
    """Two copies: one moved left, and one at half the size, turned a quarter and moved down."""
    model = gltf.triangle(CORNERS)
    model.node["extensions"] = {"EXT_mesh_gpu_instancing": {"attributes": {
        "TRANSLATION": model.add_accessor([(-1.5, 0, 0), (1, -1, 0)]),
        "ROTATION": model.add_accessor([(0, 0, 0, 1), QUARTER_TURN_ABOUT_Z]),
        "SCALE": model.add_accessor([(1, 1, 1), (0.5, 0.5, 0.5)])}}}
    return model


def animated():
    model = gltf.triangle(CORNERS)
    sampler = {"input": model.add_accessor([0, 2]),
               "output": model.add_accessor([(0, 0, 0), (1, 2, 3)])}
    model.add("animations", {"name": "slide", "samplers": [sampler], "channels": [
        {"sampler": 0, "target": {"node": 0, "path": "translation"}}]})
    return model


def lit(light=None, **node):
    """A white matte square, and a light called "lamp"."""
    matte = {"pbrMetallicRoughness": {"metallicFactor": 0},
             "extensions": {"KHR_materials_specular": {"specularFactor": 0}}}
    model = gltf.square(matte)
    model.document["extensions"] = {"KHR_lights_punctual": {"lights": [light or {"type": "spot"}]}}
    model.add_node(name="lamp", extensions={"KHR_lights_punctual": {"light": 0}}, **node)
    return model


def with_variants():
    """It is white. In the variant "red" it is red, and "plain" does not change it."""
    model = gltf.square(gltf.UNLIT)
    red = model.add("materials", {"name": "lacquer", **gltf.UNLIT,
                                  "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 1]}})
    model.document["extensions"] = {"KHR_materials_variants": {
        "variants": [{"name": "plain"}, {"name": "red"}]}}
    model.primitive["extensions"] = {"KHR_materials_variants": {
        "mappings": [{"material": red, "variants": [1]}]}}
    return model


def layered():
    """Every material extension, each with values that are not its defaults."""
    return gltf.square({"extensions": {
        "KHR_materials_ior": {"ior": 1.7},
        "KHR_materials_specular": {"specularFactor": 0.6, "specularColorFactor": [0.1, 0.2, 3]},
        "KHR_materials_transmission": {"transmissionFactor": 0.8},
        "KHR_materials_volume": {"thicknessFactor": 2, "attenuationDistance": 4,
                                 "attenuationColor": [0.25, 0.49, 0.81]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 0.9, "clearcoatRoughnessFactor": 0.3},
        "KHR_materials_sheen": {"sheenColorFactor": [0.3, 0.5, 0.7], "sheenRoughnessFactor": 0.4},
        "KHR_materials_iridescence": {"iridescenceFactor": 0.7, "iridescenceIor": 1.9,
                                      "iridescenceThicknessMinimum": 200,
                                      "iridescenceThicknessMaximum": 700},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 1}}})


def bumpy():
    """It needs tangents, and has a camera."""
    model = gltf.square({"normalTexture": {"index": 0, "extensions": {
        "KHR_texture_transform": {"texCoord": 1, "scale": [2, 2]}}}}, NORMAL=[(0, 0, 1)] * 4)
    model.add_texture("t.png")
    model.add("cameras", {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}})
    model.add_node(camera=0, matrix=numpy.identity(4).flatten().tolist())
    return model


EVERY_FEATURE = (sparse, morphed, skinned, instanced, animated, lit, with_variants, layered, bumpy)

if __name__ == "__main__":
    for make in EVERY_FEATURE:
        Path(sys.argv[1], make.__name__ + ".gltf").write_text(make().as_text())
        Path(sys.argv[1], make.__name__ + ".glb").write_bytes(make().as_glb())
