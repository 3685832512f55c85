"""What a glTF file can say, on a square that fills the view. Its texture is red, green, blue and white from the left."""
import json
import struct

import numpy
from PIL import Image

from support.harness import FRONT, Case, srgb

RED, GREEN, BLUE, WHITE = STRIPES = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)]
CLAMP, MIRROR = 33071, 33648
UNLIT = {"extensions": {"KHR_materials_unlit": {}}}


def textured(**texture):
    return {**UNLIT, "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, **texture}}}


def transformed(**transform):
    return textured(extensions={"KHR_texture_transform": transform})


class Gltf(Case):
    def write_model(self, material, sampler=(), indices=(0, 1, 2, 0, 2, 3), **rest):
        Image.fromarray(numpy.array([STRIPES], dtype=numpy.uint8)).save(self.folder / "t.png")
        corners = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
        floats = [n for x, y in corners for n in (2 * x, 2 * y, 0, (1 + x) / 2, (1 - y) / 2, (1 - x) / 2, 0)]
        self.write(struct.pack("<28f6H", *floats, *indices), "m.bin")
        vertex = {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC2"}
        self.write({
            "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "square", "mesh": 0}],
            "extensionsUsed": ["KHR_materials_unlit", "KHR_texture_transform", "KHR_materials_emissive_strength"],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 2}, "indices": 3,
                                        "material": 0}]}],
            "materials": [material], "textures": [{"source": 0, "sampler": 0}], "images": [{"uri": "t.png"}],
            "samplers": [{"magFilter": 9728, "minFilter": 9728, **dict(sampler)}],
            "accessors": [{**vertex, "type": "VEC3", "min": [-2, -2, 0], "max": [2, 2, 0]}, {**vertex, "byteOffset": 12},
                          {**vertex, "byteOffset": 20}, {"bufferView": 1, "componentType": 5123, "count": 6, "type": "SCALAR"}],
            "bufferViews": [{"buffer": 0, "byteLength": 112, "byteStride": 28},
                            {"buffer": 0, "byteOffset": 112, "byteLength": 12}],
            "buffers": [{"uri": "m.bin", "byteLength": 124}], **rest}, "m.gltf")

    def stripes(self, *arguments, **entity):
        scene = {"camera": FRONT, "lights": [], "environment": {"ambient": 0, "background": 0},
                 "entities": [{"mesh": {"file": "m.gltf"}, **entity}]}
        return self.render(scene, *arguments)[32, 8::16]

    def test_uv_sets_transforms_and_samplers(self):
        for material, sampler, expected in (
                (textured(), {}, STRIPES), (textured(texCoord=1), {}, STRIPES[::-1]),
                (transformed(offset=[0.5, 0]), {}, [BLUE, WHITE, RED, GREEN]),
                (transformed(offset=[0.5, 0]), {"wrapS": CLAMP}, [BLUE, WHITE, WHITE, WHITE]),
                (transformed(offset=[0.5, 0]), {"wrapS": MIRROR}, [BLUE, WHITE, WHITE, BLUE]),
                (transformed(scale=[0.5, 1]), {}, [RED, RED, GREEN, GREEN]),
                (transformed(rotation=numpy.pi / 2, offset=[0.125, 0]), {}, [BLUE] * 4)):
            self.write_model(material, sampler)
            self.near(self.stripes(), expected)

    def test_alpha_modes_and_emissive_strength(self):
        half = {**UNLIT, "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}}
        glow = {"emissiveFactor": [0.1] * 3, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 3}}}
        for material, linear in ((half, 1), ({**half, "alphaMode": "BLEND"}, 0.5), (glow, 0.3),
                                 ({**half, "alphaMode": "MASK", "alphaCutoff": 0.4}, 1),
                                 ({**half, "alphaMode": "MASK", "alphaCutoff": 0.6}, 0)):
            self.write_model(material)
            self.near(self.stripes(), srgb(linear))

    def test_sides_mirrored_nodes_and_hidden_parts(self):
        self.write_model(textured(), nodes=[{"name": "square", "mesh": 0, "scale": [-1, 1, 1]}])
        self.near(self.stripes(), STRIPES[::-1])
        self.near(self.stripes(rotation=[0, 180, 0]), 0)
        self.near(self.stripes(parts={"square": {"visible": False}}), 0)
        self.write_model({**textured(), "doubleSided": True})
        self.near(self.stripes(rotation=[0, 180, 0]), STRIPES[::-1])

    def test_a_files_camera_and_shared_meshes(self):
        lens = {"name": "close", "type": "perspective", "perspective": {"yfov": 0.1, "znear": 0.1}}
        nodes = [{"mesh": 0}, {"name": "close", "camera": 0, "translation": [0.5, 0, 3]}, {"mesh": 0, "translation": [9, 0, 0]}]
        self.write_model(textured(), cameras=[lens], nodes=nodes, scenes=[{"nodes": [0, 1, 2]}])
        self.near(self.stripes("--camera", "close"), BLUE)
        report = json.loads(self.call("bench", "m.gltf", "--size", "8x8", "--frames", 1, "--format", "json",
                                      "--set", "render.msaa=1").stdout)
        self.assertEqual(report["drawn"], 2)

    def test_a_truncated_buffer_is_an_error_at_the_line(self):
        self.write_model(UNLIT)
        self.write(b"\0" * 50, "m.bin")
        self.refuses({"entities": [{"mesh": {"file": "m.gltf"}}]}, "s.json:5:", "cannot load m.gltf")
