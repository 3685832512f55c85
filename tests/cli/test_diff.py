"""`dump --full` and `diff`: a scene's values, whatever files and spellings give them."""
import json
import re

from support import model_files
from support.case import BAD_INPUT, SUCCESS, WRONG_CALL, Case
from support.colors import BLUE, RED
from support.folders import BUILD, ROOT
from support.scenes import post_shader, surface_shader

SCENE = {
    "camera": {"position": [0, 0, -5]},
    "cameras": {"top": {}},
    "meshes": {"ball": {"shape": "sphere"}},
    "materials": {"clay": {}},
    "lights": [{"name": "sun", "type": "spot"}],
    "entities": [{"name": "a", "mesh": "ball", "material": "clay", "grid": {"count": [2, 2, 2]}}],
    "tests": [{"name": "t"}],
}


def light(**values):
    return {"lights": [{"name": "sun", "type": "point", **values}]}


class FullDump(Case):
    def values(self, scene):
        return self.dump(scene, "--full")["values"]

    def test_it_has_defaults_and_a_grid_is_one_item(self):
        values = self.values(SCENE)
        self.assertEqual((values["lights.sun.intensity"], values["entities.a.grid.count"],
                          values["entities.a.grid.spacing"]), (1, [2, 2, 2], 2))
        self.assertEqual({path.split(".")[1] for path in values if "entities" in path}, {"a"})

    def test_a_default_of_another_kind_of_thing_is_left_out(self):
        values = self.values(SCENE)
        self.assertIn("lights.sun.outer_angle", values)
        self.assertNotIn("lights.sun.angle", values)
        self.assertNotIn("materials.clay.roughness", values)

    def test_it_has_what_is_inherited(self):
        values = self.values({**SCENE, "materials": {"clay": {"extends": "base"},
                                                     "base": {"shininess": 7}}})
        self.assertEqual((values["materials.clay.shininess"], values["cameras.top.position"]),
                         (7, [0, 0, -5]))

    def test_a_track_is_one_value(self):
        values = self.values(light(color={"keys": [[0, "#F00"], [1.0, [1, 1, 1]]]}))
        self.assertEqual(values["lights.sun.color"],
                         {"keys": [[0, "#ff0000"], [1, 1]], "ease": "linear", "repeat": "once"})

    def test_each_line_can_be_set_again_and_changes_nothing(self):
        scene = {**SCENE, "entities": [{"name": "B.1", "children": [{"mesh": {"shape": "cone"}}]}]}
        values = self.values(scene)
        again = self.dump(scene, "--full",
                          *(f"--set={path}={json.dumps(value)}" for path, value in values.items()))
        self.assertEqual(again["values"], values)


class DiffCase(Case):
    def changes(self, old, new):
        self.write(old, "old/s.json")
        self.write(new, "new/s.json")
        done = self.run_to_end([*self.program, "diff", "old/s.json", "new/s.json", "--format=json"],
                               self.env)
        self.assertNotIn("error", done.stderr)
        changes = json.loads(done.stdout)["changes"]
        self.assertEqual(done.returncode, BAD_INPUT if changes else SUCCESS)
        return changes

    def values(self, old, new):
        return [(change["path"], change["old"], change["new"]) for change in self.changes(old, new)]


