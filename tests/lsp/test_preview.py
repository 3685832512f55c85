"""The window that the server opens: it shows the editor's text, and changes that and no file."""
from support.case import PATIENCE_SECONDS, SUCCESS
from support.colors import BLUE, GREEN, MAGENTA, RED
from support.language_server import REQUEST_FAILED, ServerCase, position_of
from support.panels import ON_THE_WALL, RIG, RIG_WITH_DARK_SUN, PanelsCase
from support.scenes import surface_shader, wall
from support.window import LEFT_BUTTON


class PreviewCase(ServerCase, PanelsCase):
    preferences = {**PanelsCase.preferences, "shows_panels": True}

    def open_preview(self, text=RIG, name="s.json"):
        self.write_preferences()
        self.connect("--size", "%dx%d" % self.window_size, DIORAMA_TEST_TRACE="1")
        self.type(text, name)
        self.show(name)

    def show(self, *names):
        loads = self.count("loaded")
        self.request("workspace/executeCommand", command="diorama.preview",
                     arguments=[self.uri(name) for name in names])
        self.wait_for("loaded", after=loads)
        self.wait_for("frame", after=self.count("frame") - 1)
        self.focus()

    def move_cursor(self, words, name="s.json"):
        text = self.texts[name]
        self.notify("diorama/cursor", textDocument={"uri": self.uri(name)},
                    position=position_of(text, text.index(words)))

    def assert_selected(self, path):
        self.wait_until(lambda: self.traced("selected")[-1:] == [[path]], f"{path} to be selected")

    def apply_next_edit(self):
        request = self.receive_call("workspace/applyEdit")
        saves = self.count("saved")
        self.send(id=request["id"], result={"applied": True})
        for name, text in self.after(request["params"]["edit"]).items():
            self.type(text, name)
        self.wait_for("saved", after=saves)

    def calls(self, method):
        """Those that the server has sent so far, and the test has not read."""
        self.request("textDocument/hover", **self.at_cursor)
        return [message for message in self.unread if message.get("method") == method]


class Following(PreviewCase):
    def test_the_picture_follows_a_text_that_has_no_file_yet(self):
        self.open_preview()
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.type(RIG_WITH_DARK_SUN)
        self.assert_shows(BLUE, ON_THE_WALL)
        self.assertFalse((self.folder / "s.json").exists())

    def test_a_broken_text_keeps_the_picture_and_the_drawer_as_they_are(self):
        self.open_preview()
        area = self.traced("picture")[-1]
        self.type(RIG.replace("1.0", "1."))
        self.wait_for("broken")
        self.step("mousemove", *ON_THE_WALL)
        self.assertEqual(self.color_at(ON_THE_WALL), MAGENTA)
        self.assertEqual(self.traced("picture")[-1], area)

    def test_a_shader_is_shown_in_its_scene_and_followed_unsaved(self):
        self.write(wall({"shader": "m.hlsl"}, ambient=0.000001))
        self.write(surface_shader(""), "m.hlsl")
        self.open_preview(surface_shader("s.emissive = float3(1, 0, 0);"), "m.hlsl")
        self.assert_shows(RED, ON_THE_WALL)
        self.type(surface_shader("s.emissive = float3(0, 1, 0);"), "m.hlsl")
        self.assert_shows(GREEN, ON_THE_WALL)

    def test_b_flips_to_the_file_on_disk(self):
        self.write(RIG_WITH_DARK_SUN)
        self.open_preview()
        self.press("b")
        self.assert_shows(BLUE, ON_THE_WALL)

    def test_the_command_turns_the_open_window_to_the_last_file(self):
        self.open_preview()
        self.type(RIG_WITH_DARK_SUN, "other.json")
        self.show()
        self.assert_shows(BLUE, ON_THE_WALL)


class Pointing(PreviewCase):
    def test_the_cursor_selects_the_thing_under_it(self):
        self.write({"entities": [{"mesh": "cube"}]}, "_e.json")
        self.open_preview(RIG.replace("{ // A rig.", '{ "include": ["_e.json"],')
                             .replace('"name": "wall", ', ""))
        for words, path in (("1.0", "lights.sun"), ("diffuse", "materials.white"),
                            ('"quad"', "entities.1"), ("height", "camera")):
            self.move_cursor(words)
            self.assert_selected(path)
        self.assertEqual(self.calls("window/showDocument"), [])

    def test_a_cursor_in_another_scene_selects_nothing(self):
        self.open_preview()
        self.type(RIG, "other.json")
        self.move_cursor("1.0", "other.json")
        self.calls("")
        self.step("mousemove", *ON_THE_WALL)
        self.assertEqual(self.traced("selected"), [])

    def test_a_click_moves_the_cursor_and_that_leaves_the_selection_alone(self):
        self.open_preview()
        self.step("mousemove", *ON_THE_WALL, "click", LEFT_BUTTON)
        shown = self.receive_call("window/showDocument")["params"]
        self.assertEqual((shown["uri"], shown["selection"]["start"]),
                         (self.uri(), position_of(RIG, RIG.index('{ "name": "wall"'))))
        self.move_cursor('"wall"')
        self.calls("")
        self.step("mousemove_relative", 1, 1)
        self.assertEqual(self.traced("selected"), [["entities.wall"]])

    def test_ctrl_e_goes_to_this_editor(self):
        self.open_preview()
        self.move_cursor("1.0")
        self.assert_selected("lights.sun")
        self.press("ctrl+e")
        self.assertEqual(self.receive_call("window/showDocument")["params"]["selection"]["start"],
                         position_of(RIG, RIG.index('{ "name": "sun"')))


