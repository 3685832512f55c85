"""Scenes that load, but whose picture would be a surprise."""
from support.case import Case
from support.scenes import FRONT

CUBE = {"mesh": "cube"}


class Cameras(Case):
    def test_a_camera_that_stands_on_its_target_is_an_error(self):
        self.assert_refused({"camera": {"position": [0, 0, 0]}}, "equals its target")

    def test_an_orthographic_camera_that_cannot_sort_so_deep_a_scene_says_so(self):
        entities = [CUBE, {**CUBE, "position": [0, 0, 1e7]}]
        self.assert_warned({"camera": FRONT, "entities": entities}, 'give it "near" and "far"')
        self.assert_accepted({"camera": {**FRONT, "near": 1, "far": 100}, "entities": entities})
