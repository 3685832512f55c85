"""No command writes its output over a file that it read, or over a scene; and what `test` reports."""
import json
import os

from PIL import Image

from support.harness import FRONT, Case, flat

TEXTURED = {"camera": FRONT, "render": {"size": [16, 16]},
            "entities": [{"name": "wall", "mesh": "quad", "material": {"diffuse_map": "t.png"}}]}


class Outputs(Case):
    def setUp(self):
        super().setUp()
        Image.new("RGB", (2, 2), "red").save(self.folder / "t.png")

    def assert_keeps(self, name, *arguments, reason="it is an input of this command"):
        before = (self.folder / name).read_bytes()
        done = self.call(*arguments, status=1)
        self.assertIn("was not replaced: " + reason, done.stdout + done.stderr)
        self.assertEqual((self.folder / name).read_bytes(), before)

    def test_render_keeps_the_scenes_texture_by_any_path(self):
        self.write(TEXTURED)
        (self.folder / "link.png").symlink_to("t.png")
        for output in ("t.png", "./t.png", "link.png"):
            with self.subTest(output):
                self.assert_keeps("t.png", "render", "s.json", "-o", output)

    def write_textured_model(self):
        self.write("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n", "m.obj")
        self.write("newmtl a\nmap_Kd t.png\n", "m.mtl")

    def test_render_keeps_a_models_texture(self):
        self.write_textured_model()
        self.assert_keeps("t.png", "render", "m.obj", "-o", "t.png")

    def test_render_keeps_a_models_texture_that_the_scene_paints_over(self):
        self.write_textured_model()
        self.write({"entities": [{"mesh": {"file": "m.obj"}, "material": {"diffuse": "#f00"}}]})
        self.assert_keeps("t.png", "render", "s.json", "-o", "t.png")

    def test_a_texture_that_this_run_leaves_out_is_kept(self):
        Image.new("RGB", (2, 2), "blue").save(self.folder / "u.png")
        self.write(TEXTURED)
        self.write({"include": ["s.json"], "entities": [{"name": "wall", "material": {"diffuse_map": "u.png"}}]}, "over.json")
        for command in (("render", "s.json", "--set", "entities.wall.material.diffuse_map=null"), ("render", "over.json"),
                        ("sweep", "s.json", "--vary", "entities.wall.material.diffuse_map=u.png,null")):
            with self.subTest(command):
                self.assert_keeps("t.png", *command, "-o", "t.png")

    def test_render_may_write_a_reference_that_the_scene_names(self):
        self.write({**flat(1), "values": {"r": "t.png"},
                    "tests": [{"name": "a", "image": "t.png"}, {"name": "b", "image": "$r"}]})
        self.call("render", "s.json", "-o", "t.png", "--size", "8x8")
        self.assertEqual(self.picture("t.png").shape, (8, 8, 4))

    def test_a_sequence_keeps_a_texture_that_has_a_frames_name(self):
        (self.folder / "t.png").rename(self.folder / "f1.png")
        self.write(json.dumps(TEXTURED).replace("t.png", "f1.png"))
        self.assert_keeps("f1.png", "render", "s.json", "--frames", 2, "-o", "f%d.png")

    def test_sweep_keeps_a_texture_of_any_cell(self):
        Image.new("RGB", (2, 2), "blue").save(self.folder / "u.png")
        self.write(TEXTURED)
        self.assert_keeps("u.png", "sweep", "s.json", "--vary", "entities.0.material.diffuse_map=u.png,t.png", "-o", "u.png")

    def test_an_earlier_output_is_replaced(self):
        self.write(TEXTURED)
        for _ in range(2):
            self.call("render", "s.json", "-o", "o.png")
            self.call("test", "s.json", "--junit", "results.json", "--report", "report")

    def test_update_keeps_the_scenes_texture(self):
        self.write({**TEXTURED, "tests": [{"name": "t", "image": "t.png"}]})
        self.assert_keeps("t.png", "test", "s.json", "--update")

    def test_update_keeps_a_texture_that_only_a_later_scenes_test_uses(self):
        self.write({**flat(1), "tests": [{"name": "t", "size": [8, 8], "image": "t.png"}]}, "a.json")
        self.write({**flat(1), "tests": [{"name": "t", "size": [8, 8], "set": {"environment.sky": "t.png"}}]}, "b.json")
        self.assert_keeps("t.png", "test", ".", "--update")

    def test_junit_keeps_a_scene_that_it_was_given_by_mistake(self):
        self.write(TEXTURED, "b.json")
        for name, text in (("a.json", "{}"), ("a.json", "broken"), ("a.scene", "\n" * 300 + "// Mine.\n{}")):
            with self.subTest(text):
                self.write(text, name)
                self.assert_keeps(name, "test", "--junit", name, "b.json", reason="it is a scene")

    def test_junit_keeps_a_reference_image(self):
        self.write({**flat(1), "tests": [{"name": "t", "size": [8, 8], "image": "t.png"}]})
        self.assert_keeps("t.png", "test", "s.json", "--junit", "t.png")


