"""The window's keys."""
from support.colors import BLUE, RED
from support.scenes import patch
from support.window import WindowCase


class Keys(WindowCase):
    def test_d_walks_the_player_to_the_right(self):
        self.open_window({"camera": {"position": [0, 2, -8], "control": "follow"},
                          "entities": [{"mesh": "cube", "player": True}]})
        self.focus()
        self.xdotool("keydown", "d")
        self.wait_until(lambda: self.last_frame().player_x > 3, "the player to go right")
        # It faces +Z at first, and goes a little that way while it turns.
        self.assertTrue(0 < self.last_frame().player_z < 1, self.last_frame())

    def test_page_down_goes_round_the_scenes(self):
        self.write(patch("#00f"), "other.json")
        self.open_window(patch("#f00"), "other.json")
        self.assert_shows(RED)
        self.focus()
        for color in (BLUE, RED):
            self.xdotool("key", "Next")
            self.assert_shows(color)
