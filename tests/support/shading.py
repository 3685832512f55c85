"""For tests of what a user is told of their shader, m.hlsl. They need no GPU."""
from support.case import BAD_INPUT, Case
from support.scenes import SHADED_CUBE

OPENING = "void surface(SurfaceInput i, inout Surface s)\n{\n"  # Two lines.


class ShaderCase(Case):
    def warnings(self, source, *options):
        self.write(source, "m.hlsl")
        return self.check(SHADED_CUBE, *options)

    def errors(self, source, *options):
        self.write(source, "m.hlsl")
        return self.check(SHADED_CUBE, *options, status=BAD_INPUT)

    def assert_compiles(self, source):
        self.assertEqual(self.warnings(source), "")
