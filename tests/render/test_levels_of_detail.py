"""A simpler mesh is drawn only where it moves an outline by less than `render.lod_error`."""
import math

import numpy

from support.colors import BLUE, RED
from support.drawing import CENTER, DrawingCase
from support.scenes import FRONT, dark_room, surface_shader, unlit

SIDE = 256
MOST_ERROR_PIXELS = 0.5
COPIES_A_SIDE = 41  # Only a large batch has levels. An odd count puts a copy at the origin.
SLICES, STACKS = 48, 24


def sphere_obj():
    """Of radius 1."""
    lines = []
    for stack in range(STACKS + 1):
        down = math.pi * stack / STACKS
        for around in numpy.linspace(0, 2 * math.pi, SLICES, endpoint=False):
            point = (math.sin(down) * math.cos(around), math.cos(down),
                     math.sin(down) * math.sin(around))
            lines.append("v %.6f %.6f %.6f" % point)
    for stack in range(STACKS):
        for piece in range(SLICES):
            left = stack * SLICES + piece + 1
            right = stack * SLICES + (piece + 1) % SLICES + 1
            lines.append(f"f {left} {right} {right + SLICES} {left + SLICES}")
    return "\n".join(lines) + "\n"


class LevelsOfDetail(DrawingCase):
    def outline_errors(self, mesh, radius, *options):
        """How far inside its sphere each uncovered pixel lies. A unit is one pixel here."""
        spacing = 2 * radius + 1.37  # Each copy falls on the pixels in its own way.
        spheres = {"mesh": mesh, "scale": radius, "material": unlit(),
                   "grid": {"count": [COPIES_A_SIDE, COPIES_A_SIDE, 1], "spacing": spacing}}
        scene = {**dark_room([spheres]), "camera": {**FRONT, "height": SIDE}, "render": {"msaa": 1}}
        uncovered = self.render(scene, *options, size=(SIDE, SIDE))[..., 0] == 0
        points = numpy.argwhere(uncovered) + 0.5 - SIDE / 2
        cells = numpy.clip(numpy.round(points / spacing), -(COPIES_A_SIDE // 2), COPIES_A_SIDE // 2)
        return radius - numpy.linalg.norm(points - cells * spacing, axis=1)

    def meshes(self):
        self.write(sphere_obj(), "m.obj")
        return {"shape": {"shape": "sphere", "radius": 1}, "model": {"file": "m.obj"}}

    @staticmethod
    def full_meshs_error(radius):
        """How far a chord falls inside its arc, both around and down."""
        return 2 * radius * (1 - math.cos(math.pi / SLICES))

    def test_no_outline_moves_by_half_a_pixel(self):
        for kind, mesh in self.meshes().items():
            for radius in (1.8, 3.5, 7, 14, 28, 56):
                with self.subTest(kind=kind, radius=radius):
                    self.assertLess(self.outline_errors(mesh, radius).max(),
                                    self.full_meshs_error(radius) + MOST_ERROR_PIXELS)

    def test_small_copies_are_simpler_unless_lod_is_off(self):
        radius = 3.5
        snapping = 1 / 256  # The rasteriser's grid.
        limit = self.full_meshs_error(radius) + snapping
        for kind, mesh in self.meshes().items():
            with self.subTest(kind):
                self.assertGreater(self.outline_errors(mesh, radius).max(), 2 * limit)
                self.assertLess(self.outline_errors(mesh, radius, "--set=render.lod=false").max(),
                                limit)

    def test_lod_error_sets_how_far_an_outline_may_move(self):
        radius = 28
        for kind, mesh in self.meshes().items():
            for allowed, least in ((0.05, 0), (3, MOST_ERROR_PIXELS)):
                with self.subTest(kind=kind, allowed=allowed):
                    errors = self.outline_errors(mesh, radius, f"--set=render.lod_error={allowed}")
                    self.assertLess(errors.max(), self.full_meshs_error(radius) + allowed)
                    self.assertGreater(errors.max(), least)

    def triangles_each(self, mesh, pixels_across, *options):
        side = 16  # Of the picture.
        spheres = {"mesh": mesh, "material": unlit(), "scale": pixels_across / 2,
                   "grid": {"count": [20, 20, 1], "spacing": 0.01}}
        report = self.bench({**dark_room([spheres]), "camera": {**FRONT, "height": side}},
                            "--set=render.culling=false", *options)
        return report["triangles"] / report["drawn"]

    def test_a_model_of_one_pixel_is_a_handful_of_triangles(self):
        self.assertLessEqual(self.triangles_each(self.meshes()["model"], 1), 8)

    def test_with_no_error_allowed_every_triangle_is_drawn(self):
        mesh = self.meshes()["model"]
        self.assertEqual(self.triangles_each(mesh, 1, "--set=render.lod_error=0"),
                         self.triangles_each(mesh, 1, "--set=render.lod=false"))


class PaintedSheets(DrawingCase):
    """A flat sheet has the same shape at every level, so only its look can keep its triangles."""
    SQUARES = 32
    PIXELS = 64

    def sheet(self, **members_at):
        """Each member is a function of a vertex's place, from 0 to 1."""
        places = [(column / self.SQUARES, row / self.SQUARES)
                  for row in range(self.SQUARES + 1) for column in range(self.SQUARES + 1)]
        up = self.SQUARES + 1
        corners = [row * up + column for row in range(self.SQUARES)
                   for column in range(self.SQUARES)]
        return {"positions": [[x - 0.5, y - 0.5, 0] for x, y in places],
                "indices": [at + step for at in corners for step in (0, up, up + 1, 0, up + 1, 1)],
                **{key: [value(x, y) for x, y in places] for key, value in members_at.items()}}

    def scene(self, mesh, material):
        """The middle copy fills the picture."""
        copies = {"mesh": mesh, "material": material, "scale": 4,
                  "grid": {"count": [17, 17, 1], "spacing": 9}}
        return {**dark_room([copies]), "render": {"msaa": 1}}

    def assert_edges_stay(self, scene):
        size = (self.PIXELS, self.PIXELS)
        simpler = self.render(scene, size=size)[..., 0] > 188  # Half of the light.
        full = self.render(scene, "--set=render.lod=false", size=size)[..., 0] > 188
        edge_count = (full[:, 1:] != full[:, :-1]).sum()
        self.assertGreater(edge_count, self.PIXELS)
        self.assertLess((simpler != full).sum(), MOST_ERROR_PIXELS * edge_count)

    def colored(self):
        spot = self.sheet(colors=lambda x, y: float(math.hypot(x - 0.5, y - 0.5) < 0.35))
        return self.scene(spot, unlit())

    def warped(self, texels):
        self.write_image([texels * 2])
        return self.scene(self.sheet(uvs=lambda x, y: [x + 0.06 * math.sin(12 * x), y]),
                          unlit(diffuse_map="t.png", filter="point"))

    def test_a_colored_mesh_has_levels(self):
        self.assertLess(self.bench(self.colored())["triangles"], self.SQUARES ** 2)

    def test_its_colors_stay_where_they_are(self):
        self.assert_edges_stay(self.colored())

    def test_a_texture_stays_where_it_is(self):
        self.assert_edges_stay(self.warped([RED, BLUE]))

    def test_a_texture_that_a_shader_makes_stays_where_it_is(self):
        self.write(surface_shader("s.diffuse = frac(2 * i.uv.x) < 0.5 ? 1 : 0;"), "m.hlsl")
        scene = self.warped([RED])
        scene["entities"][0]["material"] = unlit(shader="m.hlsl")
        self.assert_edges_stay(scene)

    def test_the_view_of_coordinates_shows_them_where_they_are(self):
        scene = self.warped([RED])
        scene["entities"][0]["material"] = {}
        scene["render"]["view"] = "uv"
        size = (self.PIXELS, self.PIXELS)
        inside = slice(2, -2)
        simpler = self.render(scene, size=size)[inside, inside]
        full = self.render(scene, "--set=render.lod=false", size=size)[inside, inside]
        levels_in_a_pixel = 255 / self.PIXELS * (1 + 0.06 * 12)  # Where the warp is steepest.
        self.assert_color(simpler, full, within=MOST_ERROR_PIXELS * levels_in_a_pixel + 1)

    def test_what_ignores_depth_keeps_its_order(self):
        scene = self.scene(self.sheet(), unlit([0, 0, 1], depth_test=False))
        scene["entities"].append({"mesh": "quad", "material": unlit([1, 0, 0], depth_test=False)})
        self.assert_color(self.render(scene)[CENTER], RED)

    def test_the_levels_follow_an_edit_of_the_texture(self):
        scene = self.warped([RED, BLUE])
        self.write_image([RED], "plain.png")
        scene["entities"][0]["name"] = "sheets"
        self.write(scene)
        for first in ("plain.png", "t.png"):
            self.call("sweep", "s.json", "--size", "64x64", "-o", f"after-{first}", "--vary",
                      f"entities.sheets.material.diffuse_map={first},t.png")
        self.assert_color(self.picture("after-plain.png")[:, -64:],
                          self.picture("after-t.png")[:, -64:], 0)

    def test_a_shadow_takes_no_notice_of_colors(self):
        scene = self.colored()
        scene["lights"] = [{"type": "spot", "position": [0, 0, -5], "direction": [0, 0, 1],
                            "outer_angle": 30, "shadows": True}]
        scene["entities"][0].update(spin=[0, 0, 1], material={})
        self.assertLess(self.bench(scene)["shadow_triangles"], self.SQUARES ** 2)
