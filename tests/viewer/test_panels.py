"""Selecting things, and changing their values, through the real window."""
import math
import signal
import subprocess

import numpy

from support import gltf
from support.colors import BLACK, BLUE, MAGENTA, RED
from support.panels import ON_THE_WALL, PIXELS_PER_UNIT, RIG, PanelsCase
from support.scenes import FRONT
from support.window import LEFT_BUTTON, RIGHT_BUTTON, from_center


class Selection(PanelsCase):
    def test_a_handle_moves_what_was_clicked_with_undo_and_redo(self):
        distance = 1.5
        left_behind = from_center(-30, 60)
        self.open_panels()
        self.step("mousemove", *ON_THE_WALL, "click", LEFT_BUTTON)
        self.wait_for("selected")
        self.assertEqual(self.traced("selected"), [["entities.wall"]])
        self.drag("grip move X", int(distance * PIXELS_PER_UNIT))
        self.assert_shows(BLACK, left_behind)
        self.press("ctrl+z")
        self.assert_shows(MAGENTA, left_behind)
        self.press("ctrl+y")
        self.assert_shows(BLACK, left_behind)
        self.save()
        self.assertEqual(self.saved_value("[0, 0, 0]"), [distance, 0, 0])

    def test_solo_and_hide_are_never_saved_and_show_all_ends_both(self):
        clear_of_the_handles = from_center(-60, 60)
        self.open_panels()
        self.click("lights.fill")
        self.click("button Show this light alone")
        self.assert_shows(BLUE, clear_of_the_handles)
        self.click("eye of entities.wall")
        self.assert_shows(BLACK, clear_of_the_handles)
        self.press("ctrl+s")
        self.choose("View", "Show all")
        self.assert_shows(MAGENTA, clear_of_the_handles)
        self.assertEqual(self.read(), RIG)

    def test_open_gives_the_editor_the_file_and_the_line_with_no_shell(self):
        self.write('#!/bin/sh\nprintf "%s\\n" "$@" >t && mv t arguments\n', "my editor")
        (self.folder / "my editor").chmod(0o755)
        self.open_panels(DIORAMA_EDITOR='"./my editor" $HOME {line} {file}')
        self.click("lights.fill")
        self.click("button Open in your editor")
        self.wait_until((self.folder / "arguments").exists, "the editor")
        line = RIG[:RIG.index('"fill"')].count("\n") + 1
        self.assertEqual(self.read("arguments"), f"$HOME\n{line}\n{self.folder}/s.json\n")


class KeepView(PanelsCase):
    def test_a_pan_moves_the_cameras_position_and_its_target(self):
        self.open_panels({"camera": FRONT})
        self.step("mousemove", *ON_THE_WALL)
        self.step("mousedown", RIGHT_BUTTON)
        self.step("mousemove_relative", PIXELS_PER_UNIT, 0)
        self.step("mouseup", RIGHT_BUTTON)
        self.choose("View", "Keep view")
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
        self.open_panels({"entities": [{"mesh": {"file": "m.glb"}}]}, "--camera", "lens")
        self.choose("View", "Keep view")
        self.save()
        self.assertEqual(self.read_json()["camera"]["fov"], fov)

        kept = self.render(self.read(), size=(200, 200))
        through_the_lens = self.render(self.read(), "--camera", "lens", size=(200, 200))
        self.assertGreater((through_the_lens[..., 0] == 255).sum(), 5000)
        differing = numpy.abs(kept - through_the_lens).max(axis=2) > 100
        self.assertLess(differing.sum(), 20)


