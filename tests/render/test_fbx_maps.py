"""The maps of an FBX material. Collada's go through the same code."""
from support import fbx
from support.drawing import DrawingCase
from support.scenes import dark_room

OVER_THE_CENTER = [(-1, -1, 0), (3, -1, 0), (-1, 3, 0)]
SCENE = dark_room([{"mesh": {"file": "m.fbx"}}], ambient=1)


class Maps(DrawingCase):
    def write_model(self, property_name, texel):
        self.write_image(texel)
        plain = fbx.triangle(OVER_THE_CENTER, centimetres_per_unit=100)
        self.write(fbx.as_text(fbx.with_texture(plain, "t.png", property_name)), "m.fbx")

    def test_a_transparency_map_multiplies_opacity(self):
        self.write_model("TransparentColor", (153, 153, 153))
        self.assert_near(self.probe(SCENE)["opacity"], 153 / 255, 0.01)

    def test_a_bump_map_that_holds_normals_bends_the_normal(self):
        self.write_model("Bump", (204, 128, 230))
        self.assert_near(self.probe(SCENE)["normal"], [0.6, 0, -0.8], 0.01)

    def test_a_map_that_is_not_shown_is_named_in_a_warning(self):
        self.write_model("ReflectionColor", (255, 255, 255))
        self.assert_warned(SCENE, 'the texture t.png of the material "paint" is not shown')
