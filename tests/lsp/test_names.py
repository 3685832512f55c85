"""Going to a name's definition, finding its uses, and renaming it, across files and scenes."""
from support.language_server import REQUEST_FAILED, ServerCase

LIBRARY = """{ "values": { "😀": 1, "ember": "#f70" },
  "materials": { "oak": { "diffuse": "$ember" } },
  "meshes": { "rod": { "shape": "cylinder" } }, "cameras": { "top": {} },
  "lights": [{ "name": "sun", "type": "directional" }],
  "entities": [{ "name": "robot", "children": [{ "name": "arm" }] }] }"""
HALL = '{ "include": ["../_lib.json"],\n  "entities": [{ "material": "oak" }] }'


def scene(rest):
    return '{ "include": ["_lib.json"],\n  %s }' % rest


class NamesCase(ServerCase):
    def setUp(self):
        super().setUp()
        self.write(LIBRARY, "_lib.json")
        self.write(HALL, "rooms/hall.json")
        self.write(scene(""))
        self.write({"materials": {"oak": {}}, "entities": [{"material": "oak"}]}, "unrelated.json")


class Definitions(NamesCase):
    def test_each_kind_of_name_leads_to_its_own(self):
        rows = (('"entities": [{ "tint": "$em|ber" }]', 1, '"ember"'),
                ('"entities": [{ "material": "o|ak" }]', 2, '"oak"'),
                ('"entities": [{ "mesh": "r|od" }]', 3, '"rod"'),
                ('"tests": [{ "camera": "t|op" }]', 3, '"top"'),
                ('"camera": { "parent": "robot/a|rm" }', 5, '"arm"'),
                ('"tests": [{ "set": { "lights.s|un.range": 2 } }]', 4, '"sun"'),
                ('"lights": [{ "name": "s|un", "intensity": 2 }]', 4, ""))
        for rest, line, text in rows:
            with self.subTest(rest):
                self.assertEqual(self.place(self.ask("definition", scene(rest))),
                                 ("_lib.json", line, text))

    def test_a_path_leads_to_its_file(self):
        location = self.ask("definition", '{"include": ["rooms/../_l|ib.json"]}')
        self.assertEqual(location["uri"], self.uri("_lib.json"))

    def test_an_unknown_name_leads_nowhere(self):
        self.assertIsNone(self.ask("definition", scene('"entities": [{ "material": "e|lm" }]')))


class References(NamesCase):
    def references(self, text, name="s.json", with_definition=False):
        found = self.ask("references", text, name, context={"includeDeclaration": with_definition})
        return sorted(map(self.place, found))

    def test_they_are_in_every_scene_that_shares_the_name_and_no_other(self):
        self.assertEqual(self.references(scene('"materials": { "m": { "extends": "o|ak" } }')),
                         [("rooms/hall.json", 2, '"oak"'), ("s.json", 2, '"oak"')])

    def test_the_definition_is_listed_once_if_it_is_asked_for(self):
        self.assertEqual(
            self.references(LIBRARY.replace('"ember"', '"em|ber"'), "_lib.json", True),
            [("_lib.json", 1, '"ember"'), ("_lib.json", 2, '"$ember"')])

    def test_an_entity_is_named_by_its_steps_and_not_by_its_childrens(self):
        text = scene('"camera": { "parent": "ro|bot", "target": "arm", "focus": "robot/arm" },'
                     '"tests": [{ "name": "t", "set": { "entities.robot.scale": 2 } }]')
        self.assertEqual([text for _, _, text in self.references(text)],
                         ['"entities.robot.scale"', '"robot"', '"robot/arm"'])


class Renaming(NamesCase):
    USES_OAK = scene('"entities": [{ "name": "😀", "material": "o|ak" }]')

    def refusal(self, text, new_name):
        self.type(text)
        error = self.reply_to("textDocument/rename", **self.at_cursor, newName=new_name)["error"]
        self.assertEqual(error["code"], REQUEST_FAILED)
        return error["message"]

    def test_it_changes_every_scene_that_shares_the_name_and_writes_no_file(self):
        changed = self.after(self.ask("rename", self.USES_OAK, newName="참나무"))
        self.assertEqual(changed, {name: self.text_of(name).replace("oak", "참나무")
                                   for name in ("s.json", "_lib.json", "rooms/hall.json")})
        self.assertEqual(self.read("_lib.json"), LIBRARY)

    def test_an_edit_does_not_split_two_letters_that_begin_with_the_same_bytes(self):
        text = '{"materials": {"|가": {}}}'
        self.assertEqual(self.after(self.ask("rename", text, newName="각")),
                         {"s.json": '{"materials": {"각": {}}}'})

    def test_it_keeps_a_closed_files_mark_and_line_endings(self):
        self.write("\ufeff" + LIBRARY.replace("\n", "\r\n"), "_lib.json")
        changed = self.after(self.ask("rename", scene('"entities": [{ "tint": "$emb|er" }]'),
                                      newName="glow"))
        self.assertEqual(changed["_lib.json"], self.text_of("_lib.json").replace("ember", "glow"))

    def test_an_editor_that_takes_versions_gets_them(self):
        self.capabilities = {"workspace": {"workspaceEdit": {"documentChanges": True}}}
        self.type("{}")
        changes = self.ask("rename", self.USES_OAK, newName="elm")["documentChanges"]
        self.assertEqual({self.name_of(change["textDocument"]["uri"]):
                          change["textDocument"]["version"] for change in changes},
                         {"s.json": 2, "_lib.json": None, "rooms/hall.json": None})

    def test_a_scene_that_removes_the_thing_follows(self):
        self.write(scene('"cameras": {"top": null}, "lights": [{"name": "sun", "remove": true}]'),
                   "bare.json")
        for name in ("top", "sun"):
            text = LIBRARY.replace(f'"{name}"', f'"|{name}"')
            self.assertEqual(self.after(self.ask("rename", text, "_lib.json", newName="x")),
                             {file: self.text_of(file).replace(name, "x")
                              for file in ("_lib.json", "bare.json")})

    def test_a_renamed_test_warns_of_its_reference(self):
        self.ask("rename", '{"tests": [{"name": "f|ront", "image": true}]}', newName="back")
        self.assertIn("rename front.png to back.png",
                      self.receive_call("window/showMessage")["params"]["message"])

    def test_it_starts_from_the_bare_name(self):
        prepared = self.ask("prepareRename", scene('"entities": [{ "tint": "$emb|er" }]'))
        self.assertEqual(prepared["placeholder"], "ember")

    def test_a_name_that_another_scene_has_taken_is_refused(self):
        self.write('{"include": ["_lib.json"], "materials": {"elm": {}}}', "yard.json")
        self.assertRegex(self.refusal(self.USES_OAK, "elm"), 'yard.json: .* "elm" already')

    def test_it_is_refused_while_a_scene_that_shares_the_name_is_broken(self):
        self.write(HALL[:-1], "rooms/hall.json")
        self.assertIn("hall.json", self.refusal(self.USES_OAK, "elm"))

    def test_it_is_refused_in_a_workspace_that_is_too_large_to_search(self):
        for index in range(50_000):
            (self.folder / str(index)).touch()
        self.assertIn("limit of 50,000", self.refusal(self.USES_OAK, "elm"))

    def test_a_key_of_the_format_is_refused(self):
        self.assertIn("can be renamed", self.refusal(scene('"cam|era": {}'), "eye"))
