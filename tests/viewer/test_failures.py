"""No failure closes the window, holds it up, or loses an unsaved change."""
import resource
import shutil
from pathlib import Path

from support.bad_inputs import ENDLESS_MACRO, SELF_HOLDING_COLLADA
from support.case import MACHINE_FAULT, SUCCESS
from support.colors import RED
from support.panels import ON_THE_WALL, RIG, RIG_WITH_DARK_SUN, PanelsCase
from support.scenes import patch
from support.window import MIDDLE_OF_WINDOW

MIB = 1 << 20
SHADED_ENTITY = '{ "mesh": "cube", "material": { "shader": "m.hlsl" } }'


class Loading(PanelsCase):
    def add_entity(self, text):
        self.write(RIG.replace('"material": "white" }', '"material": "white" }, ' + text))

    def assert_dark_sun_survived(self):
        self.wait_for("broken")
        self.write(RIG)
        self.save()
        self.assertEqual(self.read(), RIG_WITH_DARK_SUN)

    def test_the_window_answers_and_says_it_is_busy_while_the_compiler_hangs(self):
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.open_panels()
        self.darken_sun()
        self.add_entity(SHADED_ENTITY)
        self.wait_for("busy Loading")
        self.press("ctrl+s")
        self.step("mousemove", *ON_THE_WALL)
        self.assertEqual(self.count("broken"), 0)
        self.wait_for_message("leads back to itself")
        self.assert_dark_sun_survived()

    def test_closing_does_not_wait_for_the_compiler(self):
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.open_panels(DIORAMA_LIMIT_SCALE="1000")
        self.add_entity(SHADED_ENTITY)
        self.wait_for("busy Loading")
        self.xdotool("key", "ctrl+q")
        self.assertEqual(self.exit_status(), SUCCESS)

    def test_a_model_that_crashes_the_importer_loses_nothing(self):
        self.write(SELF_HOLDING_COLLADA, "m.dae")
        self.open_panels()
        self.darken_sun()
        self.add_entity('{ "mesh": { "file": "m.dae" } }')
        self.wait_for_message("the importer crashed")
        self.assert_dark_sun_survived()

    def test_a_scene_that_memory_cannot_hold_loses_nothing(self):
        self.open_panels()
        self.darken_sun()
        limit = self.memory().mapped_bytes + 700 * MIB
        resource.prlimit(self.viewer.pid, resource.RLIMIT_AS, (limit, limit))
        self.add_entity('{ "mesh": "cube", "grid": { "count": [270, 270, 270] } }')
        self.wait_for_message("not enough memory")
        self.assert_dark_sun_survived()


class Devices(PanelsCase):
    """DIORAMA_TEST_LOSE_DEVICE is how long the device lasts. _ON names a draw that hangs it."""

    def test_a_lost_device_is_started_again(self):
        self.open_window(patch("#f00"), DIORAMA_TEST_LOSE_DEVICE="2")
        self.wait_for_message("device was lost")
        self.assert_shows(RED)

    def open_scene_that_hangs(self):
        self.open_window({**patch("#f00"), "guides": {"axes": True}}, DIORAMA_TEST_LOSE_ON="guides")
        self.wait_for("left out")

    def losses(self):
        return self.read("messages").count("device was lost")

    def test_a_scene_that_loses_the_device_twice_is_left_out_until_it_changes(self):
        self.open_scene_that_hangs()
        self.step("mousemove", *ON_THE_WALL)
        self.assertEqual(self.losses(), 2)
        self.replace_scene(patch("#f00"))
        self.assert_shows(RED)

    def test_saving_such_a_scene_again_and_again_stops_at_four_losses(self):
        self.open_scene_that_hangs()
        for save in range(1, 5):
            self.replace_scene({"guides": {"axes": True}, "render": {"exposure": save}})
            self.wait_for("left out", after=save)
        self.assertEqual(self.losses(), 4)
        self.assertIn("Wait a minute", self.read("messages"))

    def draws_on_and_has_gone_blind(self):
        self.xdotool("mousemove", *ON_THE_WALL, "mousemove", *MIDDLE_OF_WINDOW)
        return self.count("blind") > 0

    def test_a_window_whose_device_is_gone_for_good_still_saves(self):
        driver = self.folder / "driver.json"
        shutil.copy(next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json")), driver)
        self.open_panels(VK_ICD_FILENAMES=str(driver), DIORAMA_TEST_LOSE_DEVICE="200")
        self.darken_sun()
        driver.unlink()
        self.wait_until(self.draws_on_and_has_gone_blind, "the device to be lost")
        self.xdotool("key", "ctrl+s")
        self.assertEqual(self.exit_status(), MACHINE_FAULT)
        self.assertEqual(self.read(), RIG_WITH_DARK_SUN)