class Reports(Case):
    def test_update_leaves_the_reference_of_a_test_that_fails_otherwise(self):
        self.write({**flat(1), "tests": [{"name": "t", "size": [16, 16], "entities": 1, "image": True}]})
        self.call("test", "s.json", "--update")
        reference = (self.folder / "refs/s/t.png").read_bytes()
        self.write({"tests": [{"name": "t", "size": [16, 16], "entities": 1, "image": True}]})
        self.assertIn("was not updated", self.call("test", "s.json", "--update", status=1).stdout)
        self.assertEqual((self.folder / "refs/s/t.png").read_bytes(), reference)

    def test_a_missing_texture_is_reported_once_for_all_tests(self):
        self.write("mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n", "m.obj")
        self.write("newmtl a\nmap_Kd gone.png\n", "m.mtl")
        self.write({"render": {"size": [8, 8]}, "entities": [{"mesh": {"file": "m.obj"}}],
                    "tests": [{"name": "a", "image": True}, {"name": "b", "set": {"render.msaa": 1}}]})
        self.assertEqual(self.call("test", "s.json", "--update").stderr.count("gone.png"), 1)

    def test_an_error_in_vary_is_labelled_vary(self):
        self.write(flat(1))
        for axis in ("camera.height=-1,2", "entities.moon.scale=1,2"):
            with self.subTest(axis):
                self.assertRegex(self.call("sweep", "s.json", "--vary", axis, "-o", "o.png", status=1).stderr, r"\A--vary:")

    def test_an_error_in_a_tests_set_is_at_its_line(self):
        self.write('{"tests": [{"name": "t", "set": {\n"camera.fov": -1}}]}')
        self.assertIn("s.json:2:15: error", self.call("test", "s.json", status=1).stdout)

    def test_a_test_that_sets_something_of_the_tests_is_warned_of(self):
        self.write({"tests": [{"name": "t", "size": [8, 8], "set": {"tests.t.time": 1}}]})
        self.assertIn("a test cannot change the tests", self.call("test", "s.json").stderr)

    def test_each_test_starts_from_the_file_and_takes_set_last(self):
        def expecting(name, color, **changes):
            return {"name": name, "set": changes, "pixels": [{"at": [8, 8], "color": color}]}
        self.write({**flat("$c"), "values": {"c": "#f00"}, "render": {"size": [16, 16]}, "tests": [
            expecting("changed", "#0f0", **{"values.c": "#0f0"}), expecting("plain", "#f00"),
            expecting("other", "#f00", **{"render.msaa": 1})]})
        self.call("test", "s.json", "--set", "tests.plain.time=1")
        self.assertIn("2 passed, 1 failed", self.call("test", "s.json", "--set", "values.c=#f00", status=1).stdout)

    def test_a_tests_path_starts_at_the_file_that_holds_it(self):
        os.mkdir(self.folder / "rig")
        Image.new("RGB", (2, 1), "blue").save(self.folder / "rig/sky.png")
        self.write({"values": {"picture": "sky.png"}}, "rig/a.json")
        self.write({"include": ["rig/a.json"], "tests": [
            {"name": "t", "size": [8, 8], "set": {"environment.sky": "$picture"}, "pixels": [{"at": [4, 4], "color": "#00f"}]}]})
        self.call("test", "s.json")
