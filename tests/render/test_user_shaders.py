"""What a user's shaders draw. The folder shader/ has what they are told of their mistakes."""
import re

from support.colors import BLACK, MAGENTA, WHITE, srgb
from support.drawing import CENTER, DrawingCase, pixel_at
from support.folders import ROOT
from support.scenes import dark_room, post_shader, surface_shader, unlit, wall

GLOWING = """\ufeff#include "surface.hlsli"
cbuffer Params { float gain = 0.5; float3 glow; };
Texture2D map;
void surface(SurfaceInput i, inout Surface s)
{
    s.diffuse = glow * gain * map.Sample(linear_repeat, i.uv).rgb;
}
"""

# The built-in code has each of these names too.
SAME_NAMES = """#define largest 2
static const float PI = 3;
struct GpuLight { float x; };
Texture2D diffuse_map;
cbuffer Params { float material; };
float3 unit(float3 v) { return v / largest; }
float place(uint2 a) { return 0; }
void deform(DeformInput i, inout Vertex v) { v.position /= PI; }
void surface(SurfaceInput i, inout Surface s)
{
    s.diffuse = unit(PI * material * diffuse_map.Sample(linear_clamp, i.uv).rgb);
}
"""


def built_in_names():
    """The macros, structs, functions and globals of the built-in shaders that are not public."""
    public = {"surface.hlsli", "samplers.hlsli"}
    declaration = r"^(?:#define|struct|(?:static |const |groupshared )*[A-Za-z]\w*(?:<.*>)?) (\w+)"
    names = set()
    for path in (ROOT / "shaders").rglob("*.h*"):
        if path.name not in public:
            names.update(re.findall(declaration, path.read_text(), re.MULTILINE))
    return sorted(name for name in names if not name.endswith("_main"))


class UserShaders(DrawingCase):
    def glowing_wall(self, source):
        """Yellow, at the default gain, through a magenta texture: half red."""
        self.write_image(MAGENTA)
        self.write(source, "m.hlsl")
        return wall(unlit(shader="m.hlsl", params={"glow": [1, 1, 0], "map": "t.png"}))

    def test_a_surface_gets_its_params_their_defaults_and_its_textures(self):
        self.assert_color(self.render(self.glowing_wall(GLOWING))[CENTER], srgb([0.5, 0, 0]))

    def test_one_file_may_hold_a_post_shader_too(self):
        scene = self.glowing_wall(GLOWING + post_shader("color = color.bgr;"))
        picture = self.render(scene, "--set=render.post_shader=m.hlsl")
        self.assert_color(picture[CENTER], srgb([0, 0, 0.5]))

    def test_a_param_may_be_an_array_or_a_whole_number(self):
        declarations = "cbuffer Params { float2 pairs[2]; int count; };\n"
        self.write(surface_shader("s.diffuse = float3(pairs[0].y, pairs[1].x, count / 10.0);",
                                  declarations), "m.hlsl")
        scene = wall(unlit(shader="m.hlsl", params={"pairs": [[0, 0.2], [0.4, 0]], "count": 6}))
        self.assert_color(self.render(scene)[CENTER], srgb([0.2, 0.4, 0.6]))

    def test_a_texture_is_srgb_unless_its_name_ends_in_data(self):
        level = 128
        self.write_image([level] * 3)
        for name, expected in (("map", level), ("map_data", srgb(level / 255))):
            with self.subTest(name):
                self.write(surface_shader(f"s.diffuse = {name}.Sample(linear_clamp, i.uv).rgb;",
                                          f"Texture2D {name};\n"), "m.hlsl")
                scene = wall(unlit(shader="m.hlsl", params={name: "t.png"}))
                self.assert_color(self.render(scene)[CENTER], expected)

    def test_a_shaders_names_do_not_clash_with_the_built_in_ones(self):
        self.write_image(WHITE)
        self.write(SAME_NAMES, "m.hlsl")
        picture = self.render(wall(unlit(shader="m.hlsl", deform_shader="m.hlsl",
                                         params={"material": 0.2, "diffuse_map": "t.png"})))
        self.assert_color(picture[CENTER], srgb(3 * 0.2 / 2))
        self.assert_color(picture[pixel_at(1, 0)], BLACK)  # The wall has shrunk to a third.

    def test_a_shader_may_use_every_built_in_name_for_something_of_its_own(self):
        names = built_in_names()
        self.assertLess({"view", "MAP_COUNT", "GpuLight", "unit"}, set(names))
        declarations = "".join(f"static const float {name} = 1;\n" for name in names)
        half = f"({' + '.join(names)}) / {2 * len(names)}"
        self.write(surface_shader(f"s.diffuse = {half};", declarations) + post_shader("") +
                   "void deform(DeformInput i, inout Vertex v) {}\n", "m.hlsl")
        scene = wall(unlit(shader="m.hlsl", deform_shader="m.hlsl"))
        probe = self.probe(scene, "--set=render.post_shader=m.hlsl")
        self.assert_color(probe["srgb"], srgb(0.5))


class Deforming(DrawingCase):
    def test_a_vertex_may_leave_the_meshs_bounds(self):
        self.write("void deform(DeformInput i, inout Vertex v) { v.position.x += 1.4; }", "d.hlsl")
        scene = dark_room([{"mesh": "quad", "material": unlit(deform_shader="d.hlsl")}])
        self.assert_extent(self.render(scene)[..., 0] > 0, 0.9, -0.5, 1.9, 0.5)
