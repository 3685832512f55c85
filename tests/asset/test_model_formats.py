"""Reading each model format, whole or damaged, with no GPU. render/test_models.py draws them."""
import math

from support import fbx, gltf, model_files
from support.bad_inputs import MEMORY_EATING_COLLADA, SELF_HOLDING_COLLADA
from support.case import Case
from support.model_files import EVERY_FORMAT, TRIANGLE


def scene_with(name):
    """Names the model at line 2, column 19."""
    return '{"entities": [\n{"mesh": {"file": "%s"}}]}' % name


class ModelCase(Case):
    def assert_model_refused(self, name, content, reason=""):
        self.write(content, name)
        self.assert_refused(scene_with(name), "s.json:2:19: error", f"cannot load {name}: {reason}")

    def assert_model_warns(self, name, content, warning):
        self.write(content, name)
        self.assert_warned(scene_with(name), warning)


class WholeFiles(ModelCase):
    def test_each_format_loads_with_no_warning(self):
        for name, content in EVERY_FORMAT.items():
            with self.subTest(name):
                self.write(content, name)
                self.assert_accepted(scene_with(name))

    def test_parts_and_materials_keep_their_names(self):
        for name in ("plain.dae", "text.fbx", "binary.fbx", "inline.gltf", "plain.glb"):
            with self.subTest(name):
                self.write(EVERY_FORMAT[name], name)
                model, = self.call_json("dump", name)["models"]
                self.assertIn("part", model["parts"])
                self.assertIn("paint", model["materials"])

    def test_an_extension_may_be_in_capitals(self):
        self.write(model_files.text_stl(), "PART.STL")
        self.assert_accepted(scene_with("PART.STL"))

    def test_a_glb_may_hold_its_texture(self):
        self.write_image([255, 0, 0])
        model = gltf.square(gltf.textured())
        model.add_texture(self.read_bytes("t.png"))
        (self.folder / "t.png").unlink()
        self.write(model.as_glb(), "m.glb")
        self.assert_accepted(scene_with("m.glb"))

    def test_a_gltf_files_cameras_are_listed(self):
        model = gltf.triangle(TRIANGLE)
        model.add("cameras", {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}})
        model.add_node(name="close", camera=0)
        self.write(model.as_glb(), "m.glb")
        self.assertEqual(self.call_json("dump", "m.glb")["models"][0]["cameras"], ["close"])


