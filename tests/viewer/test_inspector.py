"""The inspector's controls."""
import math
import signal

import numpy

from support import gltf
from support.colors import BLACK, BLUE, MAGENTA
from support.inspector import ON_THE_WALL, PIXELS_PER_UNIT, RIG, InspectorCase
from support.scenes import FRONT
from support.window import LEFT_BUTTON, RIGHT_BUTTON, from_center


class Selection(InspectorCase):
    def test_a_handle_moves_what_was_clicked_with_undo_and_redo(self):
        distance = 1.5
        left_behind = from_center(30, -60)
        self.open_inspector()
        self.step("mousemove", *ON_THE_WALL, "click", LEFT_BUTTON)
        self.wait_for("selected")
        self.assertEqual(self.traced("selected"), [["entities.wall"]])
        self.drag("handle0", int(distance * PIXELS_PER_UNIT))
        self.assert_shows(BLACK, left_behind)
        self.press("ctrl+z")
        self.assert_shows(MAGENTA, left_behind)
        self.press("ctrl+y")
        self.assert_shows(BLACK, left_behind)
        self.save()
        self.assertEqual(self.saved_value("[0, 0, 0]"), [distance, 0, 0])

    def test_solo_and_hide_are_never_saved_and_show_all_ends_both(self):
        clear_of_the_handles = from_center(100, -60)
        self.open_inspector()
        self.click("lights.fill")
        self.click("solo")
        self.assert_shows(BLUE, clear_of_the_handles)
        self.click("entities.wall")
        self.click("hide")
        self.assert_shows(BLACK, clear_of_the_handles)
        self.press("ctrl+s")
        self.click("Show all")
        self.assert_shows(MAGENTA, clear_of_the_handles)
        self.assertEqual(self.read(), RIG)

    def test_open_gives_the_editor_the_file_and_the_line_with_no_shell(self):
        self.write('#!/bin/sh\nprintf "%s\\n" "$@" >t && mv t arguments\n', "my editor")
        (self.folder / "my editor").chmod(0o755)
        self.open_inspector(DIORAMA_EDITOR='"./my editor" $HOME {line} {file}')
        self.click("lights.fill")
        self.click("Open")
        self.wait_until((self.folder / "arguments").exists, "the editor")
        line = RIG[:RIG.index('"fill"')].count("\n") + 1
        self.assertEqual(self.read("arguments"), f"$HOME\n{line}\n{self.folder}/s.json\n")


class KeepView(InspectorCase):
    def test_a_pan_moves_the_cameras_position_and_its_target(self):
        self.open_inspector({"camera": FRONT})
        self.step("mousemove", *ON_THE_WALL)
        self.step("mousedown", RIGHT_BUTTON)
        self.step("mousemove_relative", PIXELS_PER_UNIT, 0)
        self.step("mouseup", RIGHT_BUTTON)
        self.click("Keep view")
        self.save()
        self.assertEqual(self.read_json(),
                         {"camera": {**FRONT, "position": [-1, 0, -10], "target": [-1, 0, 0]}})

    def test_a_model_cameras_lens_and_roll_are_kept(self):
        fov = 20
        model = gltf.triangle([(-1, -1, 0), (1, -1, 0), (0, 1, 0)])
        model.add("cameras", {"type": "perspective", "perspective": {
            "yfov": math.radians(fov), "znear": 0.1, "aspectRatio": 1}})
        model.add_node(name="lens", camera=0, translation=[0, 0, 9], rotation=[0, 0, 0.6, 0.8])
        self.write(model.as_glb(), "m.glb")
        self.open_inspector({"entities": [{"mesh": {"file": "m.glb"}}]}, "--camera", "lens")
        self.click("Keep view")
        self.save()
        self.assertEqual(self.read_json()["camera"]["fov"], fov)

        kept = self.render(self.read(), size=(200, 200))
        through_the_lens = self.render(self.read(), "--camera", "lens", size=(200, 200))
        self.assertGreater((through_the_lens[..., 0] == 255).sum(), 5000)
        differing = numpy.abs(kept - through_the_lens).max(axis=2) > 100
        self.assertLess(differing.sum(), 20)


class Numbers(InspectorCase):
    def shown(self, key):
        """The text in a number's widget."""
        form, value = self.traced(f"shows {key} ")[-1]
        return form % float(value) if "%" in form else form

    def test_a_range_dragged_to_its_end_is_none_again(self):
        lamp = {"name": "lamp", "type": "point"}
        self.open_inspector({"lights": [{**lamp, "range": 20}]})
        self.click("lights.lamp")
        self.drag("range", -110)
        self.wait_until(lambda: self.shown("range") == "none", "the widget to say none")
        self.save()
        self.assertEqual(self.read_json(), {"lights": [lamp]})

    def test_a_small_number_is_shown_and_typed_in_full(self):
        self.open_inspector(RIG.replace("1.0", "0.04"))
        self.click("lights.sun")
        self.assertEqual(self.shown("intensity"), "0.04")
        self.type_into("intensity", "0.0125")
        self.save()
        self.assertEqual(self.saved_value("1.0"), 0.0125)

    def test_a_dragged_number_is_short(self):
        self.open_inspector()
        self.click("lights.sun")
        self.drag("intensity", 23)
        self.save()
        self.assertRegex(str(self.saved_value("1.0")), r"\A\d(\.\d)?\Z")

    def test_keys_that_pile_up_behind_a_slow_frame_count_in_their_order(self):
        self.open_inspector()
        self.click("lights.sun")
        self.point_at("intensity")
        self.viewer.send_signal(signal.SIGSTOP)
        self.xdotool("keydown", "ctrl", "click", LEFT_BUTTON, "keyup", "ctrl", "type", "0.12599")
        self.xdotool("key", "BackSpace", "BackSpace", "Return", "keydown", "ctrl", "key", "s")
        self.viewer.send_signal(signal.SIGCONT)
        self.wait_for("saved")
        self.assertEqual(self.saved_value("1.0"), 0.125)
