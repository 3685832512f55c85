"""Each layer of `pbr` against the formula of its Khronos extension. test_glass.py has glass.

Directions are in the surface's frame: X is along u, Y is up the image, and Z is the normal.
"""
import math

import numpy

from support import optics
from support.colors import linear, srgb
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import HEAD_ON_SUN, dark_room, wall

BASE = numpy.array([0.8, 0.4, 0.1])
PLASTIC = {"shading": "pbr", "diffuse": BASE.tolist(), "metallic": 0, "roughness": 0.5}
METAL = {**PLASTIC, "metallic": 1}
ALPHA = PLASTIC["roughness"] ** 2

# The wall's yaw in degrees, and the direction to the sun.
VIEWS = {"head on": (0, [0, 0, 1]),
         "beside the highlight": (30, [-0.3, 0.25, 1]),
         "grazing": (70, [-2.5, 0.2, 1])}


class Lighting:
    """A sun of intensity 1 on a turned wall."""

    def __init__(self, yaw_degrees, to_light):
        self.yaw_degrees = yaw_degrees
        sine, cosine = math.sin(math.radians(yaw_degrees)), math.cos(math.radians(yaw_degrees))
        self.world_from_surface = numpy.array([[cosine, 0, -sine], [0, 1, 0], [-sine, 0, -cosine]])
        self.to_light = optics.unit(to_light)
        self.to_eye = numpy.array([sine, 0, cosine])
        self.half_cosine = self.to_eye @ optics.unit(self.to_eye + self.to_light)
        self.irradiance = math.pi * self.to_light[2]

    def scene(self, material):
        direction = -self.world_from_surface @ self.to_light
        scene = wall(material, [{"type": "directional", "direction": direction.tolist()}])
        scene["entities"][0]["rotation"] = [0, self.yaw_degrees, 0]
        return scene

    def lobe(self, alpha=ALPHA, alpha_along_x=None):
        return optics.microfacets(self.to_light, self.to_eye, alpha, alpha_along_x)

    def plastic(self, fresnel=None):
        """The two terms of the BRDF."""
        if fresnel is None:
            fresnel = optics.schlick(0.04, self.half_cosine)
        return (1 - numpy.max(fresnel)) * BASE / math.pi, fresnel * self.lobe() * numpy.ones(3)


