"""glTF's extensions for materials, lights and variants. test_layers.py has their formulas."""
import math

import numpy

from support import gltf, gltf_samples, optics
from support.colors import GREEN, RED, WHITE, linear
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import HEAD_ON_SUN, dark_room, wall


class ExtensionCase(DrawingCase):
    def scene_with(self, model, lights=(), **entity):
        self.write(model.as_text(), "m.gltf")
        return dark_room([{"mesh": {"file": "m.gltf"}, **entity}], lights)


class Materials(ExtensionCase):
    TEXEL = numpy.array([51, 102, 153, 204])
    SLANTING_SUN = {"type": "directional", "direction": [0.4, -0.3, 1]}

    def test_each_value_is_that_of_the_scenes_key(self):
        keys = {"shading": "pbr", "diffuse": 1, "metallic": 0.5, "roughness": 0.4, "ior": 1.7,
                "specular_weight": 0.6, "specular_tint": [0.1, 0.2, 3], "transmission": 0.8,
                "thickness": 2 / 4, "attenuation_distance": 4,  # The wall is scaled by 4.
                "attenuation_color": [0.25, 0.49, 0.81], "clearcoat": 0.9,
                "clearcoat_roughness": 0.3, "sheen": [0.3, 0.5, 0.7], "sheen_roughness": 0.4,
                "iridescence": 0.7, "iridescence_ior": 1.9, "iridescence_thickness": [200, 700],
                "anisotropy": 0.5, "anisotropy_rotation": math.degrees(1)}
        scene = wall(keys, [self.SLANTING_SUN])
        expected = self.probe(scene)
        model = gltf_samples.layered()
        model.document["materials"][0]["pbrMetallicRoughness"] = {"metallicFactor": 0.5,
                                                                  "roughnessFactor": 0.4}
        found = self.probe(self.scene_with(model, [self.SLANTING_SUN]))
        self.assert_near(found["linear"], expected["linear"])
        self.assert_near(found["layers"]["attenuation"], [0.5, 0.7, 0.9])
        for key, value in expected["layers"].items():
            with self.subTest(key):
                self.assert_near(found["layers"][key], value)

    def test_each_texture_multiplies_its_own_value(self):
        self.write_image(self.TEXEL)
        red, green, blue, alpha = self.TEXEL / 255
        color = linear(self.TEXEL[:3])
        plain = self.probe(self.scene_with(gltf_samples.layered()))["layers"]
        rows = (("transmission", "transmission", "transmission", red),
                ("volume", "thickness", "thickness", green),
                ("clearcoat", "clearcoat", "clearcoat", red),
                ("clearcoat", "clearcoatRoughness", "clearcoat_roughness", green),
                ("sheen", "sheenColor", "sheen", color),
                ("sheen", "sheenRoughness", "sheen_roughness", alpha),
                ("specular", "specular", "specular_weight", alpha),
                ("specular", "specularColor", "specular_tint", color),
                ("iridescence", "iridescence", "iridescence", red),
                ("iridescence", "iridescenceThickness", "iridescence_thickness",
                 (200 + 500 * green) / 700),
                ("anisotropy", "anisotropy", "anisotropy", blue))
        for extension, texture, key, factor in rows:
            with self.subTest(texture):
                model = gltf_samples.layered()
                model.add_texture("t.png")
                extensions = model.document["materials"][0]["extensions"]
                extensions[f"KHR_materials_{extension}"][f"{texture}Texture"] = {"index": 0}
                layers = self.probe(self.scene_with(model))["layers"]
                self.assert_near(numpy.divide(layers[key], plain[key]), factor, 0.003)

    def test_a_texture_does_not_change_the_extensions_default_of_0(self):
        self.write_image(WHITE)
        model = gltf.square({"extensions": {"KHR_materials_clearcoat": {
            "clearcoatTexture": {"index": 0}}}})
        model.add_texture("t.png")
        self.assertEqual(self.probe(self.scene_with(model))["layers"]["clearcoat"], 0)

    def assert_specular_glossiness(self, model, diffuse, f0, glossiness):
        light, = self.probe(self.scene_with(model, [HEAD_ON_SUN]))["lights"]
        normal = numpy.array([0, 0, 1])
        lobe = optics.microfacets(normal, normal, (1 - glossiness) ** 2) * math.pi
        self.assert_near(light["diffuse"], numpy.multiply(diffuse, 1 - max(f0)), 0.003)
        self.assert_near(numpy.divide(light["specular"], lobe), f0, 0.005)

    def test_specular_glossiness_gives_the_reflectance_and_the_roughness(self):
        model = gltf.square({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
            "diffuseFactor": [0.8, 0.4, 0.2, 1], "specularFactor": [0.1, 0.3, 0.5],
            "glossinessFactor": 0.4}}})
        self.assert_specular_glossiness(model, [0.8, 0.4, 0.2], [0.1, 0.3, 0.5], 0.4)

    def test_its_texture_has_the_glossiness_in_alpha(self):
        self.write_image(self.TEXEL)
        model = gltf.square({"extensions": {"KHR_materials_pbrSpecularGlossiness": {
            "specularGlossinessTexture": {"index": 0}, "glossinessFactor": 0.5}}})
        model.add_texture("t.png")
        self.assert_specular_glossiness(model, 1, linear(self.TEXEL[:3]), 0.5 * 0.8)

    def test_a_webp_texture_goes_before_its_fallback(self):
        self.write_image(RED)
        self.write_image(GREEN, "t.webp")
        model = gltf.square(gltf.textured())
        model.add_texture("t.png")
        model.document["textures"][0]["extensions"] = {"EXT_texture_webp": {
            "source": model.add("images", {"uri": "t.webp"})}}
        self.assert_color(self.render(self.scene_with(model))[CENTER], GREEN)