class DamagedFiles(ModelCase):
    def test_a_file_that_is_cut_short_is_an_error_at_the_line(self):
        """What is left of an OBJ file is a whole one, of fewer things."""
        for name in EVERY_FORMAT.keys() - {"plain.obj"}:
            with self.subTest(name):
                content = EVERY_FORMAT[name]
                self.assert_model_refused(name, content[:len(content) // 3])

    def test_an_empty_file_is_an_error_at_the_line(self):
        for name in ("m.obj", "m.stl", "m.ply", "m.dae", "m.fbx", "m.gltf", "m.glb"):
            with self.subTest(name):
                self.assert_model_refused(name, "")

    def test_a_text_file_in_utf_16_is_told_to_be_utf_8(self):
        for name in ("plain.obj", "text.stl", "text.ply", "text.fbx", "inline.gltf"):
            with self.subTest(name):
                self.assert_model_refused(name, EVERY_FORMAT[name].encode("utf-16"),
                                          "this is not UTF-8 text; save the file as UTF-8")

    def test_so_is_an_mtl_file_in_a_warning(self):
        self.write("newmtl paint\nKd 1 0 0\n".encode("utf-16"), "m.mtl")
        self.assert_model_warns("m.obj", model_files.obj(mtl="m.mtl"),
                                "the materials in m.mtl are left out: this is not UTF-8 text")

    def test_a_file_of_another_kind_is_told_the_formats(self):
        self.write(model_files.obj(), "m.blend")
        self.assert_refused(scene_with("m.blend"), "is not a .gltf, .glb, .obj")

    def test_a_face_that_names_a_missing_vertex_is_an_error(self):
        for name, content in (("m.obj", "v 0 0 0\nf 1 2 9\n"),
                              ("m.ply", model_files.text_ply(corners=(0, 1, 9)))):
            with self.subTest(name):
                self.assert_model_refused(name, content)

    def test_a_vertex_that_is_not_finite_is_an_error(self):
        points = [(math.inf, 0, 0), *TRIANGLE[1:]]
        for name, content in (("m.stl", model_files.binary_stl(points)),
                              ("m.fbx", fbx.as_binary(fbx.triangle(points)))):
            with self.subTest(name):
                self.assert_model_refused(name, content, "a vertex is not a finite number")

    def test_a_gltf_buffer_that_is_cut_short_is_an_error(self):
        model = gltf.square(gltf.UNLIT)
        self.write(model.buffer[:50], "m.bin")
        self.assert_model_refused("m.gltf", model.as_text("m.bin"))

    def test_a_damaged_texture_in_a_glb_is_only_a_warning(self):
        model = gltf.square(gltf.textured())
        model.add_texture(b"not a picture")
        self.assert_model_warns("m.glb", model.as_glb(), "image 0 in m.glb")


class FilesThatBreakTheImporter(ModelCase):
    """It runs in a process of its own, where a crash or a runaway is only an error."""

    def test_a_node_that_holds_itself(self):
        self.assert_model_refused("m.dae", SELF_HOLDING_COLLADA, "the importer crashed")

    def test_an_import_that_eats_memory_is_stopped_at_the_limit(self):
        self.assert_model_refused("m.dae", MEMORY_EATING_COLLADA,
                                  "the importer needed more than its limit of 768 MiB")


class Warnings(ModelCase):
    def test_a_fully_transparent_material_is_warned_of(self):
        self.write("newmtl paint\nTr 1\n", "m.mtl")
        self.assert_model_warns("m.obj", model_files.obj(mtl="m.mtl"), "fully transparent")

    def test_a_texture_that_is_nowhere_is_warned_of(self):
        self.write("newmtl paint\nmap_Kd green paint.png\n", "m.mtl")
        self.assert_model_warns("m.obj", model_files.obj(mtl="m.mtl"), "green paint.png")

    def test_a_name_that_could_be_either_of_two_files_is_warned_of(self):
        self.write_image([0, 200, 0], "Paint.png")
        self.write_image([200, 0, 0], "PAINT.png")
        self.write("newmtl paint\nmap_Kd paint.png\n", "m.mtl")
        self.assert_model_warns("m.obj", model_files.obj(mtl="m.mtl"),
                                "could be PAINT.png or Paint.png")

    def test_a_map_or_an_option_that_is_not_shown_is_named(self):
        self.write_image([0, 200, 0])
        for line, name in (("refl t.png", "refl"), ("map_fur t.png", "map_fur"),
                           ("map_Kd -mm 0.5 2 t.png", "-mm"), ("illum 7", "refraction (illum)"),
                           ("Pr 1\nmap_Ks t.png", "map_Ks"),
                           ("Pc 1", "Ps, Pc or aniso, without Pr or Pm,")):
            with self.subTest(line):
                self.write(f"newmtl paint\n{line}\n", "m.mtl")
                self.assert_model_warns("m.obj", model_files.obj(mtl="m.mtl"),
                                        f'the {name} of the material "paint" is not shown')

    def test_a_scan_in_the_millions_of_metres_is_told_what_is_lost(self):
        far = [(x + 500_000, y + 5_000_000, z) for x, y, z in model_files.scaled(TRIANGLE, 10)]
        for name, content in (("m.obj", model_files.obj(far)),
                              ("m.ply", model_files.text_ply(far))):
            with self.subTest(name):
                self.assert_model_warns(name, content, "positions go in steps of 0.5")

    def test_a_missing_material_file_is_warned_of(self):
        self.assert_model_warns("m.obj", model_files.obj(mtl="gone.mtl"), "gone.mtl")
