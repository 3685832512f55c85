"""Pictures that are far from the origin in space or in time, and the camera that follows."""
import json
import math
from fractions import Fraction

import numpy

from support.harness import FRONT, Case, flat

SUN = {"type": "directional", "direction": [1, -2, 1.5], "shadows": True}


def still_life(offset=0, light=SUN, far_things=()):
    """Every coordinate is a multiple of 1/16, which a float holds exactly at a million."""
    def moved(*point):
        return [value + offset for value in point]
    placed = {"position": moved(-2, 3, -2), "intensity": 15} if light["type"] != "directional" else {}
    return {"camera": {"position": moved(2.5, 2, -4.5), "target": moved(0, 0.5, 0)}, "lights": [{**light, **placed}],
            "entities": [{"mesh": "plane", "scale": 6, "position": moved(0, 0, 0)},
                         {"mesh": "cube", "position": moved(0.75, 0.5, 0), "rotation": [0, 30, 0]}, *far_things]}


class Shadows(Case):
    def shadow(self, scene):
        """The pixels that are plainly darker than without shadows."""
        shaded = self.render(scene, size="160x100")
        return self.render(scene, "--set", "lights.0.shadows=false", size="160x100")[..., 0] - shaded[..., 0] > 40

    def assert_same_shadow(self, scene, near_origin):
        expected = self.shadow(near_origin)
        self.assertGreater(expected.sum(), 50)
        self.assertLess((self.shadow(scene) != expected).sum(), expected.sum() / 10)

    def test_a_distant_thing_leaves_the_shadows_as_they_were(self):
        speck = {"mesh": "cube", "position": [0, 0, 1e7]}
        mountain = {"mesh": "cube", "position": [0, -1e6, -1e7], "scale": 1e6}
        for light, thing in ((SUN, speck), (SUN, mountain), ({"type": "point", "shadows": True}, speck)):
            with self.subTest(light=light, thing=thing):
                self.assert_same_shadow(still_life(light=light, far_things=[thing]), still_life(light=light))

    def test_a_scene_a_million_units_away_has_the_same_shadows(self):
        for light in (SUN, {"type": "point", "shadows": True}):
            with self.subTest(light):
                self.assert_same_shadow(still_life(offset=1e6, light=light), still_life(light=light))

    def test_an_orthographic_view_of_a_deep_scene_has_the_same_shadows(self):
        scenes = [still_life(far_things=things) for things in ([{"mesh": "cube", "position": [0, 0, 3e4]}], [])]
        for scene in scenes:
            scene["camera"].update(projection="orthographic", height=5)
        self.assert_same_shadow(*scenes)

    def test_a_vast_floor_does_not_shadow_itself(self):
        scene = still_life()
        scene["entities"] = [{"mesh": "plane", "scale": 1e6, "rotation": [0, 33, 0], "position": [12345, 0, 777]}]
        self.assertEqual(self.shadow(scene).sum(), 0)

    def test_an_orthographic_camera_that_cannot_sort_so_deep_a_scene_says_so(self):
        self.write({"camera": FRONT, "entities": [{"mesh": "cube"}, {"mesh": "cube", "position": [0, 0, 1e7]}]})
        self.assertIn('give it "near" and "far"', self.call("check", "s.json").stderr)
        self.call("check", "s.json", "--strict", "--set", "camera.near=1", "--set", "camera.far=100")


class Spin(Case):
    TIME = "1000000.03"
    DEGREES = float(Fraction("33.3") * Fraction(TIME) % 360)

    def arm(self, **motion):
        tip = {"name": "tip", "mesh": "quad", "scale": 0.3, "position": [1.5, 0, 0], "material": {"shading": "unlit"}}
        return {"camera": FRONT, "environment": {"background": 0}, "entities": [{**motion, "children": [tip]}]}

    def test_dump_has_the_angle_at_a_million_seconds(self):
        self.write(self.arm(spin=[0, 0, 33.3]))
        x, y, _ = json.loads(self.call("dump", "s.json", "--time", self.TIME).stdout)["entities"][1]["position"]
        self.assertAlmostEqual(math.degrees(math.atan2(y, x)) % 360, self.DEGREES, 3)

    def test_the_picture_has_the_angle_at_a_million_seconds(self):
        spun = self.render(self.arm(spin=[0, 0, 33.3]), "--time", self.TIME, size="400x400")
        turned = self.render(self.arm(rotation=[0, 0, self.DEGREES]), size="400x400")
        centres = [numpy.argwhere(picture[..., 0] > 127).mean(axis=0) for picture in (spun, turned)]
        self.assertLess(math.dist(*centres), 150 * math.radians(0.05))  # The tip is 150 pixels out.

    def test_a_test_is_run_at_its_time_to_the_last_digit(self):
        # A float would make the time 1200000, a quarter of a turn short.
        self.write({**self.arm(spin=[0, 0, 3000]), "tests": [
            {"name": "t", "size": [64, 64], "time": 1200000.03, "pixels": [{"at": [32, 8], "entity": "tip"}]}]})
        self.call("test", "s.json")


class FollowCamera(Case):
    def test_render_looks_at_the_player_from_its_distance(self):
        scene = flat("#f00")
        scene["entities"][0].update(position=[30, 0, 0], player=True)
        scene["camera"] = {"position": [0, 0, -10], "control": "follow", "distance": 2, "fov": 90}
        red = numpy.argwhere(self.render(scene, size="64x64")[..., 0] == 255)
        # At distance 2 the picture is 4 units high, so the quad has 16 of its 64 pixels.
        self.assertEqual([list(red.min(axis=0)), list(red.max(axis=0))], [[24, 24], [39, 39]])
