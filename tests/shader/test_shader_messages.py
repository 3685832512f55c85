"""What a user is told of their shader, and where; with no GPU."""
import shutil

from support.harness import ROOT, Case

SHADED = {"entities": [{"mesh": "cube", "material": {"shader": "m.hlsl"}}]}
HEAD = "void surface(SurfaceInput i, inout Surface s)\n{\n"


class ShaderCase(Case):
    def messages(self, source, *options, status=0):
        self.write(source, "m.hlsl")
        self.write(SHADED)
        return self.call("check", "s.json", *options, status=status).stderr


class Errors(ShaderCase):
    def test_an_error_that_is_found_after_parsing_is_at_the_users_line(self):
        for source, line in ((HEAD + "float3 v = smoothstep(0, 1, acos(i.uv.x));\nv[(int)i.uv.y] = 1;\ns.diffuse = v; }", 4),
                             ("float f(float x) {\nreturn f(x); }\n" + HEAD + "s.diffuse = f(1); }", 2),
                             ("float f(float x);\n" + HEAD + "s.diffuse = f(1); }", 4),
                             (HEAD + "/* Two\nlines. */\n#if 0\n\n#endif\nfloat a[2];\na[3] = 1;\ns.diffuse = a[0]; }", 9)):
            with self.subTest(source):
                self.assertRegex(self.messages(source, status=1), rf"\Am\.hlsl:{line}:\d+: error")

    def test_an_error_that_the_users_file_causes_in_ours_is_in_the_users_file(self):
        for source, line in (("\nvoid surface(SurfaceInput i, inout Surface s, float k) {}", 2),
                             ("\n\nvoid surface(SurfaceInput i, inout Surface s);", 3),
                             (HEAD + "}\nfloat", 4)):
            with self.subTest(source):
                self.assertRegex(self.messages(source, status=1), rf"\Am\.hlsl:{line}:\d+: error")

    def test_an_error_in_a_copy_of_the_built_in_shaders_stays_in_that_copy(self):
        shutil.copytree(ROOT / "shaders", self.folder / "mine")
        lighting = self.folder / "mine/lighting.hlsli"
        lighting.write_text(lighting.read_text().replace("max(NoL, 0)", "max(oops, 0)"))
        self.assertRegex(self.messages(HEAD + "}", "--shaders", "mine", status=1), r"\Amine/lighting\.hlsli:\d+:\d+: error")


class Warnings(ShaderCase):
    def test_the_compilers_warning_is_reported_from_the_cache_too(self):
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        for run in ("compiled", "cached"):
            with self.subTest(run):
                said = self.messages(HEAD + "s.diffuse = float4(1, 0, 0, 1);\n}")
                self.assertRegex(said, r"\Am\.hlsl:3:\d+: warning: Implicit truncation")
                self.assertEqual(said.count("warning"), 1)

    def test_a_sampler_state_that_has_no_effect_is_named(self):
        said = self.messages("SamplerState sharp {\n  Filter = MIN_MAG_MIP_POINT;\n  AddressU = Clamp; };\n" + HEAD + "}")
        self.assertIn("m.hlsl:2:3: warning: Filter = MIN_MAG_MIP_POINT has no effect", said)
        self.assertIn("m.hlsl:3:3: warning: AddressU = Clamp has no effect", said)

    def test_a_sampler_state_that_is_what_happens_anyway_is_not(self):
        source = ("SamplerState soft { Filter = MIN_MAG_MIP_LINEAR; AddressU = Wrap; };\nSamplerState plain;\n"
                  "float f(SamplerState given) { float k = 1; return k; }\n")
        self.assertEqual(self.messages(source + HEAD + "}"), "")

    def test_a_sampler_state_is_judged_as_the_preprocessor_leaves_it(self):
        unused = "#if 0\nSamplerState sharp { Filter = MIN_MAG_MIP_POINT; };\n#endif\n"
        used = "#define EDGE AddressV = Clamp\nSamplerState\nclamped {\nEDGE; };\n"
        said = self.messages(unused + used + HEAD + "}")
        self.assertRegex(said, r"\Am\.hlsl:7:1: warning: AddressV = Clamp has no effect")
        self.assertEqual(said.count("warning"), 1)


class Includes(ShaderCase):
    def test_guarded_headers_that_all_include_each_other_compile(self):
        for opening in ("#ifndef H{0}\n#define H{0}\n", "// A header.\n#if !defined(H{0})\n#define H{0}\n"):
            with self.subTest(opening):
                for number in range(30):
                    earlier = "".join(f'#include "{other}.h"\n' for other in range(number))
                    self.write(opening.format(number) + earlier + f"float f{number}() {{ return 1; }}\n#endif\n", f"{number}.h")
                self.assertEqual(self.messages('#include "29.h"\n' + HEAD + "s.diffuse = f0() + f29(); }"), "")

    def test_a_header_first_included_under_a_false_condition_still_counts(self):
        for header in ("#ifndef H\n#define H\n%s\n#endif\n", "#pragma once\n%s\n"):
            for condition in "01":
                with self.subTest(header=header, condition=condition):
                    self.write(header % "float f() { return 1; }", "f.h")
                    source = f'#if {condition}\n#include "f.h"\n#endif\n#include "f.h"\n'
                    self.assertEqual(self.messages(source + HEAD + "s.diffuse = f(); }"), "")

    def test_a_header_whose_guard_is_undefined_is_read_again(self):
        self.write("#ifndef H\n#define H\nfloat NAME() { return 1; }\n#endif\n", "f.h")
        source = '#define NAME a\n#include "f.h"\n#undef NAME\n#undef H\n#define NAME b\n#include "f.h"\n'
        self.assertEqual(self.messages(source + HEAD + "s.diffuse = a() + b(); }"), "")

    def test_a_header_that_is_linked_into_two_folders_includes_from_each(self):
        self.write('#include "own.h"\n', "shared.h")
        for name in "ab":
            (self.folder / name).mkdir()
            (self.folder / name / "shared.h").symlink_to("../shared.h")
            self.write(f"static const float {name} = 1;\n", f"{name}/own.h")
        self.assertEqual(self.messages('#include "a/shared.h"\n#include "b/shared.h"\n' + HEAD + "s.diffuse = a * b; }"), "")

    def test_includes_that_fan_out_are_refused_at_the_limit(self):
        for number in range(30):
            self.write(f'#include "{number + 1}.h"\n' * 2, f"{number}.h")
        self.write("", "30.h")
        self.assertRegex(self.messages('#include "0.h"\n' + HEAD + "}", status=1), r"\A\d+\.h:\d:10: error: .*limit of 10,000")
