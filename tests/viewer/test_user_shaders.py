"""A user's shader in the window."""
from support.scenes import surface_shader, wall
from support.window import LEFT_BUTTON, MIDDLE_OF_WINDOW, WindowCase


class UserShaders(WindowCase):
    def open_shaded(self, source):
        self.write(source, "m.hlsl")
        self.open_window(wall({"shader": "m.hlsl"}, ambient=1))
        self.wait_for("loaded")

    def test_a_first_click_shows_a_busy_sign_and_explains_a_shader_with_an_unused_param(self):
        self.open_shaded(surface_shader("s.roughness = k;", "cbuffer Params { float k = 0.5; };\n"))
        self.xdotool("mousemove", *MIDDLE_OF_WINDOW, "click", LEFT_BUTTON)
        self.wait_for("selected")
        self.assertEqual(self.traced("selected"), [["entities.wall"]])
        self.assertGreater(self.count("busy"), 0)
        self.assertEqual(self.read("messages"), "")

    def test_nan_pixels_are_reported(self):
        self.open_shaded(surface_shader("s.emissive = sqrt(i.position.x);"))
        self.wait_for_message("this shader gives NaN")
