"""`diorama bench` reports what it drew. No test asks that a time be short."""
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

    def test_triangles_are_counted_whether_the_cpu_or_the_gpu_picks_them(self):
        sun = {"type": "spot", "position": [0, 900, 0], "direction": [0, -1, 0], "shadows": True}
        for count in (7, 2000):
            with self.subTest(count):
                balls = {"mesh": {"shape": "torus", "slices": 10, "stacks": 5},
                         "grid": {"count": [count, 1, 1]}}
                report = self.bench({"render": {"culling": False}, "lights": [sun],
                                     "entities": [balls]})
                triangles = count * 2 * 10 * 5
                self.assertEqual(report["triangles"], triangles)
                self.assertEqual(report["shadow_triangles"], triangles)

    def test_the_passes_divide_the_gpus_time_between_them(self):
        report = self.bench(CUBES)
        passes = report["passes_ms"]
        self.assertEqual(list(passes), ["entities", "shadows", "depth", "occlusion", "softening",
                                        "lights", "opaque", "background", "blended", "on_top",
                                        "post"])
        total = sum(spread["median"] for spread in passes.values())
        rounding = 0.001 * len(passes)
        self.assertTrue(0 < total <= report["gpu_ms"]["median"] + rounding, report)

    def test_the_text_lists_the_passes_under_the_gpus_time(self):
        self.write(CUBES)
        text = self.call("bench", "s.json", "--size", "16x16", "--frames", 1).stdout
        self.assertRegex(text, r"gpu_ms +median .*\n  entities +median .*\n  shadows +median")
