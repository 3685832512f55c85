"""What is offered at the cursor, in sound and in half-typed text."""
import shutil

from support.folders import ROOT
from support.language_server import ServerCase, edited
from support.scenes import light_shader, post_shader, surface_shader

SHAPES = ["cube", "sphere", "cylinder", "cone", "plane", "quad", "torus", "capsule"]


class CompletionCase(ServerCase):
    def offered(self, text, name="s.json"):
        return [item["label"] for item in self.ask("completion", text, name)]

    def accept(self, text, label):
        item, = (item for item in self.ask("completion", text) if item["label"] == label)
        return edited(self.texts["s.json"], [item["textEdit"]])


class Keys(CompletionCase):
    def test_they_are_those_of_the_object_that_it_lacks(self):
        self.assertEqual(self.offered('{"environment": {"fog": {"Start": 1, |}}}'),
                         ["color", "end"])

    def test_a_key_with_no_value_yet_does_not_take_the_next_key_for_one(self):
        self.assertEqual(self.offered('{"environment": {"fog": {"start":\n"end": 2, |}}}'),
                         ["color"])

    def test_each_has_its_help(self):
        item = self.ask("completion", '{"environment": {"fog": {"|"}}}')[0]
        self.assertEqual(item["documentation"], "What distant surfaces fade to.")

    def test_they_suit_the_type_that_an_include_gives(self):
        self.write({"lights": [{"name": "sun", "type": "directional"}]}, "_l.json")
        keys = self.offered('{"include": ["_l.json"], "lights": [{"name": "sun", "|"}]}')
        self.assertIn("angle", keys)
        self.assertNotIn("outer_angle", keys)

    def test_an_object_in_place_of_a_number_is_a_track(self):
        self.assertEqual(self.offered('{"camera": {"fov": {|}}}'), ["keys", "ease", "repeat"])

    def test_a_named_value_has_those_of_its_use(self):
        self.assertIn("shininess",
                      self.offered('{"values": {"m": {|}}, "entities": [{"material": "$m"}]}'))

    def test_accepting_one_completes_its_quotes_and_its_colon(self):
        rows = (("|", '"fov": '), ('"|"', '"fov": '), ('"f|', '"fov": '), ("fo|", '"fov": '),
                ('"f|x": 3', '"fov": 3'), ('"f|, "height": 2', '"fov": , "height": 2'))
        for typed, result in rows:
            with self.subTest(typed):
                self.assertEqual(self.accept('{"x-😀": 1, "camera": { %s }}' % typed, "fov"),
                                 '{"x-😀": 1, "camera": { %s }}' % result)

    def test_a_tests_path_is_offered_step_by_step(self):
        text = '{"lights": [{"name": "sun", "type": "point"}], "tests": [{"set": {"%s"}}]}'
        self.assertEqual(self.offered(text % "lights.|"), ["sun"])
        self.assertEqual(self.accept(text % "lights.s|", "sun"), text % "lights.sun")
        self.assertIn("intensity", self.offered(text % "lights.sun.|"))
        self.assertEqual(self.accept(text % "lights.s|x.range", "sun"), text % "lights.sun.range")

    def test_a_name_with_a_dot_is_a_step_in_brackets(self):
        text = '{"entities": [{"name": "B.1"}], "tests": [{"set": {"%s"}}]}'
        self.assertEqual(self.accept(text % "entities.B|", '["B.1"]'), text % r'entities[\"B.1\"]')
        self.assertIn("scale", self.offered(text % r'entities[\"B.1\"].sc|'))