class Numbers(PanelsCase):
    def shown(self, key):
        """The text in a number's widget."""
        value, form = self.in_last_frame(f"shows {key}")[-1].split(" ", 1)
        return form % float(value) if "%" in form else form

    def test_a_range_dragged_to_its_end_is_none_again(self):
        lamp = {"name": "lamp", "type": "point"}
        self.open_panels({"lights": [{**lamp, "range": 20}]})
        self.click("lights.lamp")
        self.scroll_form_to("range")
        self.drag("range", -110)
        self.step("mousemove", *ON_THE_WALL)
        self.wait_until(lambda: self.shown("range") == "none", "the widget to say none")
        self.save()
        self.assertEqual(self.read_json(), {"lights": [lamp]})

    def test_a_small_number_is_shown_and_typed_in_full(self):
        self.open_panels(RIG.replace("1.0", "0.04"))
        self.click("lights.sun")
        self.assertEqual(self.shown("intensity"), "0.04")
        self.type_into("intensity", "0.0125")
        self.save()
        self.assertEqual(self.saved_value("1.0"), 0.0125)

    def test_a_decimal_comma_is_a_point(self):
        self.open_panels()
        self.click("lights.sun")
        self.type_into("intensity", "1,5")
        self.save()
        self.assertEqual(self.saved_value("1.0"), 1.5)

    def test_a_dragged_number_is_short(self):
        self.open_panels()
        self.click("lights.sun")
        self.drag("intensity", 23)
        self.save()
        self.assertRegex(str(self.saved_value("1.0")), r"\A\d(\.\d)?\Z")

    def test_keys_that_pile_up_behind_a_slow_frame_count_in_their_order(self):
        self.open_panels()
        self.click("lights.sun")
        self.point_at("intensity")
        self.viewer.send_signal(signal.SIGSTOP)
        self.xdotool("keydown", "ctrl", "click", LEFT_BUTTON, "keyup", "ctrl", "type", "0.12599")
        self.xdotool("key", "BackSpace", "BackSpace", "Return", "keydown", "ctrl", "key", "s")
        self.viewer.send_signal(signal.SIGCONT)
        self.wait_for("saved")
        self.assertEqual(self.saved_value("1.0"), 0.125)

    def test_reset_takes_the_key_out_and_its_mark_goes(self):
        self.open_panels({"lights": [{"name": "a", "intensity": 3, "type": "point"}]})
        self.click("lights.a")
        self.assertIn("lights.a.intensity", self.in_last_frame("set"))
        self.click("reset intensity")
        self.save()
        self.assertEqual(self.read_json(), {"lights": [{"name": "a", "type": "point"}]})
        self.wait_until(lambda: "lights.a.intensity" not in self.in_last_frame("set"), "no mark")

    def test_reset_takes_the_place_of_a_set_too(self):
        self.open_panels(RIG, "--set", "lights.sun.intensity=0")
        self.click("lights.sun")
        self.click("reset intensity")
        self.assert_shows(MAGENTA, ON_THE_WALL)


class Names(PanelsCase):
    def start_naming(self):
        self.open_panels({"entities": [{"name": "a"}]})
        self.click("entities.a")
        self.press("F2")

    def test_the_letters_of_a_name_are_no_commands(self):
        self.start_naming()
        self.enter(" frog 9 ")
        self.save()
        self.assertEqual(self.read_json(), {"entities": [{"name": "frog 9"}]})
        self.middle_of("grip move X")

    def test_escape_keeps_the_old_name_and_the_selection(self):
        self.start_naming()
        self.step("type", "b")
        self.press("Escape")
        self.press("ctrl+d")
        self.save()
        self.assertEqual(self.read_json(), {"entities": [{"name": "a"}, {"name": "a 2"}]})

    def test_a_name_is_pasted_from_another_program(self):
        self.write("문", "copied")
        self.start(["xclip", "-quiet", "-selection", "clipboard", "copied"],
                   stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.start_naming()
        self.press("ctrl+v")
        self.press("Return")
        self.middle_of("entities.문")


class Choosing(PanelsCase):
    def test_a_material_from_the_list_is_worn(self):
        self.open_panels(RIG.replace('"white": {', '"red": { "diffuse": "#f00", "specular": 0 },'
                                     '"white": {'))
        self.click("entities.wall")
        self.scroll_form_to("material")
        self.click("material")
        self.click("choice red")
        self.assert_shows(RED, ON_THE_WALL)

    def test_a_double_click_on_a_folder_only_opens_it(self):
        for name in ("dawn", "dusk", "noon"):  # One of them comes to lie under the mouse.
            self.write_image(RED, f"skies/{name}.png")
        self.open_panels()
        self.choose("Add", "Sky image...")
        self.point_at("file skies")
        self.viewer.send_signal(signal.SIGSTOP)
        self.xdotool("click", LEFT_BUTTON, "key", "shift", "shift")  # Each key costs a frame.
        self.xdotool("click", LEFT_BUTTON)
        self.viewer.send_signal(signal.SIGCONT)
        self.wait_until(lambda: self.in_last_frame("thumbnail"), "the thumbnail")
        self.step("mousemove_relative", 1, 0)
        self.step("mousemove_relative", 1, 0)
        self.assertIn("file dusk.png", self.widgets())

    def test_a_files_path_that_is_typed_into_the_picker_is_chosen(self):
        self.write_image(RED, "skies/dusk.png")
        self.open_panels()
        self.choose("Add", "Sky image...")
        self.click("folder")
        self.press("ctrl+a")
        self.enter("skies/dusk.png")
        self.save()
        self.assertIn('"sky": "skies/dusk.png"', self.read())

    def test_a_camera_is_looked_through_from_the_menu_and_by_its_key(self):
        cameras = '"cameras": { "aside": { "position": [9, 0, -10], "target": [9, 0, 0] } },'
        self.open_panels(RIG.replace('"environment"', cameras + '"environment"'))
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.choose("View", "Look through the next camera")
        self.press("0")
        self.assert_shows(BLACK, ON_THE_WALL)
