"""What traced surfaces do with light: none makes any, and all look as in the fixed frame."""
import math

import numpy

from support.colors import srgb
from support.keys import ramp
from support.optics import schlick
from support.scenes import HEAD_ON_SUN, MATTE, dark_room, surface_shader, unlit, wall
from support.tracing import CLEAR_GLASS, WHITE_MATTE, TracingCase, card, even_sky, traced

WHITE_PBR = {"shading": "pbr", "diffuse": 1}
SOLID_GLASS = {**CLEAR_GLASS, "thickness": 1}
NO_REFLECTION = {"specular_weight": 0}
LAMPS = [{"type": "point", "position": [2, 2, -4], "intensity": 12, "color": [1, 0.8, 0.6]},
         {"type": "spot", "position": [-2, 0, -5], "target": [0, 0, 0], "intensity": 9, "range": 9}]
CELL = 4  # Pixels across each of nine swatches.


def swatches(materials, tilt=0):
    """Cards in one plane, which so do not see each other, in three rows."""
    height = 4 / 3
    width = height / math.cos(math.radians(tilt))
    cards = [{"mesh": "quad", "material": material, "scale": [width, height, 1],
              "position": [(index % 3 - 1) * width, (1 - index // 3) * height, 0]}
             for index, material in enumerate(materials)]
    return dark_room([{"rotation": [0, tilt, 0], "children": cards}])


class Furnace(TracingCase):
    def albedos(self, materials, tilt):
        scene = {**swatches(materials, tilt), "environment": even_sky(1)}
        picture = self.trace(scene, side=3 * CELL, samples=128)
        return picture.reshape(3, CELL, 3, CELL, 3).mean(axis=(1, 3)).reshape(9, 3)[:len(materials)]

    def test_white_stays_white_at_any_roughness_and_angle(self):
        materials = [{**WHITE_PBR, "roughness": roughness, "metallic": metallic}
                     for roughness in (0, 0.4, 1) for metallic in (0, 0.5, 1)]
        materials[1] = WHITE_MATTE
        for tilt in (0, 60, 85):
            with self.subTest(tilt):
                self.assert_near(self.albedos(materials, tilt), 1, 0.02)

    def test_no_layer_gains_light(self):
        layers = [{"clearcoat": 1}, {"clearcoat": 1, "clearcoat_roughness": 0.5, "metallic": 1},
                  {"sheen": 1, "sheen_roughness": 0.1}, {"sheen": 1, "sheen_roughness": 0.8},
                  {"iridescence": 1}, {"anisotropy": 1, "metallic": 1, "roughness": 0.2},
                  {"transmission": 1, "roughness": 0.5}, {"transmission": 0.5, "ior": 2.5},
                  {"ior": 3, "specular_tint": [1, 0.5, 0], "clearcoat": 0.01}]
        for tilt in (0, 60, 85):
            with self.subTest(tilt):
                albedos = self.albedos([{**WHITE_PBR, **layer} for layer in layers], tilt)
                self.assertLess(albedos.max(), 1.02, albedos)
                self.assertGreater(albedos.max(axis=1).min(), 0.75, albedos)

    def test_clear_glass_vanishes(self):
        things = [{"mesh": "sphere", "scale": 1.9, "position": [-1, 1, 0], "material": SOLID_GLASS},
                  {"mesh": "cube", "rotation": [30, 40, 0], "position": [1, 1, 0],
                   "material": SOLID_GLASS},
                  {"mesh": "torus", "scale": 1.9, "rotation": [60, 0, 0], "position": [1, -1, 0],
                   "material": {**SOLID_GLASS, "ior": 2.4}},
                  {"mesh": "sphere", "scale": 1.9, "position": [-1, -1, 0],
                   "material": CLEAR_GLASS}]
        scene = {**dark_room(things), "environment": even_sky(1)}
        picture = self.trace(scene, side=8, samples=1024)
        self.assert_near(picture, 1, 0.02)


class AsInTheFixedFrame(TracingCase):
    def assert_lit_alike(self, materials):
        scene = {**swatches(materials), "lights": LAMPS}
        fixed = self.render_light(scene, size=(24, 24))
        self.assertGreater(fixed.std(), 0.05)
        numpy.testing.assert_allclose(self.trace(scene, side=24, bounces=0), fixed, 0.02, 0.003)

    def test_each_shading_under_point_lights(self):
        self.assert_lit_alike([
            {"diffuse": "#c84", "specular": 0.5, "shininess": 8},
            {"shading": "blinn", "specular": 1},
            unlit([0.2, 0.5, 0.1]), {"diffuse": 0.2, "emissive": "#048"},
            {"shading": "pbr", "diffuse": "#48c", "roughness": 0.5},
            {"shading": "pbr", "diffuse": "#fc8", "metallic": 1, "roughness": 0.6},
            {"shading": "pbr", "ior": 2.5, "roughness": 0.6},
            {"shading": "pbr", "specular_weight": 0.3, "specular_tint": "#f00", "roughness": 0.6}])

    def test_each_layer_under_point_lights(self):
        base = {"shading": "pbr", "diffuse": "#a64", "roughness": 0.6}
        self.assert_lit_alike([{**base, **layer} for layer in (
            {"clearcoat": 1, "clearcoat_roughness": 0.5}, {"sheen": "#88f", "sheen_roughness": 0.6},
            {"iridescence": 1, "metallic": 1}, {"anisotropy": 0.9, "metallic": 1},
            {"anisotropy": 0.9, "anisotropy_rotation": 60, "metallic": 1},
            {"clearcoat": 1, "clearcoat_roughness": 0.6, "emissive": 0.5})])

    def test_maps(self):
        self.write_image([[[255, 0, 0], [0, 255, 0]], [[0, 0, 255], [255, 255, 255]]])
        self.write_image([190, 90, 230], "n.png")
        maps = {"diffuse_map": "t.png", "normal_map": "n.png", "filter": "point", "uv_scale": 2}
        for scale in ([4, 4, 1], [-4, 4, 1]):
            with self.subTest(scale):
                self.assert_matches_fixed_frame(dark_room([card(0, maps, scale=scale)], LAMPS))

    def test_tints_and_the_colors_of_vertices(self):
        corners = {"positions": [[-3, -2, 0], [0, 4, 0], [3, -2, 0]],
                   "colors": ["#f00", "#0f0", "#00f"]}
        self.assert_matches_fixed_frame(dark_room([{"mesh": corners, "tint": "#fc8"}], LAMPS))

    def test_a_keyed_material_at_its_time(self):
        scene = wall({**MATTE, "diffuse": ramp([1, 0, 0], [0, 0, 1])}, LAMPS)
        self.assert_matches_fixed_frame(scene, "--time", "0.5")

    def test_many_materials_that_share_a_family(self):
        tiles = [card(0, unlit([x / 8, y / 8, 0.5]), scale=0.5,
                      position=[x / 2 - 1.75, y / 2 - 1.75, 0])
                 for x in range(8) for y in range(8)]
        self.assert_matches_fixed_frame(dark_room([*tiles, card(1, unlit(1))]))

    def test_fog_and_glass_in_it(self):
        scene = wall(MATTE, LAMPS)
        scene["environment"]["fog"] = {"color": "#48c", "end": 20}
        pink_glass = {**CLEAR_GLASS, **NO_REFLECTION, "diffuse": [1, 0.5, 1]}
        scene["entities"].append(card(-6, pink_glass, scale=2))
        self.assert_matches_fixed_frame(scene)


def shaded_by(material, **members):
    """A white wall in the sun, with the camera between it and a sheet."""
    scene = wall(WHITE_MATTE, [HEAD_ON_SUN])
    scene["camera"] = {**scene["camera"], "position": [0, 0, -0.5], "near": 0.1}
    scene["entities"].append(card(-2, material, **members))
    return scene


class Holes(TracingCase):
    def setUp(self):
        super().setUp()
        self.write_image([[[255, 0, 0, 255], [255, 0, 0, 0]]])
        self.left_half = {"diffuse_map": "t.png", "filter": "point", "alpha_mode": "mask"}

    def test_the_camera_sees_through_a_cut_out(self):
        cards = [card(0, unlit(**self.left_half)), card(1, unlit([0, 1, 0]))]
        self.assert_matches_fixed_frame(dark_room(cards))

    def test_so_does_the_light(self):
        picture = self.trace(shaded_by(self.left_half), bounces=0)
        self.assert_near(picture[:, :8], 0)
        self.assert_near(picture[:, 8:], 1, 0.01)

    def test_blended_sheets_each_take_their_share(self):
        stack = {"grid": {"count": [1, 1, 6], "spacing": 0.1}}
        veil = unlit(0, opacity=0.25)
        self.assert_within_share(self.trace(shaded_by(veil, **stack), bounces=0).mean(), 0.75 ** 6)
        seen_through = dark_room([card(0, veil, **stack), card(2, unlit(1))])
        self.assert_within_share(self.trace(seen_through, samples=128).mean(), 0.75 ** 6)

    def test_a_decal_in_a_walls_own_plane_shows_and_hides_nothing_by_its_holes(self):
        decal = {"rotation": [20, 30, 0], "children": [card(0, unlit([0, 1, 0]), scale=9),
                                                       card(0, unlit(**self.left_half), scale=3)]}
        picture = self.trace(dark_room([decal]))
        self.assert_near(picture[6:10, 4:6], [1, 0, 0], 0.01)
        self.assert_near(picture[6:10, 10:12], [0, 1, 0], 0.01)


class Glass(TracingCase):
    def test_a_slab_shifts_what_is_behind_it_by_snells_law(self):
        tilt, thickness = math.radians(45), 2
        slab = {"mesh": "cube", "scale": [12, 12, thickness], "rotation": [0, 45, 0],
                "material": {**SOLID_GLASS, **NO_REFLECTION}}
        scene = dark_room([slab, card(6, unlit(1), scale=[4, 9, 1], position=[2, 0, 6])])
        inside = math.asin(math.sin(tilt) / 1.5)
        shift = thickness * math.sin(tilt - inside) / math.cos(inside)
        self.assert_near(self.trace(scene).mean() * 4, 2 + shift, 0.02)

    def test_it_absorbs_by_the_way_that_the_light_takes_in_it(self):
        tinted = {**SOLID_GLASS, **NO_REFLECTION, "attenuation_color": [0.5, 0.8, 1],
                  "attenuation_distance": 1}
        block = {"mesh": "cube", "scale": [9, 9, 2], "material": tinted}
        expected = [0.25, 0.64, 1]
        self.assert_within_share(self.trace(dark_room([block, card(3, unlit(1))])), expected)
        under_a_slab = shaded_by(tinted, mesh="cube", scale=[9, 9, 2])
        self.assert_within_share(self.trace(under_a_slab, bounces=0), expected)

    def test_a_pane_passes_the_sun_and_the_sky_but_for_what_it_reflects(self):
        scene = shaded_by({**CLEAR_GLASS, "diffuse": [1, 0.5, 1]}, scale=1000)
        scene["environment"] = even_sky(1)
        probe = self.trace_pixel(scene, bounces=0)
        self.assert_within_share(probe["lights"][0]["direct"], [0.96, 0.48, 0.96])
        cosines = (numpy.arange(1000) + 0.5) / 1000
        passed = ((1 - schlick(0.04, cosines)) * 2 * cosines).mean()
        self.assert_within_share(probe["sky"], [passed, passed / 2, passed])

    def test_frosting_blurs_what_is_behind(self):
        frosted = {**CLEAR_GLASS, **NO_REFLECTION, "roughness": 0.5}
        right_half = card(2, unlit(1), scale=[40, 40, 1], position=[20, 0, 2])
        scene = dark_room([card(0, frosted), right_half])
        columns = self.trace(scene, samples=64).mean(axis=(0, 2))
        self.assertTrue(0.1 < columns[5] < 0.4 and 0.6 < columns[10] < 0.9, columns)

    def test_it_leaves_a_transparent_picture_clear(self):
        solid = card(0, unlit(1), scale=1, position=[1.5, 1.5, 0])
        scene = dark_room([card(0, CLEAR_GLASS, scale=2), solid])
        self.draw(traced(scene, transparent=True, samples=256), size=(8, 8))
        alphas = [self.alpha()[at] for at in ((7, 0), (4, 4), (0, 7))]
        self.assert_color(alphas, [0, 0.04 * 255, 255], 3)


class Shaders(TracingCase):
    def test_a_material_shader_has_its_params_textures_and_inputs(self):
        self.write_image([[[255, 0, 0], [0, 255, 255]]])
        self.write(surface_shader(
            "s.diffuse = image.Sample(linear_clamp, i.uv).rgb * gain"
            " + 0.1 * i.position.y + 0.2 - 0.1 * i.to_eye.z"
            " + 0.1 * i.time + fwidth(i.uv.x) * 0.01;",
            "cbuffer Params { float gain; }; Texture2D image;"), "m.hlsl")
        scene = wall(unlit(shader="m.hlsl", params={"gain": 0.5, "image": "t.png"}))
        scene["camera"] = {**scene["camera"], "position": [500, 0, -10], "target": [500, 0, 0]}
        scene["entities"][0]["position"] = [500, 0, 0]
        self.assert_matches_fixed_frame(scene, "--time", "1")

    def test_what_it_discards_casts_no_shadow(self):
        for statement in ("if (i.uv.x > 0.5) discard;", "clip(0.5 - i.uv.x);"):
            with self.subTest(statement):
                self.write(surface_shader(statement), "m.hlsl")
                picture = self.trace(shaded_by({"shader": "m.hlsl"}), bounces=0)
                self.assert_near(picture[8, [3, 12], 0], [0, 1], 0.01)

    def test_one_that_needs_a_pixels_slopes_is_left_out_with_a_warning(self):
        self.write(surface_shader("s.diffuse = abs(ddx(i.position));"), "m.hlsl")
        warnings = self.draw(traced(wall(unlit(0.5, shader="m.hlsl"))), size=(8, 8))
        self.assertRegex(warnings, r"s.json:\d+:\d+: warning: .*traced without its shader")
        self.assert_color(self.picture(), srgb(0.5))

    def test_a_nan_spoils_no_other_pixel(self):
        self.write(surface_shader("s.diffuse = sqrt(sign(i.position.x)) / 2;"), "m.hlsl")
        warnings = self.draw(traced(wall(unlit(shader="m.hlsl")), denoise=True), size=(16, 16))
        self.assertIn("gives NaN", warnings)
        self.assert_color(self.picture()[:, 9:], srgb(0.5))
