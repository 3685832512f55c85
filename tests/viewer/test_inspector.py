"""The inspector's controls."""
import json
import math
import signal

import numpy

from support.harness import FRONT
from support.inspector_harness import RIG, WALL, InspectorCase


class Inspector(InspectorCase):
    def test_a_slider_changes_one_value_on_top_of_an_outside_edit(self):
        self.open()
        self.click("lights.sun")
        self.drag("intensity", 20)
        outside = RIG.replace("A rig", "My rig").replace("#00f", "#0f0")
        self.write(outside)
        self.shows("ffff00", *WALL)
        self.save()
        self.assertTrue(4 < self.changed_value(outside, "1.0") < 8)

    def test_a_conflict_is_shown_before_anything_is_overwritten(self):
        self.open()
        self.click("lights.sun")
        self.drag("intensity", 20)
        self.write(RIG.replace("1.0", "0.5"))
        self.step("key", "ctrl+s")
        self.until(lambda: "the file now has 0.5" in (self.folder / "messages").read_text(), "the conflict")
        self.assertEqual(self.changed_value(RIG, "1.0"), 0.5)
        self.save()
        self.assertGreater(self.changed_value(RIG, "1.0"), 4)

    def test_a_handle_moves_what_was_clicked_with_undo_and_redo(self):
        self.open()
        self.step("mousemove", 512 + WALL[0], 384 + WALL[1], "click", 1)
        self.until(lambda: self.traced("selected"), "the selection")
        self.assertEqual(self.traced("selected"), [["selected", "entities.wall"]])
        self.drag("handle0", 225)
        self.shows("000000", 30, -60)
        self.step("key", "ctrl+z")
        self.shows("ff00ff", 30, -60)
        self.step("key", "ctrl+y")
        self.shows("000000", 30, -60)
        self.save()
        self.assertEqual(self.changed_value(RIG, "[0, 0, 0]"), [1.5, 0, 0])

    def test_solo_and_hide_are_never_saved(self):
        self.open()
        for item, switch, color in (("lights.fill", "solo", "0000ff"), ("entities.wall", "hide", "000000")):
            self.click(item)
            self.click(switch)
            self.shows(color, 100, -60)
        self.step("key", "ctrl+s")
        self.click("Show all")
        self.shows("ff00ff", 100, -60)
        self.assertEqual(self.text(), RIG)

    def test_keeping_the_view_and_closing_with_changes_asks(self):
        self.open({"camera": FRONT})
        for action in (("mousemove", 600, 300), ("mousedown", 3), ("mousemove", 750, 300), ("mouseup", 3)):
            self.step(*action)
        self.click("Keep view")
        self.step("key", "ctrl+q")
        self.point_at("Save and close")
        self.assertEqual(json.loads(self.text()), {"camera": FRONT})
        self.xdotool("click", 1)
        self.assertEqual(self.viewer.wait(60), 0)
        self.assertEqual(json.loads(self.text()), {"camera": {**FRONT, "position": [-1, 0, -10], "target": [-1, 0, 0]}})

    def test_keep_view_keeps_a_model_cameras_lens_and_roll(self):
        points = numpy.array([[-1, -1, 0], [1, -1, 0], [0, 1, 0]], dtype="<f4").tobytes()
        self.write({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1]}],
                    "nodes": [{"mesh": 0}, {"name": "lens", "camera": 0, "translation": [0, 0, 9], "rotation": [0, 0, 0.6, 0.8]}],
                    "cameras": [{"type": "perspective",
                                 "perspective": {"yfov": math.radians(20), "znear": 0.1, "aspectRatio": 1}}],
                    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                    "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
                    "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "m.bin"}]}, "m.gltf")
        self.write(points, "m.bin")
        self.open({"environment": {"background": 1}, "entities": [{"mesh": {"file": "m.gltf"}}]}, "--camera", "lens")
        self.click("Keep view")
        self.save()
        self.assertEqual(json.loads(self.text())["camera"]["fov"], 20)
        kept, through_lens = (self.render(self.text(), *options, size="200x200") for options in ((), ("--camera", "lens")))
        self.assertGreater((through_lens[..., 0] < 255).sum(), 5000)
        self.assertLess((numpy.abs(kept - through_lens).max(axis=2) > 100).sum(), 20)

    def shown(self, key):
        """The text in a number's widget."""
        _, _, form, value = [words for words in self.traced("shows") if words[1] == key][-1]
        return form % float(value) if "%" in form else form

    def test_a_range_dragged_to_its_end_is_none_again(self):
        self.open({"lights": [{"name": "lamp", "type": "point", "range": 20}]})
        self.click("lights.lamp")
        self.drag("range", -110)
        self.until(lambda: self.shown("range") == "none", "the widget to say none")
        self.save()
        self.assertEqual(json.loads(self.text()), {"lights": [{"name": "lamp", "type": "point"}]})

    def test_a_small_number_is_shown_and_typed_in_full(self):
        self.open(RIG.replace("1.0", "0.04"))
        self.click("lights.sun")
        self.assertEqual(self.shown("intensity"), "0.04")
        self.type_into("intensity", "0.0125")
        self.save()
        self.assertEqual(self.changed_value(RIG, "1.0"), 0.0125)

    def test_keys_that_pile_up_behind_a_slow_frame_count_in_their_order(self):
        self.open()
        self.click("lights.sun")
        self.point_at("intensity")
        self.viewer.send_signal(signal.SIGSTOP)
        self.xdotool("keydown", "ctrl", "click", 1, "keyup", "ctrl", "type", "0.12599")
        self.xdotool("key", "BackSpace", "BackSpace", "Return", "keydown", "ctrl", "key", "s")
        self.viewer.send_signal(signal.SIGCONT)
        self.until(lambda: self.traced("saved"), "the save")
        self.assertEqual(self.changed_value(RIG, "1.0"), 0.125)

    def test_a_dragged_number_is_short(self):
        self.open()
        self.click("lights.sun")
        self.drag("intensity", 23)
        self.save()
        self.assertRegex(str(self.changed_value(RIG, "1.0")), r"\A\d(\.\d)?\Z")

    def test_the_editor_gets_the_file_and_line_as_arguments(self):
        self.write('#!/bin/sh\nprintf "%s\\n" "$@" >t && mv t arguments\n', "my editor")
        (self.folder / "my editor").chmod(0o755)
        self.open(DIORAMA_EDITOR='"./my editor" $HOME {line} {file}')
        self.click("lights.fill")
        self.click("Open")
        self.until((self.folder / "arguments").exists, "the editor")
        self.assertEqual((self.folder / "arguments").read_text(), f"$HOME\n6\n{self.folder}/s.json\n")
