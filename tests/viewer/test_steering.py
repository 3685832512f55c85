"""With no GPU, a slow picture has fewer pixels while the user steers."""
from support.colors import BLUE, RED
from support.scenes import FRONT, post_shader, unlit
from support.window import LEFT_BUTTON, MIDDLE_OF_WINDOW, WINDOW_WIDTH, WindowCase, from_center

SHARP = 1

# Slow on any processor. Its right half is red, and its left blue only in a sharp picture.
SLOW = post_shader(f"""
    float sum = 0;
    [loop] for (uint n = 0; n < 1500; n++) {{ sum += sin(sum + i.uv.x); }}
    float3 left = i.size.x == {WINDOW_WIDTH} ? float3(0, 0, 1) : 0;
    color = (i.uv.x < 0.5 ? left : float3(1, 0, 0)) * (sum < 1e9 ? 1 : 0);
""")


class Steering(WindowCase):
    def open_slow_window(self, control="orbit"):
        self.write(SLOW, "p.hlsl")
        self.open_window({"camera": {**FRONT, "control": control},
                          "render": {"post_shader": "p.hlsl"},
                          "entities": [{"mesh": "cube", "material": unlit()}]})
        self.assert_shows(BLUE, from_center(-100, 0))
        self.xdotool("mousemove", *MIDDLE_OF_WINDOW)
        self.focus()
        self.xdotool("key", "space")  # Or the shader would have it drawn all the time.

    def steer_until_rough(self, *step):
        def is_rough():
            self.xdotool(*step)
            return self.last_frame().coarseness > SHARP
        self.wait_until(is_rough, "a rough picture")

    def test_a_drag_is_rough_and_is_sharp_again_when_it_stops(self):
        self.open_slow_window()
        self.xdotool("mousedown", LEFT_BUTTON)
        self.steer_until_rough("mousemove_relative", 1, 0)
        self.wait_until(lambda: self.last_frame().coarseness == SHARP, "a sharp picture")
        self.assert_shows(BLUE, from_center(-100, 0))

    def test_the_wheel_is_rough(self):
        self.open_slow_window()
        wheel_down = 5
        self.steer_until_rough("click", wheel_down)

    def test_flying_is_rough_and_still_fills_the_window(self):
        self.open_slow_window("fly")
        self.xdotool("keydown", "w")
        self.assert_shows((0, 0, 0), from_center(-10, 250))
        self.assert_shows(RED, from_center(10, 250))
