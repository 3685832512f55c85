"""The compiler never finishes on a macro that names itself. It is stopped, and the macro named."""
from support.bad_inputs import ENDLESS_MACRO, GROWING_MACRO
from support.scenes import surface_shader
from support.shading import ShaderCase

LIMIT_SECONDS = 5
LIMIT_SCALE = 0.25


class Runaways(ShaderCase):
    def errors_at_a_low_limit(self, source):
        self.env["DIORAMA_LIMIT_SCALE"] = str(LIMIT_SCALE)
        return self.errors(source)

    def test_a_macro_that_grows_for_ever_is_stopped_and_named(self):
        self.assertRegex(self.errors_at_a_low_limit(GROWING_MACRO),
                         "(?s)m.hlsl:2:9: error: the shader compiler.*its limit of"
                         '.*the macro "glow" leads back to itself')

    def test_a_macro_that_never_ends_is_stopped_at_the_time_limit(self):
        self.assertIn("m.hlsl:2:9: error: the shader compiler did not finish within its limit of "
                      f"{LIMIT_SECONDS * LIMIT_SCALE} seconds",
                      self.errors_at_a_low_limit(ENDLESS_MACRO))

    def test_macros_that_name_each_other_are_found_too(self):
        macros = "#define K 2\n#define a(x) b(x + K)\n#define b(x) a(x + K)\n"
        self.assertRegex(self.errors_at_a_low_limit(surface_shader("s.emissive = a(1);", macros)),
                         '(?s)m.hlsl:2:9: error.*the macro "a"')

    def test_a_macro_that_names_itself_and_is_not_used_still_compiles(self):
        self.assert_compiles(surface_shader("s.emissive = 1;", "#define glow (glow * 2)\n"))