class Words(CompletionCase):
    def test_they_are_the_fields_own(self):
        self.assertEqual(self.offered('{"render": {"method": "|"}}'), ["raster", "trace"])

    def test_between_two_quotes_an_offer_needs_no_edit_past_the_cursor(self):
        edit = self.ask("completion", '{"render": {"method": "|"}}')[0]["textEdit"]
        self.assertEqual(edit["newText"], "raster")
        self.assertEqual(edit["range"]["end"], self.at_cursor["position"])

    def test_true_and_false_take_no_quotes(self):
        self.assertEqual(self.accept('{"render": {"vsync": |}}', "false"),
                         '{"render": {"vsync": false}}')

    def test_nothing_is_offered_where_nothing_fits(self):
        for text in ('{"values": {"a": 1}, "camera": { // |\n}}', '{"camera": { /* | */ }}',
                     '{"values": {"a": 1}, "camera": {"fov": 0.|5}}',
                     '{"render": {"method": "trace"|}}', '|{"camera": {}}'):
            with self.subTest(text):
                self.assertEqual(self.offered(text), [])


class Names(CompletionCase):
    def setUp(self):
        super().setUp()
        self.write({"values": {"ember": "#f70"}, "materials": {"oak": {}},
                    "meshes": {"rod": {"shape": "cylinder"}}, "cameras": {"top": {}},
                    "entities": [{"name": "a", "children": [{"name": "arm"}]},
                                 {"name": "b", "children": [{"name": "arm"}]}]}, "_lib.json")

    def names(self, rest):
        offered = self.offered('{"include": ["_lib.json"], "materials": {"ash": {}},\n' + rest)
        return [name for name in offered if name != "$ember"]

    def test_they_come_from_this_file_and_its_includes(self):
        rows = (('"entities": [{"material": "|"}]}', ["oak", "ash"]),
                ('"entities": [{"mesh": "|"}]}', ["rod", *SHAPES]),
                ('"tests": [{"camera": "|"}]}', ["top"]),
                ('"camera": {"target": "|"}}', ["a", "a/arm", "b", "b/arm"]),
                ('"entities": [{"name": "|"}]}', ["a", "b"]),
                ('"meshes": {"|"}}', ["rod"]))
        for rest, names in rows:
            with self.subTest(rest):
                self.assertEqual(self.names(rest), names)

    def test_after_a_dollar_they_are_the_values(self):
        self.assertEqual(self.offered('{"include": ["_lib.json"], "entities": [{"mesh": "$|"}]}'),
                         ["$ember"])

    def test_they_are_found_in_half_typed_text(self):
        for rest in ('"entities": [{"material": "o|', '"entities": [{"material": |',
                     '"entities": [{"material": "o| }]}',
                     '"entities": [{"mesh": "cube" "material": "|", "scale": }]}',
                     '"entities": [{"position": [1, 2, "material": "|"}]}',
                     '"entities": [{"name": "x",\n{"material": "|"}]}',
                     '"entities": [{"name": "x\n"material": "|"}]}',
                     '"camera": {"fov": \n"height": 2}, "entities": [{"material": "|"}]}'):
            with self.subTest(rest):
                self.assertEqual(self.names(rest), ["oak", "ash"])

    def test_those_after_the_break_are_found_too(self):
        self.assertEqual(
            self.offered('{"entities": [{"material": "| }],\n"materials": {"late": {}}}'), ["late"])

    def test_they_are_found_while_an_include_is_broken_or_missing(self):
        self.type('{"materials": {"elm": {"diffuse": ', "_lib.json")
        self.assertEqual(self.offered('{"include": ["gone.json", "_lib.json"], '
                                      '"entities": [{"material": "|"}]}'), ["elm"])

    def test_an_include_is_offered_those_of_the_scene_that_uses_it(self):
        self.write({"include": ["_part.json"], "materials": {"pine": {}}})
        self.write({}, "_part.json")
        self.assertEqual(self.offered('{"entities": [{"material": "|"}]}', "_part.json"), ["pine"])

    def test_one_with_a_quote_or_a_dollar_is_escaped(self):
        text = r'{"materials": {"$6\"": {}}, "entities": [{"material": "%s"}]}'
        self.assertEqual(self.accept(text % "|", '$$6"'), text % r'$$6\"')


