"""Where each kind of camera looks."""
import math

from support.colors import DEFAULT_BACKGROUND, RED
from support.drawing import CENTER, DrawingCase
from support.scenes import patch, unlit


class Cameras(DrawingCase):
    def test_looking_straight_down_has_z_toward_the_top(self):
        height, rows, columns = 6, 33, 65
        cube = {"mesh": "cube", "position": [0, 0, 1], "material": unlit("#f00")}
        picture = self.render({"camera": {"position": [0, height, 0]}, "entities": [cube]},
                              size=(columns, rows))
        default_fov = math.radians(45)
        rows_per_unit = rows / (2 * height * math.tan(default_fov / 2))
        above, below = int(rows / 2 - rows_per_unit), int(rows / 2 + rows_per_unit)
        self.assert_color(picture[above, columns // 2], RED, 0)
        self.assert_color(picture[below, columns // 2], DEFAULT_BACKGROUND, 0)

    def test_a_follow_camera_looks_at_the_player_from_its_distance(self):
        scene = patch("#f00")
        scene["entities"][0].update(position=[30, 0, 0], player=True)
        # From this distance and with this lens, the picture is as high as FRONT's.
        scene["camera"] = {"position": [0, 0, -10], "control": "follow", "distance": 2, "fov": 90}
        is_red = self.render(scene, size=(64, 64))[..., 0] == 255
        self.assert_extent(is_red, -0.5, -0.5, 0.5, 0.5, within_pixels=0)

    def test_a_named_camera_starts_from_the_main_ones_values(self):
        scene = {**patch("#f00"), "cameras": {"close": {"height": 2}}}
        is_red = self.render(scene, "--camera", "close", size=(64, 64))[..., 0] == 255
        self.assert_extent(is_red, -1, -1, 1, 1, within_pixels=0)

    def test_rotation_aims_a_camera_in_place_of_a_target(self):
        cube = {"mesh": "cube", "position": [5, 0, 0], "material": unlit("#f00")}
        scene = {"camera": {"position": [0, 0, 0], "rotation": [0, 90, 0]}, "entities": [cube]}
        self.assert_color(self.render(scene)[CENTER], RED)
