"""What `diorama set` writes for includes, values and paths, and that it means what --set shows."""
import fcntl
import json
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from PIL import Image

from support.harness import Case

SUN = {"name": "sun", "type": "directional", "intensity": 2}
LAMP = {"name": "lamp", "type": "point"}


class EditCase(Case):
    def read(self, name="s.json"):
        return json.loads((self.folder / name).read_text())

    def image(self, name):
        (self.folder / name).parent.mkdir(exist_ok=True)
        Image.new("RGB", (2, 1)).save(self.folder / name)

    def lights(self, *options):
        dumped = json.loads(self.call("dump", "s.json", *options).stdout)["lights"]
        return [{key: value for key, value in light.items() if key != "source"} for light in dumped]

    def set_as_previewed(self, *assignments):
        """Returns the lights, which the save and the preview have to agree on."""
        preview = self.lights(*[f"--set={assignment}" for assignment in assignments])
        self.call("set", "s.json", *assignments)
        self.assertEqual(self.lights(), preview)
        return preview


class Paths(EditCase):
    def setUp(self):
        super().setUp()
        self.image("sub/old.png")
        self.image("art/new.png")

    def set_from_above(self, scene, *assignments):
        self.write(scene, "sub/s.json")
        self.call("set", "sub/s.json", *assignments)
        return self.read("sub/s.json")

    def test_a_colour_in_a_value_called_sky_is_no_path(self):
        scene = {"values": {"sky": "#0000ff"}, "environment": {"background": "$sky"}}
        self.assertEqual(self.set_from_above(scene, "values.sky=#ff0000")["values"], {"sky": "#ff0000"})

    def test_a_word_whose_key_ends_in_map_is_no_path(self):
        self.assertEqual(self.set_from_above({}, "render.tone_map=aces"), {"render": {"tone_map": "aces"}})

    def test_a_name_that_ends_like_a_picture_is_no_path(self):
        self.assertEqual(self.set_from_above({"entities": [{}]}, "entities.0.name=new.png"), {"entities": [{"name": "new.png"}]})

    def test_a_value_is_a_path_where_it_is_used_as_one(self):
        self.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "art/thing.obj")
        scene = {"values": {"prop": "none"}, "meshes": {"m": {"file": "$prop"}}}
        self.assertEqual(self.set_from_above(scene, "values.prop=art/thing.obj")["values"], {"prop": "../art/thing.obj"})

    def test_a_value_that_only_other_scenes_use_is_a_path_if_it_names_a_file(self):
        palette = {"values": {"wood": "old.png", "mood": "calm", "oak": {"diffuse_map": "old.png"}}}
        saved = self.set_from_above(palette, "values.wood=art/new.png", "values.mood=art", "values.oak.diffuse_map=art/new.png")
        self.assertEqual(saved["values"], {"wood": "../art/new.png", "mood": "art", "oak": {"diffuse_map": "../art/new.png"}})

    def test_such_a_value_may_have_a_dollar_sign_in_its_path(self):
        self.image("$art/new.png")
        saved = self.set_from_above({"values": {"wood": "old.png"}}, "values.wood=$$art/new.png")
        self.assertEqual(saved["values"], {"wood": "../$art/new.png"})

    def test_each_kind_of_path_is_restated_from_the_files_folder(self):
        self.write("Texture2D t; cbuffer Params { float3 k; };\n"
                   "void post(PostInput i, inout float3 c) { c = k * t.Sample(linear_clamp, i.uv).rgb; }", "art/p.hlsl")
        self.write({}, "art/rig.json")
        saved = self.set_from_above({"tests": [{"name": "t"}]}, "environment.sky=art/new.png", 'include=["art/rig.json"]',
                                    'render={"post_shader": "art/p.hlsl", "params": {"t": "art/new.png", "k": "#f00"}}',
                                    'tests.t.set={"environment.sky": "art/new.png", "render.tone_map": "aces"}')
        self.assertEqual(saved, {
            "environment": {"sky": "../art/new.png"}, "include": ["../art/rig.json"],
            "render": {"post_shader": "../art/p.hlsl", "params": {"t": "../art/new.png", "k": "#f00"}},
            "tests": [{"name": "t", "set": {"environment.sky": "../art/new.png", "render.tone_map": "aces"}}]})

    def test_a_path_is_right_from_a_folder_that_is_a_link(self):
        (self.folder / "sub/deep").mkdir()
        (self.folder / "link").symlink_to("sub/deep")
        for given, written in (("art/new.png", "../../art/new.png"), ("not-yet.png", "../../not-yet.png"),
                               ("sub/deep/t.png", "t.png"), ("link/t.png", "t.png"), ("link/../old.png", "../old.png")):
            with self.subTest(given):
                self.write({"tests": [{"name": "t"}]}, "link/s.json")
                self.call("set", "link/s.json", "tests.t.image=" + given)
                self.assertEqual(self.read("link/s.json")["tests"][0]["image"], written)