class Meaning(DiffCase):
    def test_each_ordinary_edit_is_one_change(self):
        rows = (("lights.sun.intensity", 1, 1.1), ("lights.sun.color", 1, "#ff0000"),
                ("lights.sun.range", None, 4), ("materials.clay.shininess", 10, 40),
                ("meshes.ball.slices", 48, 6), ("entities.a.rotation", [0, 0, 0], [0, 9, 0]),
                ("entities.a.visible", True, False), ("entities.a.grid.spacing", 2, [1, 2, 3]),
                ("entities.a.mesh", "ball", {"shape": "cone", "slices": 5}),
                ("entities.a.x-mass", None, 5),
                ("entities.a.vary", None, {"tint": [0, 1]}), ("cameras.top.fov", 45, 20),
                ("render.tone_map", "none", "agx"), ("render.ambient_occlusion", False, True),
                ("environment.fog", None, {}), ("tests.t.time", 0, 2),
                ("lights.sun.target", None, "a[0,0,0]"))
        for path, old, new in rows:
            with self.subTest(path):
                self.write(SCENE)
                self.call("set", "s.json", f"{path}={json.dumps(new)}")
                self.assertEqual(self.values(SCENE, self.read()), [(path, old, new)])

    def test_another_way_to_say_the_same_is_no_change(self):
        self.write(light(intensity=2), "new/_rig.json")
        old = {**light(intensity=2), "entities": [{"name": "a", "mesh": "cube"}, {"name": "b"}]}
        rows = ({"values": {"two": 2, "unused": 1}, **light(intensity="$two")},
                {"include": ["_rig.json"], "lights": []},
                light(Intensity="2.0", color="#FFF", position=[0, 0, 0], enabled=True),
                {"entities": [{"name": "b", "scale": [1, 1, 1]}, {"mesh": "Cube", "name": "a"}]})
        for new in rows:
            with self.subTest(new):
                self.assertEqual(self.changes(old, {**old, **new}), [])

    def test_another_way_to_give_a_shape_a_clip_or_a_param_is_no_change(self):
        def scene(shape, clip, glow, gain):
            return {"render": {"post_shader": "../p.hlsl", "params": {"glow": glow, "gain": gain}},
                    "entities": [{"mesh": shape},
                                 {"mesh": {"file": "../w.glb"}, "animation": clip}]}

        self.write((ROOT / "assets/walker.glb").read_bytes(), "w.glb")
        params = "cbuffer Params { float3 glow; float gain; };"
        self.write(post_shader("color = glow * gain;", params), "p.hlsl")
        self.assertEqual(self.changes(scene("cone", "walk", "#f00", "2"),
                                      scene({"shape": "cone"}, {"clip": "walk"}, [1, 0, 0], 2)), [])

    def test_the_usual_colour_is_a_change_on_a_mesh_with_vertex_colours(self):
        mesh = {"positions": [[0, 0, 0], [0, 1, 0], [1, 0, 0]], "colors": [1, 1, 1]}
        self.assertEqual(self.values({"entities": [{"mesh": mesh, "material": {}}]},
                                     {"entities": [{"mesh": mesh, "material": {"diffuse": 0.8}}]}),
                         [("entities.0.material.diffuse", None, 0.8)])

    def test_the_usual_value_is_a_change_to_a_models_material_through_extends_too(self):
        self.write(model_files.obj(), "m.obj")
        entities = [{"mesh": {"file": "../m.obj"}, "materials": {"*": {"extends": "m"}}}]
        self.assertEqual(self.values({"entities": entities, "materials": {"m": {}}},
                                     {"entities": entities, "materials": {"m": {"shininess": 10}}}),
                         [("entities.0.materials.*.shininess", None, 10)])

    def test_no_lights_are_not_the_default_lights(self):
        self.assertEqual(len(self.changes({}, {"lights": []})), 2)

    def test_a_key_that_a_later_file_outranks_does_not_count(self):
        for folder, rotation in (("old", [0, 1, 0]), ("new", [0, 2, 0])):
            self.write({"camera": {"rotation": rotation}}, f"{folder}/_c.json")
        scene = {"include": ["_c.json"], "camera": {"target": [0, 0, 1]}}
        self.assertEqual(self.changes(scene, scene), [])

    def test_a_change_through_an_include_and_a_value_has_the_line_that_gives_it(self):
        scene = {"include": ["_v.json"], **light(intensity="$power")}
        self.write('{"values": {"power": 1}}', "old/_v.json")
        self.write('{"values":\n{"power": 1.1}}', "new/_v.json")
        self.assertEqual(self.changes(scene, scene), [
            {"path": "lights.sun.intensity", "old": 1, "new": 1.1, "source": "new/_v.json:2"}])
        self.assertEqual(self.call("diff", "old/s.json", "new/s.json", status=BAD_INPUT).stdout,
                         "lights.sun.intensity: 1 -> 1.1 (new/_v.json:2)\n")

    def test_an_inherited_change_has_the_line_of_its_base(self):
        text = '{"materials": {"a": {"extends": "b"},\n"b": {"shininess": %d}}}'
        self.assertEqual([change["source"] for change in self.changes(text % 2, text % 3)],
                         ["new/s.json:2"] * 2)

    def test_a_whole_item_is_one_change(self):
        crate = {"name": "crate", "mesh": "cube"}
        self.assertEqual(self.values({}, {"entities": [crate]}), [("entities.crate", None, crate)])
        self.assertEqual(self.values({"entities": [crate]}, {}), [("entities.crate", crate, None)])

    def test_an_unnamed_item_is_paired_with_its_equal_and_else_in_order(self):
        self.assertEqual(
            self.values({"entities": [{"scale": 2}, {"scale": 3}, {"scale": 3}, {"scale": 4}]},
                        {"entities": [{"scale": 3}, {"scale": 3}, {"scale": 5}, {"scale": 2}, {}]}),
            [("entities.2.scale", 4, 5), ("entities.4", None, {})])

    def test_a_long_value_is_cut_to_where_it_differs(self):
        self.changes({"x-list": [1] * 500 + [2]}, {"x-list": [1] * 500 + [3]})
        said = self.call("diff", "old/s.json", "new/s.json", status=BAD_INPUT).stdout
        self.assertRegex(said, r"^x-list: \.\.\.[ ,1]{1,30}2\] -> \.\.\.[ ,1]{1,30}3\] ")

    def test_a_control_character_in_a_name_does_not_reach_the_terminal(self):
        self.changes({}, {"materials": {"\x1bc": {}}})
        self.assertNotIn("\x1b", self.call("diff", "old", "new", status=BAD_INPUT).stdout)


