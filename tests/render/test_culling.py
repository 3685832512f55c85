"""Skipping hidden entities and distant lights never changes the picture."""
from support.drawing import DrawingCase
from support.scenes import HEAD_ON_SUN

SIZE = "96x64"


class Culling(DrawingCase):
    def test_shadows_are_the_same_wherever_the_camera_is_among_their_casters(self):
        cubes = {"mesh": "cube", "grid": {"count": [27, 27, 27], "spacing": 3}, "spin": 40}
        self.write({"camera": {"position": [0, 0, -1], "target": [0, 0, 40]},
                    "lights": [{"type": "directional", "direction": [1, -2, 1], "shadows": True}],
                    "entities": [cubes]})
        places = "camera.position=[20,9,-70],[1.5,1.5,-20],[-30,4.5,10],[0,60,41]"
        for name, culling in (("culled.png", "true"), ("whole.png", "false")):
            self.call("sweep", "s.json", "--size", SIZE, "--time", 1, "--vary", places,
                      "--set=render.culling=" + culling, "-o", name)
        self.assert_same_varied_picture("culled.png", "whole.png")

    def test_many_moving_cubes_among_many_lamps_are_the_same(self):
        lamps = {"type": "point", "range": 9, "intensity": 5,
                 "scatter": {"count": 40, "size": [50, 50, 20]}}
        cube = {"mesh": "cube", "vary": {"tint": [0, 1], "spin": [[0, 0, 0], [0, 0, 90]]}}
        rows = ((4, {"grid": {"count": [27, 27, 27]}}),
                (1, {"scatter": {"count": 20000, "size": [40, 40, 0]}}))
        for msaa, copies in rows:
            with self.subTest(msaa=msaa, copies=copies):
                self.write({"camera": {"position": [10, 8, -35]}, "render": {"msaa": msaa},
                            "lights": [lamps, HEAD_ON_SUN], "entities": [{**cube, **copies}]})
                # Culling uses what the frame before saw, so the third frame is compared.
                for name, culling in (("culled%d.png", "true"), ("whole%d.png", "false")):
                    self.call("render", "s.json", "--size", SIZE, "--frames", 3, "--fps", 1,
                              "--set=render.culling=" + culling, "-o", name)
                self.assert_same_varied_picture("culled2.png", "whole2.png")

    def test_a_count_that_is_no_multiple_of_32_draws_no_extra_copies(self):
        cubes = {"mesh": "cube", "grid": {"count": [103, 10, 1]}}
        report = self.bench({"render": {"culling": False}, "entities": [cubes]})
        self.assertEqual(report["drawn"], 103 * 10)