class Lights(ExtensionCase):
    """A white matte surface shows its illuminance over pi."""

    LAMP = {"type": "point", "intensity": 6}

    def shown(self, light, at=CENTER, **entity):
        model = gltf_samples.lit(light, translation=[0, 0, 2])
        scene = self.scene_with(model, **{"model_lights": True, **entity})
        return self.probe(scene, at=at)["linear"]

    def test_they_are_off_unless_the_entity_asks(self):
        self.assert_near(self.shown(self.LAMP, model_lights=False), 0)

    def test_a_directional_light_is_in_lux(self):
        sun = {"type": "directional", "intensity": 2, "color": [1, 0.5, 0]}
        self.assert_near(self.shown(sun), numpy.array([2, 1, 0]) / math.pi)

    def test_a_point_light_is_in_candela(self):
        self.assert_near(self.shown(self.LAMP), 6 / 2 ** 2 / math.pi)

    def test_a_range_fades_it_by_the_fourth_power(self):
        self.assert_near(self.shown({**self.LAMP, "range": 3}),
                         6 / 2 ** 2 / math.pi * (1 - (2 / 3) ** 4))

    def test_a_spot_fades_between_its_two_angles(self):
        spot = {**self.LAMP, "type": "spot", "spot": {"innerConeAngle": 0.2, "outerConeAngle": 0.7}}
        x = 16 * 4 / 65  # The middle of a pixel.
        cosine = 2 / math.hypot(2, x)
        cone = ((cosine - math.cos(0.7)) / (math.cos(0.2) - math.cos(0.7))) ** 2
        self.assert_near(self.shown(spot, at=pixel_at(x, 0)),
                         6 / (2 ** 2 + x ** 2) * cosine * cone / math.pi, 0.001)

    def test_fit_keeps_the_model_lit_as_it_was(self):
        self.assert_near(self.shown({**self.LAMP, "range": 3}, mesh={"file": "m.gltf", "fit": 1}),
                         self.shown({**self.LAMP, "range": 3}))

    def test_so_does_the_entitys_scale(self):
        self.assert_near(self.shown({**self.LAMP, "range": 3}, scale=3),
                         self.shown({**self.LAMP, "range": 3}))

    def test_a_limit_dims_only_lights_that_pass_it(self):
        sun = {"type": "directional", "intensity": 2 * math.pi}
        self.assert_near(self.shown(sun, model_light_limit=0.5), 0.5)
        self.assert_near(self.shown(sun, model_light_limit=5), 2)

    def test_a_light_goes_with_its_part(self):
        self.assert_near(self.shown(self.LAMP, parts={"lamp": {"position": [0, 0, 1]}}),
                         6 / math.pi)
        self.assert_near(self.shown(self.LAMP, parts={"lamp": {"visible": False}}), 0)

    def test_each_copy_of_the_entity_has_its_own(self):
        scene = self.scene_with(gltf_samples.lit(), model_lights=True,
                                grid={"count": [2, 1, 1], "spacing": 6})
        lights = [(light["name"], light["position"]) for light in self.dump(scene)["lights"]]
        self.assertEqual(lights, [("lamp[0]", [-3, 0, 0]), ("lamp[1]", [3, 0, 0])])

    def test_a_scene_that_only_they_light_is_not_called_dark(self):
        self.assert_accepted(self.scene_with(gltf_samples.lit(), model_lights=True))

    def test_those_past_the_limit_are_warned_of(self):
        scene = self.scene_with(gltf_samples.lit(), model_lights=True, grid={"count": [5000, 1, 1]})
        self.assert_warned(scene, "limit of 4,096 lights")

    def test_asking_a_model_that_has_none_is_warned_of(self):
        self.assert_warned(self.scene_with(gltf.square({}), model_lights=True), "has no lights")

    def test_a_model_opened_alone_has_them_on(self):
        self.write(gltf_samples.lit().as_text(), "m.gltf")
        lights = self.call_json("dump", "m.gltf")["lights"]
        self.assertIn("lamp", [light["name"] for light in lights])


class Variants(ExtensionCase):
    def color(self, **entity):
        return self.render(self.scene_with(gltf_samples.with_variants(), **entity))[CENTER]

    def test_a_variant_changes_the_material(self):
        self.assert_color([self.color(), self.color(variant="red")], [WHITE, RED])

    def test_a_mesh_that_a_variant_does_not_mention_keeps_its_own(self):
        self.assert_color(self.color(variant="plain"), WHITE)

    def test_a_variants_material_can_be_changed_by_its_name(self):
        self.assert_color(self.color(variant="red", materials={"lacquer": {"diffuse": "#0f0"}}),
                          GREEN)

    def test_two_entities_may_wear_different_ones(self):
        scene = self.scene_with(gltf_samples.with_variants(), position=[-2, 0, 0], variant="plain")
        scene["entities"].append({**scene["entities"][0], "position": [2, 0, 0], "variant": "red"})
        picture = self.render(scene)
        self.assert_color([picture[pixel_at(-1, 0)], picture[pixel_at(1, 0)]], [WHITE, RED])

    def test_dump_lists_them(self):
        model, = self.dump(self.scene_with(gltf_samples.with_variants()))["models"]
        self.assertEqual(model["variants"], ["plain", "red"])

    def test_one_that_the_model_lacks_is_an_error(self):
        self.assert_refused(self.scene_with(gltf_samples.with_variants(), variant="rde"),
                            'no variant "rde"', '"red"?')