class UnderALight(DrawingCase):
    def assert_brdf(self, material, brdf, within=0.003):
        """`brdf` takes a Lighting, and returns the diffuse and the specular term."""
        for name, view in VIEWS.items():
            with self.subTest(name, material=material):
                lighting = Lighting(*view)
                expected = numpy.array(brdf(lighting)) * lighting.irradiance
                probe = self.probe(lighting.scene(material))
                light, = probe["lights"]
                self.assert_near([light["diffuse"], light["specular"]], expected,
                                 within * max(expected.max(), 1))
                self.assert_color(probe["srgb"], srgb(numpy.array(probe["linear"])))

    def test_ior_sets_the_reflectance(self):
        for ior in (1, 2.4):
            self.assert_brdf({**PLASTIC, "ior": ior}, lambda at: at.plastic(
                optics.schlick(optics.reflectance(ior), at.half_cosine)))

    def test_specular_weight_scales_the_reflection_at_every_angle(self):
        self.assert_brdf({**PLASTIC, "specular_weight": 0.25}, lambda at: at.plastic(
            0.25 * optics.schlick(0.04, at.half_cosine)))

    def test_specular_tint_colors_it_head_on_up_to_a_reflectance_of_1(self):
        tint = numpy.array([0.5, 4, 50])
        self.assert_brdf({**PLASTIC, "specular_tint": tint.tolist()}, lambda at: at.plastic(
            optics.schlick(numpy.minimum(0.04 * tint, 1), at.half_cosine)))

    def test_these_hold_under_a_layer_too(self):
        faint_layer = {"clearcoat": 1e-6, "ior": 2, "specular_weight": 0.5, "specular_tint": 3}
        self.assert_brdf({**PLASTIC, **faint_layer}, lambda at: at.plastic(
            0.5 * optics.schlick(3 * optics.reflectance(2), at.half_cosine)))

    def test_neither_changes_metal(self):
        self.assert_brdf({**METAL, "specular_weight": 0.2, "ior": 2}, lambda at: (
            BASE * 0, optics.schlick(BASE, at.half_cosine) * at.lobe()))

    def test_a_clearcoat_is_a_second_lobe_mixed_in_by_its_fresnel(self):
        def coated(at):
            share = 0.7 * optics.schlick(0.04, at.to_eye[2])
            diffuse, specular = at.plastic()
            return diffuse * (1 - share), specular * (1 - share) + share * at.lobe(0.3 ** 2)

        self.assert_brdf({**PLASTIC, "clearcoat": 0.7, "clearcoat_roughness": 0.3}, coated)

    def test_sheen_adds_the_charlie_lobe(self):
        color = numpy.array([0.2, 0.5, 1])
        black_cloth = {**PLASTIC, "diffuse": 0, "specular_weight": 0, "sheen": color.tolist()}
        for roughness in (0.4, 0.9):
            self.assert_brdf({**black_cloth, "sheen_roughness": roughness}, lambda at: (
                color * 0, color * optics.sheen_brdf(at.to_light, at.to_eye, roughness)))

    def test_sheen_takes_its_albedo_from_the_base(self):
        """A fit stands in for the extension's table."""
        for name, view in VIEWS.items():
            with self.subTest(name):
                at = Lighting(*view)
                cloth = {**PLASTIC, "sheen": [0.1, 0.8, 0], "sheen_roughness": 0.6}
                albedo = max(optics.sheen_albedo(way, 0.6) for way in (at.to_light, at.to_eye))
                light, = self.probe(at.scene(cloth))["lights"]
                left = light["diffuse"] / (at.plastic()[0] * at.irradiance)
                self.assert_near(left, 1 - 0.8 * albedo, 0.03)

    def test_a_thin_film_takes_the_place_of_a_non_metals_fresnel(self):
        film = {"iridescence": 1, "iridescence_ior": 1.8, "iridescence_thickness": [100, 450]}
        self.assert_brdf({**PLASTIC, **film}, lambda at: at.plastic(
            optics.film_fresnel(1.8, 450, numpy.full(3, 0.04), at.to_eye[2])))

    def test_iridescence_mixes_a_thin_film_into_a_metals_fresnel(self):
        def filmed(at):
            film = optics.film_fresnel(1.3, 400, BASE, at.to_eye[2])
            return BASE * 0, (0.6 * film + 0.4 * optics.schlick(BASE, at.half_cosine)) * at.lobe()

        self.assert_brdf({**METAL, "iridescence": 0.6}, filmed)

    def test_a_film_of_no_thickness_is_not_there(self):
        self.assert_brdf({**PLASTIC, "iridescence": 1, "iridescence_thickness": [0, 0]},
                         Lighting.plastic)

    def brushed(self, strength, degrees):
        sine, cosine = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
        into_grain = numpy.array([[cosine, sine, 0], [-sine, cosine, 0], [0, 0, 1]])
        along = ALPHA + (1 - ALPHA) * strength ** 2
        return lambda at: (BASE * 0, optics.schlick(BASE, at.half_cosine) * optics.microfacets(
            into_grain @ at.to_light, into_grain @ at.to_eye, ALPHA, along))

    def test_anisotropy_roughens_along_u(self):
        self.assert_brdf({**METAL, "anisotropy": 0.7}, self.brushed(0.7, 0))

    def test_its_rotation_is_anticlockwise_from_u(self):
        self.assert_brdf({**METAL, "anisotropy": 0.7, "anisotropy_rotation": 40},
                         self.brushed(0.7, 40))

    def test_its_map_gives_a_direction_that_the_rotation_turns_further(self):
        self.write_image([255, 255, 102])  # At 45 degrees, with a strength of 0.4.
        self.assert_brdf({**METAL, "anisotropy_map": "t.png", "anisotropy_rotation": 20},
                         self.brushed(0.4, 45 + 20))


class Clearcoat(DrawingCase):
    SHINY = {**PLASTIC, "diffuse": 0, "specular_weight": 0, "clearcoat": 1,
             "clearcoat_roughness": 0.5}

    def highlight(self, **maps):
        self.write_image([218, 128, 218])  # Leans 45 degrees along u.
        return self.probe(wall({**self.SHINY, **maps}, [HEAD_ON_SUN]))["lights"][0]["specular"]

    def test_it_dims_the_emission_under_it(self):
        probe = self.probe(wall({**self.SHINY, "emissive": 0.5}))
        self.assert_near(probe["emissive"], 0.5 * (1 - 0.04))

    def test_it_ignores_the_bases_normal_map(self):
        self.assert_near(self.highlight(normal_map="t.png"), 0.04 / (4 * ALPHA ** 2))

    def test_it_follows_its_own(self):
        at = Lighting(45, [1, 0, 1])
        expected = optics.schlick(0.04, at.to_eye[2]) * at.lobe() * at.irradiance
        self.assert_near(self.highlight(clearcoat_normal_map="t.png"), expected, expected / 50)


