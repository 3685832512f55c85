"""The bytecode keeps to rules of Direct3D's functional specification that vkd3d lets pass."""
import re

from support.case import Case
from support.folders import BUILD
from support.scenes import SHADED_CUBE, surface_shader


def buffers_indexed_by_a_register(assembly):
    """An operand is cbID[SLOT][ROW], and a row that is not a number names a register."""
    return set(re.findall(r"\bcb(\d+)\[\d+\]\[[a-z]", assembly))


def buffers_declared_so(assembly):
    return set(re.findall(r"dcl_constantBuffer cb(\d+)\S+ dynamicIndexed", assembly))


class BytecodeCase(Case):
    def disassemble(self, folder):
        return self.run_tool(BUILD / "disassemble", *folder.glob("*.dxbc")).split("\f")[:-1]

    def assert_indexing_is_declared(self, shaders):
        self.assertTrue(any(map(buffers_indexed_by_a_register, shaders)))
        for assembly in shaders:
            self.assertEqual(buffers_declared_so(assembly), buffers_indexed_by_a_register(assembly))

    def assert_position_is_not_in_perspective(self, shaders):
        modes = re.findall(r"dcl_input_ps_siv (.*) v\d+\S*, position", "".join(shaders))
        self.assertEqual(set(modes), {"linear noperspective"})


class Shipped(BytecodeCase):
    def setUp(self):
        super().setUp()
        self.shaders = self.disassemble(BUILD / "data/shader-cache")

    def test_just_the_buffers_that_a_register_indexes_are_declared_so(self):
        self.assert_indexing_is_declared(self.shaders)

    def test_the_position_is_not_interpolated_in_perspective(self):
        self.assert_position_is_not_in_perspective(self.shaders)


class OfAUser(BytecodeCase):
    def compile(self, scene, source):
        cache = self.use_empty_shader_cache()
        self.write(source, "m.hlsl")
        self.assert_accepted(scene)
        return self.disassemble(cache)

    def test_params_that_a_register_indexes_are_declared_so(self):
        source = surface_shader("s.emissive = ramp[(uint)(i.uv.x * 3.9)];",
                                "cbuffer Params { float3 ramp[4]; };")
        shaders = self.compile(SHADED_CUBE, source)
        self.assert_indexing_is_declared(shaders)
        self.assertIn("dynamicIndexed, space=0", "".join(shaders))

    def test_the_position_is_not_interpolated_in_perspective(self):
        lamps = {"type": "point", "grid": {"count": [17, 1, 1]}}  # So many are listed by pixel.
        with_lamps = {**SHADED_CUBE, "lights": [lamps]}
        self.assert_position_is_not_in_perspective(self.compile(with_lamps, surface_shader("")))
