"""An error in a shader is reported in the file that the user wrote, at its true line."""
import shutil

from support.folders import ROOT
from support.scenes import surface_shader
from support.shading import OPENING, ShaderCase

SOUND = """cbuffer Params { float glow; };
void surface(SurfaceInput i, inout Surface s)
{
  float k = 1; // One.

  s.diffuse = glow * k;
}
"""


class Lines(ShaderCase):
    def assert_errors_at(self, rows):
        for name, (line, source) in rows.items():
            with self.subTest(name):
                self.assertRegex(self.errors(source), rf"\Am\.hlsl:{line}:\d+: error")

    def test_an_unknown_name_is_at_its_column_after_an_include_and_intrinsics(self):
        source = ('\ufeff#include "surface.hlsli"\n' + OPENING +
                  "float a = smoothstep(0, 1, acos(i.uv.x));\ns.diffuse = a * oops;\n}")
        column = len("s.diffuse = a * ") + 1
        self.assertIn(f"m.hlsl:5:{column}: error", self.errors(source))

    def test_an_error_that_is_found_after_parsing(self):
        self.assert_errors_at({
            "a variable index": (4, OPENING + "float3 v = smoothstep(0, 1, acos(i.uv.x));\n"
                                              "v[(int)i.uv.y] = 1;\ns.diffuse = v; }"),
            "recursion": (2, "float f(float x) {\nreturn f(x); }\n" + OPENING +
                             "s.diffuse = f(1); }"),
            "no definition": (4, "float f(float x);\n" + OPENING + "s.diffuse = f(1); }"),
            "after skipped lines": (9, OPENING + "/* Two\nlines. */\n#if 0\n\n#endif\n"
                                                 "float a[2];\na[3] = 1;\ns.diffuse = a[0]; }")})

    def test_an_error_that_the_users_file_causes_in_the_built_in_code(self):
        self.assert_errors_at({
            "another parameter": (2, "\nvoid surface(SurfaceInput i, inout Surface s, float k) {}"),
            "no body": (3, "\n\nvoid surface(SurfaceInput i, inout Surface s);"),
            "a word left over": (4, OPENING + "}\nfloat")})

    def test_an_error_in_a_copy_of_the_built_in_shaders_stays_in_that_copy(self):
        shutil.copytree(ROOT / "shaders", self.folder / "mine")
        lighting = self.read("mine/lighting.hlsli")
        self.write(lighting + "static const float broken = oops;\n", "mine/lighting.hlsli")
        self.assertRegex(self.errors(surface_shader(""), "--shaders", "mine"),
                         r"\Amine/lighting\.hlsli:\d+:\d+: error")


class LearnersMistakes(ShaderCase):
    def test_a_missing_semicolon_is_at_the_end_of_its_statement(self):
        self.assertIn("m.hlsl:4:14: error: a ; seems", self.errors(SOUND.replace("1;", "1")))

    def test_a_missing_brace_is_at_the_end_of_the_file(self):
        self.assertIn("m.hlsl:6:24: error: the file", self.errors(SOUND.replace("k;\n}", "k;")))

    def test_wrong_parameters_are_told_the_right_ones(self):
        right = "SurfaceInput i, inout Surface s"
        for wrong in ("SurfaceInput i, Surface s", "SurfaceInput i, out Surface s",
                      "inout Surface s, SurfaceInput i"):
            with self.subTest(wrong):
                self.assertIn(f"m.hlsl:2:1: error: expected the function void surface({right})",
                              self.errors(SOUND.replace(right, wrong)))

    def test_a_function_of_another_name_is_told_the_right_one(self):
        self.assertIn("m.hlsl: error: expected the function void surface(",
                      self.errors(SOUND.replace("void surface", "void shade")))
