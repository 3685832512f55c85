"""`diorama bench` reports what it drew. No test looks at its times."""
from support.drawing import DrawingCase

CUBES = {"entities": [{"mesh": "cube", "grid": {"count": [7, 1, 1]}}]}


class Bench(DrawingCase):
    def test_the_text_has_the_same_adapter_and_count_as_the_json(self):
        report = self.bench(CUBES)
        text = self.call("bench", "s.json", "--size", "16x16", "--frames", 1).stdout
        self.assertEqual(report["drawn"], 7)
        self.assertIn(report["adapter"], text)
        self.assertRegex(text, r"drawn +7\n")

    def test_a_flying_camera_leaves_the_scene_behind(self):
        for control, drawn in (("orbit", 7), ("fly", 0)):
            with self.subTest(control):
                camera = {"position": [0, 0, -30], "control": control, "speed": 1e4}
                self.assertEqual(self.bench({**CUBES, "camera": camera}, frames=3)["drawn"], drawn)