class Files(CompletionCase):
    def setUp(self):
        super().setUp()
        for name in ("maps/wood.png", "maps/chair.glb", "glow.hlsl", "_lib.json", "s.json"):
            self.write("{}", name)

    def test_they_are_those_that_the_key_takes(self):
        rows = (('{"materials": {"m": {"diffuse_map": "maps/|"}}}', ["../", "wood.png"]),
                ('{"meshes": {"m": {"file": "maps/|"}}}', ["../", "chair.glb"]),
                ('{"render": {"post_shader": "|"}}', ["../", "maps/", "glow.hlsl"]),
                ('{"include": ["|"]}', ["../", "maps/", "_lib.json"]))
        for text, names in rows:
            with self.subTest(text):
                self.assertEqual(self.offered(text), names)

    def test_accepting_one_keeps_its_folder(self):
        text = '{"environment": {"sky": "%s"}}'
        self.assertEqual(self.accept(text % "m|", "maps/"), text % "maps/")
        self.assertEqual(self.accept(text % "maps/w|", "wood.png"), text % "maps/wood.png")

    def test_accepting_a_folder_keeps_what_follows_it(self):
        text = '{"environment": {"sky": "%s"}}'
        self.assertEqual(self.accept(text % "m|/wood.png", "maps/"), text % "maps/wood.png")


class Assets(CompletionCase):
    def test_a_model_gives_its_parts_materials_and_clips(self):
        shutil.copy(ROOT / "assets/walker.glb", self.folder)
        model, = self.dump({"entities": [{"mesh": {"file": "walker.glb"}}]})["models"]
        clips = [clip["name"] for clip in model["clips"]]
        rows = (('"parts": {"|', [name for name in model["parts"] if name]),
                ('"materials": {"|', [name for name in model["materials"] if name] + ["*"]),
                ('"animation": "|', clips), ('"player": {"walk": {"clip": "|', clips))
        for typed, names in rows:
            with self.subTest(typed):
                self.assertEqual(self.offered('{"meshes": {"w": {"file": "walker.glb"}}, '
                                              '"entities": [{"mesh": "w", ' + typed), names)

    def test_a_shader_gives_its_params_from_its_unsaved_text(self):
        self.write(surface_shader(""), "m.hlsl")
        self.type(surface_shader("s.emissive = glow * noise.Load(0).r;",
                                 "cbuffer Params { float3 glow; }; Texture2D noise;"), "m.hlsl")
        items = self.ask("completion", '{"materials": {"base": {"shader": "m.hlsl"}, '
                                       '"m": {"extends": "base", "params": {"|"}}}}')
        self.assertEqual([(item["label"], item["detail"]) for item in items],
                         [("glow", "float3"), ("noise", "Texture2D")])

    def test_so_does_a_post_shader(self):
        self.write(post_shader("color *= gain;", "cbuffer Params { float gain; };"), "p.hlsl")
        self.assertEqual(self.offered('{"render": {"post_shader": "p.hlsl", "params": {|}}}'),
                         ["gain"])

    def test_so_does_each_of_a_list(self):
        for name in ("gain", "lift"):
            self.write(post_shader(f"color *= {name};", f"cbuffer Params {{ float {name}; }};"),
                       f"{name}.hlsl")
        text = '{"render": {"post_shader": ["gain.hlsl", "lift.hlsl"], "params": {|}}}'
        self.assertEqual(self.offered(text), ["gain", "lift"])

    def test_so_does_a_light_shader(self):
        self.write(light_shader("diffuse = mul(turn, diffuse);",
                                "cbuffer Params { float3x3 turn; };"), "l.hlsl")
        item, = self.ask("completion",
                         '{"materials": {"m": {"light_shader": "l.hlsl", "params": {"|"}}}}')
        self.assertEqual((item["label"], item["detail"]), ("turn", "float3x3"))
