"""The timeline, the key buttons and a player that has clips, through the real window."""
from support import gltf
from support.colors import BLACK, BLUE, MAGENTA, WHITE
from support.gltf_rigs import add_clip, ribbon
from support.panels import ON_THE_WALL, PIXELS_PER_UNIT, RIG, PanelsCase
from support.scenes import dark_room
from support.window import LEFT_BUTTON, from_center

KEYS = '{ "keys": [[0, 1], [2, 0], [4, 1]], "ease": "step" }'
KEYED_RIG = RIG.replace("1.0", KEYS)
RULER_SECONDS = 5


class TimelineCase(PanelsCase):
    def time(self):
        return float(self.traced("time")[-1][0])

    def open_paused(self, scene):
        self.open_panels(scene)
        self.click("button Go to the start")
        self.click("lights.sun")

    def scrub_to(self, time):
        left, top, right, _ = self.rectangle_of("timeline")
        x = round(left + (right - left) * time / RULER_SECONDS)
        self.step("mousemove", *self.on_screen(x, top + 5))
        self.step("click", LEFT_BUTTON)


class Timeline(TimelineCase):
    def test_the_mouse_scrubs_and_snaps_to_the_marks_of_the_selection(self):
        self.open_paused(KEYED_RIG)
        self.assertEqual({float(words[0]) for words in self.traced("mark")}, {0, 2, 4})
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.scrub_to(1.93)
        self.assertEqual(self.time(), 2)
        self.assert_shows(BLUE, ON_THE_WALL)

    def test_its_buttons_step_and_play(self):
        self.open_paused(KEYED_RIG)
        self.click("button Step forward")
        self.assert_near(self.time(), 1 / 60)
        self.click("button Pause")
        self.wait_until(lambda: self.time() > 0.5, "time to pass")


class KeyButtons(TimelineCase):
    def test_a_plain_value_is_keyed_and_then_changed_at_another_time(self):
        self.open_paused(RIG)
        self.click("key of intensity")
        self.type_into("time", "2")
        self.type_into("intensity", "0")
        self.assert_shows(BLUE, ON_THE_WALL)
        self.save()
        self.assertEqual(self.saved_value("1.0"), {"keys": [[0, 1], [2, 0]]})

    def test_at_a_key_the_button_removes_it(self):
        self.open_paused(KEYED_RIG)
        self.scrub_to(2)
        self.click("key of intensity")
        self.assert_shows(MAGENTA, ON_THE_WALL)
        self.save()
        self.assertEqual(self.read(), KEYED_RIG.replace(" [2, 0],", ""))


class Player(PanelsCase):
    def test_a_model_walks_with_its_front_first_and_idles_when_it_stops(self):
        """Only its front is drawn, which faces the camera; "walk" holds it above the middle."""
        model = add_clip(ribbon(material=gltf.UNLIT), "idle", (0, "translation", [(0, -2, 0)] * 2))
        add_clip(model, "walk", (0, "translation", [(0, 0, 0)] * 2))
        self.write(model.as_glb(), "m.glb")
        player = {"idle": "idle", "walk": "walk", "speed": 0.001}
        self.open_window(dark_room([{"mesh": {"file": "m.glb"}, "player": player}]))
        above, below = from_center(0, -PIXELS_PER_UNIT), from_center(0, PIXELS_PER_UNIT)
        self.assert_shows(WHITE, below)
        self.focus()

        self.xdotool("keydown", "s")
        self.assert_shows(WHITE, above)
        self.xdotool("keyup", "s")
        self.assert_shows(WHITE, below)

        self.xdotool("keydown", "w")
        self.assert_shows(BLACK, below)
        self.wait_until(lambda: self.last_frame().player_z > 0.001, "it to walk away")
        self.assert_shows(BLACK, above)