class Assets(DiffCase):
    SCENE = {"entities": [{"mesh": {"file": "m.obj"}},
                          {"mesh": "cube", "material": {"shader": "m.hlsl"}}]}

    def setUp(self):
        super().setUp()
        for folder in ("old", "new"):
            self.write(model_files.obj(mtl="m.mtl"), f"{folder}/m.obj")
            self.write("newmtl paint\nmap_Kd t.png\n", f"{folder}/m.mtl")
            self.write_image(RED, f"{folder}/t.png")
            self.write('#include "h.hlsli"\n', f"{folder}/m.hlsl")
            self.write(surface_shader(""), f"{folder}/h.hlsli")

    def paths(self):
        return [change["path"] for change in self.changes(self.SCENE, self.SCENE)]

    def test_equal_copies_are_no_change(self):
        self.assertEqual(self.paths(), [])

    def test_a_models_texture_and_a_shaders_header_are_noticed(self):
        self.write_image(BLUE, "new/t.png")
        self.write(surface_shader("s.emissive = 1;"), "new/h.hlsli")
        self.assertCountEqual(self.paths(), ['files["t.png"]', 'files["h.hlsli"]'])

    def test_the_dump_lists_them_and_none_of_the_programs_own(self):
        self.write(self.SCENE, "new/s.json")
        self.assertCountEqual(self.call_json("dump", "new/s.json", "--full")["files"],
                              ["m.obj", "m.mtl", "t.png", "m.hlsl", "h.hlsli"])

    def test_a_path_that_moves_to_an_include_in_another_folder_is_no_change(self):
        self.write({"environment": {"sky": "../t.png"}}, "new/rig/_sky.json")
        self.assertEqual(self.changes({"environment": {"sky": "t.png"}},
                                      {"include": ["rig/_sky.json"]}), [])


class Folders(DiffCase):
    def test_scenes_are_paired_by_name_and_a_broken_one_stops_no_other(self):
        self.write("{", "new/broken.json")
        self.write({}, "old/broken.json")
        self.write({}, "old/gone.json")
        self.write({}, "new/deep/fresh.json")
        self.changes(light(), light(intensity=2))
        done = self.call("diff", "old", "new/", status=BAD_INPUT)
        self.assertIn("new/broken.json:1:2: error", done.stderr)
        self.assertRegex(done.stdout, r"^deep/fresh.json: added\ns.json:\n"
                                      r"  lights.sun.intensity: 1 -> 2 .*\ngone.json: removed\n$")

    def test_a_file_and_a_folder_are_a_wrong_call(self):
        self.write({}, "old/s.json")
        self.call("diff", "old", "old/s.json", status=WRONG_CALL)

    def test_the_manuals_git_alias_compares_with_a_commit(self):
        alias, = re.findall(r"^git config alias.*?'$", (ROOT / "docs/commands.md").read_text(),
                            re.MULTILINE | re.DOTALL)
        self.write({"include": ["../_rig.json"]}, "scenes/s.json")
        self.write(light(), "_rig.json")
        self.run_tool("sh", "-ec", "git init -q; git add .; "
                      f"git -c user.name=a -c user.email=a commit -qm a; {alias}")
        self.write(light(intensity=2), "_rig.json")
        done = self.run_to_end(["git", "scene-diff"],
                               {**self.env, "PATH": f"{BUILD}:{self.env['PATH']}"})
        self.assertEqual((done.returncode, done.stdout),
                         (BAD_INPUT, "s.json:\n  lights.sun.intensity: 1 -> 2 (_rig.json:6)\n"))