class Editing(PreviewCase):
    def test_a_drag_is_one_edit_of_the_buffer_when_it_ends(self):
        self.write(RIG)
        self.open_preview()
        self.click("lights.sun")
        self.point_at("intensity")
        self.step("mousedown", LEFT_BUTTON)
        for _ in range(3):
            self.step("mousemove_relative", "--", -20, 0)
        self.assert_shows(BLUE, ON_THE_WALL)
        self.assertEqual(self.calls("workspace/applyEdit"), [])
        self.step("mouseup", LEFT_BUTTON)
        self.apply_next_edit()
        self.assertEqual(self.texts["s.json"], RIG_WITH_DARK_SUN)
        self.assertEqual(self.read(), RIG)

        self.type(RIG)  # As the editor's undo does.
        self.assert_shows(MAGENTA, ON_THE_WALL)

    def test_a_typed_number_is_one_edit_of_the_buffer_when_it_is_entered(self):
        self.open_preview()
        self.click("lights.sun")
        self.click("intensity")
        self.step("type", "0")
        self.assert_shows(BLUE, ON_THE_WALL)
        self.assertEqual(self.calls("workspace/applyEdit"), [])
        self.enter(".5")
        self.apply_next_edit()
        self.assertEqual(self.texts["s.json"], RIG.replace("1.0", "0.5"))

    def test_a_drag_while_the_text_is_broken_never_lands(self):
        self.open_preview()
        self.click("entities.wall")
        self.type(RIG.replace("1.0", "1."))
        self.wait_for("broken")
        self.point_at("grip move X")
        self.step("mousedown", LEFT_BUTTON)
        self.step("mousemove_relative", 30, 0)
        self.step("mouseup", LEFT_BUTTON)
        self.type(RIG_WITH_DARK_SUN)
        self.assert_shows(BLUE, ON_THE_WALL)
        self.step("mousemove_relative", 1, 0)
        self.assertEqual(self.calls("workspace/applyEdit"), [])

    def test_undo_in_the_window_edits_the_buffer_back(self):
        self.open_preview()
        self.darken_sun()
        self.apply_next_edit()
        self.press("ctrl+z")
        self.apply_next_edit()
        self.assertEqual(self.texts["s.json"], RIG)

    def test_a_change_that_is_refused_is_kept_and_offered_again_on_request(self):
        self.open_preview()
        self.darken_sun()
        self.send(id=self.receive_call("workspace/applyEdit")["id"], result={"applied": False})
        self.wait_for("The editor did not take the change")
        self.step("mousemove", *ON_THE_WALL)
        self.assertEqual(self.calls("workspace/applyEdit"), [])
        self.press("ctrl+s")
        self.apply_next_edit()
        self.assertEqual(self.texts["s.json"], RIG_WITH_DARK_SUN)


class Ending(PreviewCase):
    def test_the_window_opens_again_after_it_is_closed_and_shaders_still_compile(self):
        self.use_empty_shader_cache()
        self.write(surface_shader("s.emissive = float3(0, 1, 0);"), "m.hlsl")
        self.open_preview()
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.xdotool("key", "ctrl+q")
        self.wait_until(lambda: self.color_at(ON_THE_WALL) != MAGENTA, "the window to close")
        self.type(wall({"shader": "m.hlsl"}, ambient=0.000001))
        self.assertEqual(self.diagnostics(), [])
        self.show("s.json")
        self.assert_shows(GREEN, ON_THE_WALL)

    def test_it_ends_with_the_server_even_while_an_edit_is_unanswered(self):
        self.open_preview()
        self.darken_sun()
        self.receive_call("workspace/applyEdit")
        self.request("shutdown")
        self.notify("exit")
        self.assertEqual(self.server.wait(PATIENCE_SECONDS), SUCCESS)


class WithNoWindow(ServerCase):
    def test_with_no_display_the_user_is_told_and_the_server_goes_on(self):
        self.type(RIG)
        self.request("workspace/executeCommand", command="diorama.preview")
        self.assertIn("no display", self.receive_call("window/showMessage")["params"]["message"])
        self.assertTrue(self.ask("hover", '{"cam|era": {}}'))

    def test_a_shader_that_no_scene_uses_has_no_preview(self):
        self.type(surface_shader(""), "m.hlsl")
        error = self.reply_to("workspace/executeCommand", command="diorama.preview")["error"]
        self.assertEqual((error["code"], error["message"]),
                         (REQUEST_FAILED, "no scene in this workspace uses m.hlsl"))
