"""A model's camera has the angle that its file gives, though each assimp reports it differently."""
import math

from support import fbx, gltf
from support.drawing import DrawingCase
from support.model_files import DEPTH, HEIGHT, IN_CENTIMETRES, TRIANGLE, collada_with_camera, scaled
from support.scenes import dark_room, unlit

# The camera faces the triangle's lowest corner, and has its top three quarters of the way up.
DISTANCE, ASPECT, SHARE = 3, 2, 0.75
POSITION = (0, 0, DEPTH + DISTANCE)
HALF_HEIGHT = HEIGHT / SHARE / DISTANCE
VERTICAL_RADIANS = 2 * math.atan(HALF_HEIGHT)
HORIZONTAL_DEGREES = math.degrees(2 * math.atan(HALF_HEIGHT * ASPECT))
SIDE = 200


class Angles(DrawingCase):
    def assert_angle_is_kept(self, content, name):
        self.write(content, name)
        scene = dark_room([{"mesh": {"file": name}, "material": unlit()}])
        rows, _ = self.render(scene, "--camera", "eye", size=(SIDE, SIDE))[..., 0].nonzero()
        self.assert_near([rows.min(), rows.max()], [SIDE / 2 * (1 - SHARE), SIDE / 2], within=1)

    def test_gltf(self):
        model = gltf.triangle(TRIANGLE)
        model.add("cameras", {"type": "perspective", "perspective": {
            "yfov": VERTICAL_RADIANS, "aspectRatio": ASPECT, "znear": 0.1}})
        model.add_node(name="eye", camera=0, translation=POSITION)
        self.assert_angle_is_kept(model.as_text(), "m.gltf")

    def test_collada(self):
        self.assert_angle_is_kept(collada_with_camera(POSITION, HORIZONTAL_DEGREES, ASPECT),
                                  "m.dae")

    def test_fbx(self):
        position, = scaled([POSITION], 100)
        model = fbx.with_camera(fbx.triangle(IN_CENTIMETRES), position, HORIZONTAL_DEGREES, ASPECT)
        self.assert_angle_is_kept(fbx.as_text(model), "m.fbx")

    def test_an_angle_that_assimp_cannot_read_is_warned_of(self):
        named = collada_with_camera(POSITION, HORIZONTAL_DEGREES, ASPECT)
        self.write(named.replace(' name="lens"', ""), "m.dae")
        self.assert_warned({"entities": [{"mesh": {"file": "m.dae"}}]},
                           'the angle of the camera "eye" in m.dae cannot be read')