class Maps(DrawingCase):
    TEXEL = numpy.array([51, 102, 153, 204])

    def layers(self, **material):
        self.write_image(self.TEXEL)
        return self.probe(wall({**PLASTIC, **material}))["layers"]

    def test_each_multiplies_its_value_by_the_extensions_channel(self):
        red, green, _, alpha = self.TEXEL / 255
        color = linear(self.TEXEL[:3])
        for key, factor in (("transmission", red), ("clearcoat", red),
                            ("clearcoat_roughness", green), ("sheen", color),
                            ("sheen_roughness", alpha), ("specular_weight", alpha),
                            ("specular_tint", color), ("iridescence", red)):
            with self.subTest(key):
                self.assert_near(self.layers(**{key: 0.5, f"{key}_map": "t.png"})[key],
                                 0.5 * factor, 0.003)

    def test_a_value_that_is_not_given_is_1_under_its_map(self):
        self.assert_near(self.layers(clearcoat_map="t.png")["clearcoat"], 0.2)

    def test_green_chooses_between_the_films_two_thicknesses(self):
        layers = self.layers(iridescence=1, iridescence_thickness=[200, 700],
                             iridescence_thickness_map="t.png")
        self.assert_near(layers["iridescence_thickness"], 200 + 0.4 * 500, 0.1)

    def test_a_material_with_no_layers_has_none_in_a_probe(self):
        self.assertIsNone(self.layers(ior=1.5, clearcoat=0))

    def test_a_probe_has_a_changed_reflectance(self):
        layers = self.layers(ior=2, specular_weight=0.5)
        self.assertEqual([layers["ior"], layers["specular_weight"]], [2, 0.5])

    def test_its_text_has_only_the_layers_that_are_in_use(self):
        self.write(wall({**PLASTIC, "clearcoat": 0.5}))
        text = self.call("probe", "s.json", 4, 4, "--size", "9x9").stdout
        names = [line.split()[0] for line in text.split("\n") if line.startswith("  ")]
        self.assertEqual(names, ["clearcoat", "clearcoat_roughness"])

    def test_a_layer_on_phong_is_warned_of(self):
        self.assert_warned(wall({"clearcoat": 1}, ambient=1), "clearcoat", "pbr")


class UnderTheSky(DrawingCase):
    SKY = 0.5

    def furnace(self, material, **environment):
        scene = dark_room([{"mesh": "sphere", "scale": 3, "material": {**PLASTIC, **material}}])
        even = dict.fromkeys(("zenith", "horizon", "ground"), self.SKY)
        scene["environment"].update({"sky": even, **environment})
        return self.render(scene)

    def test_no_layer_makes_or_loses_light_on_a_white_ball(self):
        for layer in ({"ior": 2.4}, {"specular_weight": 0.3}, {"clearcoat": 1},
                      {"sheen": 1, "sheen_roughness": 0.5}, {"transmission": 1},
                      {"anisotropy": 1, "metallic": 1}):
            with self.subTest(layer):
                self.assert_color(self.furnace({"diffuse": 1, **layer}), srgb(self.SKY), within=2)

    def test_a_black_ball_shows_each_layers_reflectance_head_on(self):
        black = {"diffuse": 0, "roughness": 0, "specular_weight": 0}
        normal = numpy.array([0, 0, 1])
        rows = (({"clearcoat": 1}, 0.04),
                ({"specular_weight": 1, "ior": 3}, optics.reflectance(3)),
                ({"sheen": 1, "sheen_roughness": 1}, optics.sheen_albedo(normal, 1)),
                ({"specular_weight": 1, "iridescence": 1, "iridescence_ior": 2},
                 optics.film_fresnel(2, 400, numpy.full(3, 0.04), 1)))
        for layer, share in rows:
            with self.subTest(layer):
                light = linear(self.furnace({**black, **layer})[CENTER])
                self.assert_near(light / self.SKY, share, 0.025)

    def test_anisotropy_smears_the_sky_along_the_grain(self):
        """The grain runs from pole to pole, so the upper half comes to reflect the horizon."""
        mirror = {"diffuse": 1, "metallic": 1, "roughness": 0, "anisotropy_rotation": 90}
        sky = {"zenith": 1, "horizon": 0, "ground": 0}
        upper = pixel_at(0, 1)
        self.assert_color(self.furnace(mirror, sky=sky)[upper], 255, within=2)
        self.assert_color(self.furnace({**mirror, "anisotropy": 1}, sky=sky)[upper], 0, within=25)
