"""No command writes its output over a file that it read, or over a scene."""
from support import model_files
from support.case import BAD_INPUT
from support.colors import BLUE, RED
from support.drawing import DrawingCase
from support.scenes import FRONT, patch

MAP_PATH = "entities.wall.material.diffuse_map"


def textured(image="t.png"):
    return {"camera": FRONT, "render": {"size": [16, 16]},
            "entities": [{"name": "wall", "mesh": "quad", "material": {"diffuse_map": image}}]}


def with_test(**test):
    return {**patch(1), "tests": [{"name": "t", "size": [8, 8], **test}]}


class OutputCase(DrawingCase):
    def setUp(self):
        super().setUp()
        self.write_image(RED, "t.png")
        self.write_image(BLUE, "u.png")

    def assert_keeps(self, name, *arguments, reason="it is an input of this command"):
        before = self.read_bytes(name)
        done = self.call(*arguments, status=BAD_INPUT)
        self.assertIn("was not replaced: " + reason, done.stdout + done.stderr)
        self.assertEqual(self.read_bytes(name), before)


class Pictures(OutputCase):
    def write_textured_model(self):
        self.write(model_files.obj(mtl="m.mtl"), "m.obj")
        self.write("newmtl paint\nmap_Kd t.png\n", "m.mtl")

    def test_render_keeps_the_scenes_texture_by_any_path(self):
        self.write(textured())
        (self.folder / "link.png").symlink_to("t.png")
        for output in ("t.png", "./t.png", "link.png"):
            with self.subTest(output):
                self.assert_keeps("t.png", "render", "s.json", "-o", output)

    def test_render_keeps_a_models_texture(self):
        self.write_textured_model()
        self.assert_keeps("t.png", "render", "m.obj", "-o", "t.png")

    def test_render_keeps_a_models_texture_that_the_scene_paints_over(self):
        self.write_textured_model()
        self.write({"entities": [{"mesh": {"file": "m.obj"}, "material": {"diffuse": "#f00"}}]})
        self.assert_keeps("t.png", "render", "s.json", "-o", "t.png")

    def test_a_texture_that_this_run_leaves_out_is_kept(self):
        self.write(textured())
        self.write({"include": ["s.json"], **textured("u.png")}, "over.json")
        for command in (("render", "s.json", "--set", MAP_PATH + "=null"),
                        ("render", "over.json"),
                        ("sweep", "s.json", "--vary", MAP_PATH + "=u.png,null")):
            with self.subTest(command):
                self.assert_keeps("t.png", *command, "-o", "t.png")

    def test_a_sequence_keeps_a_texture_that_has_a_frames_name(self):
        self.write_image(RED, "f1.png")
        self.write(textured("f1.png"))
        self.assert_keeps("f1.png", "render", "s.json", "--frames", 2, "-o", "f%d.png")

    def test_sweep_keeps_a_texture_of_any_cell(self):
        self.write(textured())
        self.assert_keeps("u.png", "sweep", "s.json", "--vary", MAP_PATH + "=u.png,t.png",
                          "-o", "u.png")

    def test_render_may_write_a_reference_that_the_scene_names(self):
        self.write({**patch(1), "values": {"r": "t.png"},
                    "tests": [{"name": "a", "image": "t.png"}, {"name": "b", "image": "$r"}]})
        self.call("render", "s.json", "-o", "t.png", "--size", "8x8")
        self.assertEqual(self.picture("t.png").shape, (8, 8, 3))

    def test_an_earlier_picture_is_replaced(self):
        self.draw(textured(), size=(4, 4))
        self.assertEqual(self.render(textured(), size=(8, 8)).shape, (8, 8, 3))


class ResultsOfTests(OutputCase):
    def test_earlier_results_are_replaced(self):
        for name in ("first", "second"):
            self.write(with_test(name=name))
            self.call("test", "s.json", "--junit", "results.json", "--report", "report")
        self.assertIn("second", self.read("results.json"))

    def test_update_keeps_the_scenes_texture(self):
        self.write({**textured(), "tests": [{"name": "t", "image": "t.png"}]})
        self.assert_keeps("t.png", "test", "s.json", "--update")

    def test_update_keeps_a_texture_that_only_a_later_scenes_test_uses(self):
        self.write(with_test(image="t.png"), "a.json")
        self.write(with_test(set={"environment.sky": "t.png"}), "b.json")
        self.assert_keeps("t.png", "test", ".", "--update")

    def test_junit_keeps_a_scene_that_it_was_given_by_mistake(self):
        self.write(textured(), "b.json")
        rows = (("a.json", "{}"), ("a.json", "broken"), ("a.scene", "\n" * 300 + "// Mine.\n{}"))
        for name, text in rows:
            with self.subTest(name=name, text=text.strip()):
                self.write(text, name)
                self.assert_keeps(name, "test", "--junit", name, "b.json", reason="it is a scene")

    def test_junit_keeps_a_reference_image(self):
        self.write(with_test(image="t.png"))
        self.assert_keeps("t.png", "test", "s.json", "--junit", "t.png")