class Merging(EditCase):
    def positions(self):
        return {entity["name"]: entity["position"] for entity in json.loads(self.call("dump", "s.json").stdout)["entities"]}

    def test_overriding_a_value_called_shape_keeps_the_other_values(self):
        self.write({"values": {"shape": "cube", "x": 3}, "entities": [{"name": "a", "mesh": "$shape", "position": ["$x", 0, 0]}]},
                   "b.json")
        self.write({"include": ["b.json"], "values": {"shape": "sphere"}})
        self.assertEqual(self.positions(), {"a": [3, 0, 0]})

    def test_a_value_that_is_used_as_a_mesh_is_replaced_by_one_of_another_shape(self):
        self.write({"values": {"m": {"shape": "cube", "size": 2}}, "entities": [{"mesh": "$m"}]}, "b.json")
        self.write({"include": ["b.json"], "values": {"m": {"shape": "sphere"}}})
        self.assertEqual(json.loads(self.call("dump", "s.json").stdout)["entities"][0]["mesh"], "sphere")

    def redefine_mesh(self, used_mesh):
        self.write({"values": {"m": {"shape": "sphere", "radius": 2}}, "entities": [{"name": "e", "mesh": used_mesh}]}, "b.json")
        self.write({"include": ["b.json"], "values": {"m": {"shape": "cube"}}})

    def test_a_value_merges_the_same_before_its_first_use(self):
        self.redefine_mesh("cone")
        dumped = json.loads(self.call("dump", "s.json", "--set", "entities.e.mesh=$m").stdout)
        self.assertEqual(dumped["entities"][0]["mesh"], "cube")

    def test_a_value_merges_the_same_after_its_last_use(self):
        self.redefine_mesh("$m")
        self.call("set", "s.json", "entities.e.mesh.size=2")
        self.assertEqual(self.read()["entities"], [{"name": "e", "mesh": {"shape": "cube", "size": 2}}])

    def test_children_merge_by_name_inside_a_value_that_is_used_as_an_entity(self):
        self.write({"values": {"e": {"name": "e", "children": [{"name": "a"}, {"name": "b"}]}}, "entities": ["$e"]}, "b.json")
        self.write({"include": ["b.json"], "values": {"e": {"children": [{"name": "b", "position": [0, 1, 0]}]}}})
        self.assertEqual(self.positions(), {"e": [0, 0, 0], "a": [0, 0, 0], "b": [0, 1, 0]})

    def test_a_value_that_is_a_whole_list_is_replaced_by_a_later_one(self):
        self.write({"values": {"all": [{"name": "a"}]}, "entities": "$all"}, "b.json")
        self.write({"include": ["b.json"], "values": {"all": [{"name": "b"}]}})
        self.assertEqual(list(self.positions()), ["b"])


