"""A probe explains one pixel: what is there, and what each light gave it."""
from support.colors import srgb
from support.drawing import MIDDLE, SIDE, DrawingCase
from support.scenes import FRONT, MATTE, MATTE_DIFFUSE, surface_shader, wall

DISTANCE = 2
LAMP = {"type": "point", "position": [0, 0, -DISTANCE]}
REASONS = {None: LAMP,
           "disabled": {**LAMP, "enabled": False},
           "out of range": {**LAMP, "range": DISTANCE / 2},
           "outside the cone": {**LAMP, "type": "spot"},
           "behind the surface": {**LAMP, "position": [0, 0, DISTANCE]},
           "in shadow": {**LAMP, "position": [2, 0, -2], "shadows": True}}
SCENE = {"camera": FRONT, "lights": list(REASONS.values()),
         "entities": [{"name": "wall", "mesh": "quad"}, {"mesh": "cube", "position": [1, 0, -1]}]}

# The format's defaults.
AMBIENT_LIGHT, DIFFUSE, SPECULAR = 0.1, 0.8, 0.25


class Probe(DrawingCase):
    def test_the_entity_is_named(self):
        self.assertEqual(self.probe(SCENE)["entity"], "wall")

    def test_a_light_that_gave_nothing_says_why(self):
        self.assertEqual([light["reason"] for light in self.probe(SCENE)["lights"]], list(REASONS))

    def test_the_terms_add_up_to_the_pixel(self):
        probe = self.probe(SCENE)
        terms = AMBIENT_LIGHT * DIFFUSE, DIFFUSE / DISTANCE ** 2, SPECULAR / DISTANCE ** 2
        lamp = probe["lights"][0]
        for actual, expected in zip((probe["ambient"], lamp["diffuse"], lamp["specular"]), terms):
            self.assert_near(actual, expected)
        self.assert_near(probe["linear"], sum(terms))
        self.assert_color(probe["srgb"], srgb(sum(terms)))

    def test_the_text_has_the_entity_and_every_reason(self):
        self.write(SCENE)
        text = self.call("probe", "s.json", MIDDLE, MIDDLE, "--size", f"{SIDE}x{SIDE}").stdout
        for phrase in ("wall", *filter(None, REASONS)):
            self.assertIn(phrase, text)

    def test_a_pixel_of_the_background_has_no_entity(self):
        self.assertIsNone(self.probe(SCENE, at=(0, 0))["entity"])

    def test_an_input_that_only_the_probe_reads_is_bound(self):
        # Phong shading ignores these members, so the picture's own shader drops their inputs.
        rows = {"cbuffer Params { float k = 0.5; };\n": "s.roughness = k;",
                "Texture2D t;\n": "s.metallic = t.Sample(linear_clamp, i.uv).r;"}
        for declaration, statement in rows.items():
            with self.subTest(declaration):
                self.write(surface_shader(statement, declaration), "m.hlsl")
                probe = self.probe(wall({"shader": "m.hlsl"}, [LAMP], AMBIENT_LIGHT))
                self.assertEqual(probe["entity"], "wall")
                self.assert_color(probe["srgb"], srgb(probe["linear"]))

    def test_the_skys_light_is_a_term_of_its_own(self):
        scene = wall(MATTE)
        scene["environment"]["sky"] = {"zenith": 0.4, "horizon": 0.4, "ground": 0.4}
        self.assert_near(self.probe(scene)["sky"], MATTE_DIFFUSE * 0.4, 0.005)
