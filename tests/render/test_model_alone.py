"""A model that is opened alone: a frame that it fills, and a studio to reflect."""
import numpy

from support import gltf, model_files
from support.colors import DEFAULT_BACKGROUND, linear
from support.drawing import DrawingCase
from support.scenes import dark_room, unlit

SIZE = (200, 120)


def shares_spanned(is_drawn):
    """Across and down: how much of the picture it spans, and how far its middle is off."""
    rows, columns = numpy.nonzero(is_drawn)
    low = numpy.array([columns.min(), rows.min()]) / SIZE
    high = numpy.array([columns.max() + 1, rows.max() + 1]) / SIZE
    return high - low, (low + high) / 2 - 0.5


class Fill(DrawingCase):
    def test_the_scene_spans_that_share_of_the_picture_in_its_tighter_direction(self):
        for projection in ("perspective", "orthographic"):
            for scale, axis in (([9, 1, 1], 0), ([1, 5, 1], 1)):
                with self.subTest(projection, scale=scale):
                    scene = dark_room([{"mesh": "sphere", "scale": scale, "material": unlit()}])
                    scene["camera"] = {"fill": 0.7, "projection": projection}
                    spans, offsets = shares_spanned(self.render(scene, size=SIZE)[..., 0] > 0)
                    self.assert_near([spans[axis], offsets[axis]], [0.7, 0], 0.02)

    def test_what_is_not_framed_does_not_move_the_camera(self):
        ball = {"mesh": "sphere", "material": unlit()}
        slab = {"mesh": "sphere", "scale": [50, 1, 50], "position": [0, -2, 0],
                "material": unlit(0)}
        sliding = {"keys": [[0, [0, -2, 0]], [1, [90, -2, 0]]]}
        floors = {"still": {**slab, "framed": False},
                  "a child": {"framed": False, "children": [slab]},
                  "keyed": {**slab, "framed": False, "position": sliding},
                  "of the ball's batch": {**ball, "framed": False, "position": [0, 0, -50]}}
        for camera in ({}, {"fill": 0.7}):
            alone = self.render({**dark_room([ball]), "camera": camera}, size=SIZE)
            for name, floor in floors.items():
                with self.subTest(name, camera=camera):
                    scene = {**dark_room([ball, floor]), "camera": camera}
                    self.assert_color(self.render(scene, size=SIZE), alone)

    def test_a_model_alone_fills_its_frame(self):
        self.write(model_files.obj(), "m.obj")
        self.call("render", "m.obj", "-o", "o.png", "--size", "%dx%d" % SIZE)
        spans, _ = shares_spanned((self.picture() != DEFAULT_BACKGROUND).any(axis=2))
        self.assert_near(spans.max(), 0.88, 0.03)


class SoftBoxes(DrawingCase):
    BLACK_STUDIO = {"zenith": 0, "horizon": 0, "ground": 0, "soft_boxes": 5}
    TO_THE_KEY = [-0.4, 0.6, -0.7]

    def sky_toward(self, direction, fov=5, side=9):
        camera = {"position": [0, 0, 0], "target": direction, "fov": fov}
        return self.render_light({"camera": camera, "environment": {"sky": self.BLACK_STUDIO}},
                                 size=(side, side))

    def test_they_have_the_brightness_that_is_given_and_the_rest_is_the_gradient(self):
        self.assert_near(self.sky_toward(self.TO_THE_KEY), 5, 0.05)
        self.assert_near(self.sky_toward([0, -1, 1]), 0)

    def test_they_light_each_roughness_as_the_same_sky_from_files_would(self):
        faces = {"+x": ([1, 0, 0], [0, 1, 0]), "-x": ([-1, 0, 0], [0, 1, 0]),
                 "+y": ([0, 1, 0], [0, 0, -1]), "-y": ([0, -1, 0], [0, 0, 1]),
                 "+z": ([0, 0, 1], [0, 1, 0]), "-z": ([0, 0, -1], [0, 1, 0])}
        for name, (target, up) in faces.items():
            camera = {"position": [0, 0, 0], "target": target, "up": up, "fov": 90}
            self.draw({"camera": camera, "environment": {"sky": self.BLACK_STUDIO}},
                      output=f"face{name}.hdr")
        balls = [{"mesh": "sphere", "scale": 2, "position": [x, y, 0], "material": {
            "shading": "pbr", "metallic": int(roughness < 1), "roughness": roughness}}
            for x, y, roughness in ((-1, 1, 0.2), (1, 1, 0.4), (-1, -1, 0.7), (1, -1, 1))]
        lights = []
        for sky in (self.BLACK_STUDIO, [f"face{name}.hdr" for name in faces]):
            scene = dark_room(balls)
            scene["environment"].update(sky=sky, sky_visible=False)
            lights.append(self.render_light(scene))
        self.assertLess(numpy.abs(lights[0] - lights[1]).mean(), 0.07 * lights[1].mean())

    def test_a_mirror_opened_alone_has_bright_boxes_to_reflect(self):
        corners = [(-1, -1, 0), (1, -1, 0), (0, 1, 0)]
        normals = [(-1, -0.5, 0.3), (1, -0.5, 0.3), (0, 1, 0.3)]  # As on a ball.
        mirror = {"pbrMetallicRoughness": {"roughnessFactor": 0,
                                           "baseColorFactor": [0.2, 0.2, 0.2, 1]}}
        model = gltf.Gltf({"POSITION": corners, "NORMAL": normals}, [0, 1, 2], mirror)
        self.write(model.as_glb(), "m.glb")
        self.call("render", "m.glb", "-o", "o.png", "--size", "%dx%d" % SIZE)
        self.assertGreater((linear(self.picture()[..., 0]) > 0.5).sum(), 50)