class PreviewAndSave(EditCase):
    def include(self, *lights, **own):
        self.write({"lights": list(lights)}, "b.json")
        self.write({"include": ["b.json"], **own})

    def test_an_empty_list_removes_included_items(self):
        self.include(SUN, lights=[LAMP])
        self.assertEqual(self.set_as_previewed("lights=[]"), [])
        self.assertEqual(self.read()["lights"], [{"name": "sun", "remove": True}])

    def test_a_name_is_text_and_not_a_number(self):
        for value in ('"1.10"', "1.10"):
            with self.subTest(value):
                self.write({"lights": [{**SUN, "name": "1.1"}]})
                self.assertEqual(self.set_as_previewed("lights.0.name=" + value)[0]["name"], "1.10")

    def test_renaming_an_included_item_restates_it(self):
        self.include(SUN, lights=[LAMP])
        self.assertEqual([light["name"] for light in self.set_as_previewed("lights.sun.name=key")], ["key", "lamp"])
        self.assertEqual(self.read()["lights"], [{"name": "sun", "remove": True}, {**SUN, "name": "key"}, LAMP])

    def test_renaming_an_included_item_warns_that_it_may_move(self):
        self.include(SUN, LAMP)
        said = self.call("set", "s.json", "lights.sun.name=key").stderr
        self.assertRegex(said, r"\Ab.json:3:3: warning: .*its place in the list")
        self.assertEqual(self.call("set", "s.json", "lights.key.name=main").stderr, "")

    def test_renaming_at_source_renames_the_override_too(self):
        self.include(SUN, lights=[{"name": "sun", "intensity": 5}])
        self.call("set", "s.json", "lights.sun.name=key", "--at-source")
        self.assertEqual(self.read("b.json")["lights"], [{**SUN, "name": "key"}])
        self.assertEqual(self.read()["lights"], [{"name": "key", "intensity": 5}])

    def test_taking_the_name_of_an_included_item_is_refused_as_a_repeat(self):
        self.include(SUN, lights=[LAMP])
        self.assertIn('"sun" is repeated', self.call("set", "s.json", "lights.lamp.name=sun", status=1).stderr)

    def test_an_unnamed_included_item_is_refused_with_its_line(self):
        self.include({"type": "point"})
        for assignment in ("lights=[]", "lights.0.intensity=2"):
            with self.subTest(assignment):
                self.assertIn("b.json:3 has no name", self.call("set", "s.json", assignment, status=1).stderr)
                self.assertEqual(self.read(), {"include": ["b.json"]})

    def test_null_overrides_an_included_key_and_erases_ones_own(self):
        self.include(SUN, lights=[{**LAMP, "range": 4}])
        self.set_as_previewed("lights.sun.intensity=null", "lights.lamp.range=null", "environment.fog.end=null")
        self.assertEqual(self.read(), {"include": ["b.json"], "lights": [LAMP, {"name": "sun", "intensity": None}]})

    def test_remove_true_removes_an_item(self):
        self.include(SUN, LAMP)
        self.assertEqual([light["name"] for light in self.set_as_previewed("lights.sun.remove=true")], ["lamp"])

    def test_a_direction_takes_the_place_of_a_target(self):
        self.write({"lights": [{**SUN, "target": [1, 0, 0]}]})
        self.assertEqual(self.set_as_previewed("lights.sun.direction=[0,0,1]")[0]["direction"], [0, 0, 1])

    def test_a_new_shape_keeps_the_included_meshs_other_keys(self):
        self.write({"meshes": {"m": {"shape": "sphere", "slices": 8}}}, "b.json")
        self.write({"include": ["b.json"]})
        self.call("set", "s.json", "meshes.m.shape=cone")
        self.assertEqual(self.read()["meshes"], {"m": {"shape": "cone", "slices": 8}})

    def test_a_new_kind_of_mesh_drops_the_keys_that_no_longer_apply(self):
        self.write("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "m.obj")
        self.write({"meshes": {"m": {"shape": "sphere", "radius": 2}}}, "b.json")
        for key, value in (("shape", "cube"), ("file", "m.obj")):
            with self.subTest(key):
                self.write({"include": ["b.json"]})
                self.set_as_previewed(f"meshes.m.{key}={value}")
                self.assertEqual(self.read()["meshes"], {"m": {key: value}})

    def test_a_key_that_was_just_set_is_not_dropped_in_silence(self):
        self.write({"meshes": {"m": {"shape": "sphere"}}})
        self.assertIn("does not apply", self.call("set", "s.json", "meshes.m.radius=2", "meshes.m.shape=cube", status=1).stderr)

    def test_giving_a_place_the_name_that_it_has_changes_nothing_at_the_source(self):
        scene = {"values": {"k": 2}, "lights": [{**LAMP, "intensity": "$k"}]}
        self.write(scene)
        self.call("set", "s.json", "lights.lamp.intensity=$k", "--at-source")
        self.assertEqual(self.read(), scene)

    def test_a_change_inside_a_named_value_is_made_here_or_at_its_source(self):
        scene = {"values": {"p": [1, 2, 3]}, "lights": [{**LAMP, "position": "$p"}]}
        for options, value, position in (((), [1, 2, 3], [1, 9, 3]), (("--at-source",), [1, 9, 3], "$p")):
            with self.subTest(options):
                self.write(scene)
                self.call("set", "s.json", "lights.lamp.position.1=9", *options)
                self.assertEqual(self.read(), {"values": {"p": value}, "lights": [{**LAMP, "position": position}]})

    def test_an_item_whose_name_is_a_value_is_found_by_that_name(self):
        self.write({"values": {"n": "key"}, "lights": [{**SUN, "name": "$n"}]})
        self.assertEqual(self.set_as_previewed("lights.key.intensity=7")[0]["radiance"], [7, 7, 7])

    def test_new_and_removed_items_follow_the_layout_and_leave_comments(self):
        self.write({"lights": [SUN]}, "b.json")
        self.write('{ "include": ["b.json"],\n  "lights": [ // Ours.\n    // Warm.\n    { "name": "a", "type": "point" },\n'
                   '    { "name": "b", "type": "point" }\n  ]\n}')
        self.call("set", "s.json", "lights.sun=null", "lights.b=null")
        self.assertEqual((self.folder / "s.json").read_text(),
                         '{ "include": ["b.json"],\n  "lights": [ // Ours.\n    { "name": "sun", "remove": true },\n'
                         '    // Warm.\n    { "name": "a", "type": "point" }\n  ]\n}')


class Writing(EditCase):
    def test_of_many_sets_at_once_each_one_lands(self):
        for linked in (False, True):
            with self.subTest(linked=linked):
                self.write({"values": {f"v{i}": 0 for i in range(64)}})
                if linked:
                    os.link(self.folder / "s.json", self.folder / "other.json")
                with ThreadPoolExecutor(8) as pool:
                    list(pool.map(lambda i: self.call("set", "s.json", f"values.v{i}=1"), range(64)))
                self.assertEqual(self.read(), {"values": {f"v{i}": 1 for i in range(64)}})

    def test_a_file_that_another_set_has_half_written_is_read_again(self):
        with open(self.folder / "s.json", "wb", buffering=0) as file:
            fcntl.lockf(file, fcntl.LOCK_EX)
            file.write(b'{"camera": ')
            second = self.start([*self.program, "set", "s.json", "camera.fov=50"], env=self.env)
            time.sleep(0.3)  # For it to read the half.
            file.write(b'{"near": 1}}')
        self.assertEqual(second.wait(60), 0)
        self.assertEqual(self.read(), {"camera": {"near": 1, "fov": 50}})

    def test_set_does_not_wait_for_a_scripts_own_lock(self):
        self.write({})
        self.program = ["flock", "s.json", *self.program]
        self.call("set", "s.json", "camera.fov=50")
        self.assertEqual(self.read(), {"camera": {"fov": 50}})

    def test_a_hard_link_has_the_new_text_too(self):
        self.write('{"camera": {"fov": 40.125}}')
        os.link(self.folder / "s.json", self.folder / "other.json")
        for value in ("5", "50.0625"):
            self.call("set", "s.json", "camera.fov=" + value)
            self.assertEqual((self.folder / "other.json").read_text(), '{"camera": {"fov": %s}}' % value)
        self.assertEqual(sorted(os.listdir(self.folder)), ["other.json", "s.json"])

    def write_two_files(self, padding):
        self.write({"camera": {"fov": 40}}, "b.json")
        self.write('{"include": ["b.json"], "render": {"exposure": 1}}' + padding)
        return {name: (self.folder / name).read_bytes() for name in ("b.json", "s.json")}

    def assert_two_file_edit_fails(self, before, message):
        done = self.call("set", "s.json", "--at-source", "camera.fov=50", "render.exposure=2", status=3)
        self.assertIn(message, done.stderr)
        self.assertEqual({name: (self.folder / name).read_bytes() for name in os.listdir(self.folder)}, before)

    def test_a_second_file_that_runs_out_of_room_puts_the_first_back(self):
        before = self.write_two_files(padding=" " * 5000)
        self.program = ["prlimit", "--fsize=1000", *self.program]
        self.assert_two_file_edit_fails(before, "the other files were put back")

    def test_a_second_file_that_is_read_only_stops_the_first_being_written(self):
        before = self.write_two_files(padding="")
        (self.folder / "s.json").chmod(0o444)
        if os.geteuid() == 0:  # Root would write it all the same.
            self.program = [shutil.which("setpriv"), "--bounding-set=-dac_override", *self.program]
        self.assert_two_file_edit_fails(before, "nothing was written")
