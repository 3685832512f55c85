"""A path that `diorama set` is given starts at the working folder, and is restated from the file's.

Here the scene is in sub/, and the new files are in art/.
"""
from support import model_files
from support.case import Case
from support.colors import BLACK
from support.scenes import post_shader


class PathCase(Case):
    def setUp(self):
        super().setUp()
        self.write_image(BLACK, "sub/old.png")
        self.write_image(BLACK, "art/new.png")

    def saved(self, scene, *assignments):
        self.write(scene, "sub/s.json")
        self.call("set", "sub/s.json", *assignments)
        return self.read_json("sub/s.json")


class WhatIsNoPath(PathCase):
    def test_a_color_in_a_value_called_sky(self):
        scene = {"values": {"sky": "#0000ff"}, "environment": {"background": "$sky"}}
        self.assertEqual(self.saved(scene, "values.sky=#ff0000")["values"], {"sky": "#ff0000"})

    def test_a_word_whose_key_ends_in_map(self):
        self.assertEqual(self.saved({}, "render.tone_map=aces"), {"render": {"tone_map": "aces"}})

    def test_a_name_that_ends_like_a_picture(self):
        self.assertEqual(self.saved({"entities": [{}]}, "entities.0.name=new.png"),
                         {"entities": [{"name": "new.png"}]})


class NamedValues(PathCase):
    def test_a_value_is_a_path_where_it_is_used_as_one(self):
        self.write(model_files.obj(), "art/thing.obj")
        scene = {"values": {"prop": "none"}, "meshes": {"m": {"file": "$prop"}}}
        self.assertEqual(self.saved(scene, "values.prop=art/thing.obj")["values"],
                         {"prop": "../art/thing.obj"})

    def test_a_value_that_only_other_scenes_use_is_a_path_if_it_names_a_file(self):
        palette = {"values": {"wood": "old.png", "mood": "calm", "oak": {"diffuse_map": "old.png"}}}
        saved = self.saved(palette, "values.wood=art/new.png", "values.mood=art",
                           "values.oak.diffuse_map=art/new.png")
        self.assertEqual(saved["values"], {"wood": "../art/new.png", "mood": "art",
                                           "oak": {"diffuse_map": "../art/new.png"}})

    def test_such_a_value_may_have_a_dollar_sign_in_its_path(self):
        self.write_image(BLACK, "$art/new.png")
        saved = self.saved({"values": {"wood": "old.png"}}, "values.wood=$$art/new.png")
        self.assertEqual(saved["values"], {"wood": "../$art/new.png"})


class Restating(PathCase):
    def test_a_field_that_holds_a_path(self):
        self.assertEqual(self.saved({}, "environment.sky=art/new.png"),
                         {"environment": {"sky": "../art/new.png"}})

    def test_an_include(self):
        self.write({}, "art/rig.json")
        self.assertEqual(self.saved({}, 'include=["art/rig.json"]'),
                         {"include": ["../art/rig.json"]})

    def test_a_shader_and_its_textures_but_not_its_other_params(self):
        self.write(post_shader("color = k * t.Sample(linear_clamp, i.uv).rgb;",
                               "Texture2D t; cbuffer Params { float3 k; };\n"), "art/p.hlsl")
        saved = self.saved({}, 'render={"post_shader": "art/p.hlsl", '
                               '"params": {"t": "art/new.png", "k": "#f00"}}')
        self.assertEqual(saved["render"], {"post_shader": "../art/p.hlsl",
                                           "params": {"t": "../art/new.png", "k": "#f00"}})

    def test_a_path_that_a_test_sets_but_not_its_other_values(self):
        saved = self.saved({"tests": [{"name": "t"}]}, 'tests.t.set={"environment.sky": '
                           '"art/new.png", "render.tone_map": "aces"}')
        self.assertEqual(saved["tests"][0]["set"],
                         {"environment.sky": "../art/new.png", "render.tone_map": "aces"})

    def test_from_a_folder_that_is_a_link(self):
        (self.folder / "sub/deep").mkdir()
        (self.folder / "link").symlink_to("sub/deep")
        rows = {"art/new.png": "../../art/new.png", "not-yet.png": "../../not-yet.png",
                "sub/deep/t.png": "t.png", "link/t.png": "t.png", "link/../old.png": "../old.png"}
        for given, written in rows.items():
            with self.subTest(given):
                self.write({"tests": [{"name": "t"}]}, "link/s.json")
                self.call("set", "link/s.json", "tests.t.image=" + given)
                self.assertEqual(self.read_json("link/s.json")["tests"][0]["image"], written)
