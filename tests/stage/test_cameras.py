"""Cameras that cannot show what was meant."""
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

    def test_a_camera_that_follows_nobody_is_warned_of(self):
        self.assert_warned({"camera": {"control": "follow"}, "entities": [CUBE]},
                           'no entity has "player"')

    def test_a_tests_misspelt_camera_is_told_the_right_one(self):
        self.assert_refused({"cameras": {"close": {}}, "tests": [{"name": "t", "camera": "clsoe"}]},
                            '"close"?')
