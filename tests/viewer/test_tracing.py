"""T traces the window's picture once it is still."""
from support.colors import BLUE, MAGENTA
from support.panels import RIG, PanelsCase
from support.scenes import HEAD_ON_SUN, wall
from support.tracing import WHITE_MATTE, card, traced
from support.window import LEFT_BUTTON, MIDDLE_OF_WINDOW, from_center

WHITE, BLACK = (255, 255, 255), (0, 0, 0)
SMALL_WINDOW = ("--size", "160x160")
LOW_ON_THE_WALL = from_center(10, 30)  # Below the line that counts the samples.


def shaded_wall(samples):
    """A sheet behind the camera shades the wall, but only when it is traced."""
    scene = wall(WHITE_MATTE, [HEAD_ON_SUN])
    scene["camera"] = {**scene["camera"], "near": 1}
    scene["entities"].append(card(-20, WHITE_MATTE, scale=40))
    return {**scene, "render": {"samples": samples, "bounces": 0, "denoise": False}}


class Tracing(PanelsCase):
    def open_small(self, scene):
        self.open_window(scene, *SMALL_WINDOW)
        self.wait_for("loaded")
        self.focus()

    def wait_for_samples(self, count, times=1):
        self.wait_until(lambda: self.traced("traced").count([str(count)]) >= times,
                        f"{count} samples")

    def test_t_turns_it_on_and_off_and_changes_no_file(self):
        self.open_small(shaded_wall(samples=3))
        text = self.read()
        self.assert_shows(WHITE, LOW_ON_THE_WALL)
        self.press("t")
        self.assert_shows(BLACK, LOW_ON_THE_WALL)
        self.wait_for_samples(3)
        search = ["xdotool", "search", "--name", "3 samples"]
        self.wait_until(lambda: self.run_to_end(search, self.env).stdout, "the count in the title")
        self.press("t")
        self.assert_shows(WHITE, LOW_ON_THE_WALL)
        self.assertEqual(self.read(), text)

    def test_t_turns_it_off_after_the_file_too_has_turned_it_on(self):
        self.open_small(shaded_wall(samples=3))
        self.press("t")
        self.wait_for_samples(3)
        self.write(traced(shaded_wall(samples=4), samples=4))
        self.wait_for_samples(4)
        self.press("t")
        self.assert_shows(WHITE, LOW_ON_THE_WALL)

    def test_the_fixed_frame_shows_while_the_scene_plays(self):
        scene = traced(shaded_wall(samples=1), samples=1)
        scene["entities"][0]["spin"] = [0, 0, 10]
        self.open_small(scene)
        self.wait_for("frame", after=self.count("frame") + 60)
        self.assertEqual(self.count("traced"), 0)
        self.press("space")
        self.assert_shows(BLACK, LOW_ON_THE_WALL)
        self.press("space")
        self.assert_shows(WHITE, LOW_ON_THE_WALL)

    def test_a_move_of_the_camera_starts_it_again(self):
        self.open_small(traced(shaded_wall(samples=2), samples=2))
        self.wait_for_samples(2)
        self.xdotool("mousemove", *MIDDLE_OF_WINDOW)
        self.xdotool("mousedown", LEFT_BUTTON, "mousemove_relative", 12, 0, "mouseup", LEFT_BUTTON)
        self.wait_for_samples(1, times=2)

    def test_a_saved_intensity_is_mixed_in_with_no_restart(self):
        settings = '"render": { "method": "trace", "samples": 2 },\n'
        rig = RIG.replace('"materials"', settings + '"materials"')
        self.open_small(rig)
        self.wait_for_samples(2)
        self.assert_shows(MAGENTA, LOW_ON_THE_WALL)
        self.replace_scene(rig.replace("1.0", "0"))
        self.assert_shows(BLUE, LOW_ON_THE_WALL)
        self.wait_for_samples(2, times=2)
        self.assertEqual(self.traced("traced").count(["1"]), 1)

    def test_t_brings_the_warnings_of_what_is_not_traced(self):
        self.open_small({**shaded_wall(samples=1), "guides": {"axes": True}})
        self.press("t")
        self.wait_for_message("guides are not traced")
