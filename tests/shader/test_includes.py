"""A shader's `#include`s, which Diorama resolves before the compiler sees them."""
from support.scenes import surface_shader
from support.shading import ShaderCase


def including(*names):
    return "".join(f'#include "{name}"\n' for name in names)


class Includes(ShaderCase):
    def test_guarded_headers_that_all_include_each_other_compile(self):
        names = [f"{number}.h" for number in range(30)]
        for test in ("#ifndef H%d\n", "// A header.\n#if !defined(H%d)\n"):
            with self.subTest(test):
                for number, name in enumerate(names):
                    guard = test % number + f"#define H{number}\n"
                    function = f"float f{number}() {{ return 1; }}\n"
                    self.write(guard + including(*names[:number]) + function + "#endif\n", name)
                self.assert_compiles(surface_shader("s.diffuse = f0() + f29();", including("29.h")))

    def test_a_header_first_included_under_a_false_condition_still_counts(self):
        for header in ("#ifndef H\n#define H\n%s\n#endif\n", "#pragma once\n%s\n"):
            for condition in (0, 1):
                with self.subTest(header=header, condition=condition):
                    self.write(header % "float f() { return 1; }", "f.h")
                    twice = f'#if {condition}\n#include "f.h"\n#endif\n#include "f.h"\n'
                    self.assert_compiles(surface_shader("s.diffuse = f();", twice))

    def test_a_header_whose_guard_is_undefined_is_read_again(self):
        self.write("#ifndef H\n#define H\nfloat NAME() { return 1; }\n#endif\n", "f.h")
        twice = ('#define NAME a\n#include "f.h"\n'
                 '#undef NAME\n#undef H\n'
                 '#define NAME b\n#include "f.h"\n')
        self.assert_compiles(surface_shader("s.diffuse = a() + b();", twice))

    def test_a_header_that_is_linked_into_two_folders_includes_from_each(self):
        self.write(including("own.h"), "shared.h")
        for name in ("a", "b"):
            self.write(f"static const float {name} = 1;\n", f"{name}/own.h")
            (self.folder / name / "shared.h").symlink_to("../shared.h")
        self.assert_compiles(surface_shader("s.diffuse = a * b;",
                                            including("a/shared.h", "b/shared.h")))

    def test_includes_that_fan_out_are_refused_at_the_limit(self):
        for number in range(30):
            self.write(including(f"{number + 1}.h") * 2, f"{number}.h")
        self.write("", "30.h")
        self.assertRegex(self.errors(surface_shader("", including("0.h"))),
                         r"\A\d+\.h:\d:10: error: .*limit of 10,000")

    def test_a_missing_file_is_an_error_only_where_it_is_reached(self):
        self.assertRegex(self.errors(surface_shader("", "\n" + including("gone.h"))),
                         r'\Am\.hlsl:2:.*cannot find the included file "gone.h"')
        self.assert_compiles(surface_shader("", "#if 0\n" + including("gone.h") + "#endif\n"))

    def test_a_header_that_cannot_be_used_is_told_why(self):
        rows = {"f.h ends inside a /* comment": "/* Never closed.",
                "f.h is not UTF-8": "float f;".encode("utf-16"),
                "limit of 4 MiB": "float f;\n" * (1 << 20)}
        for phrase, header in rows.items():
            with self.subTest(phrase):
                self.write(header, "f.h")
                self.assertIn(phrase, self.errors(surface_shader("", including("f.h"))))

    def test_a_chain_of_includes_is_refused_at_the_limit_of_depth(self):
        for depth in range(1001):
            self.write(including(f"{depth + 1}.h"), f"{depth}.h")
        self.assertIn("deeper than the limit of 1,000",
                      self.errors(surface_shader("", including("0.h"))))
