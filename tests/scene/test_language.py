"""The scene language and its messages, with no GPU."""
import json
import re

import jsonschema

from support.harness import ROOT, Case, flat


class Language(Case):
    def dump(self, scene, *arguments):
        self.write(scene)
        return json.loads(self.call("dump", "s.json", *arguments).stdout)

    def test_all_errors_come_in_one_run(self):
        self.refuses('{\n"materials": {"gold": {"difuse": 1}},\n"lights": [{"type": "point", "color": [255, 128, 0]}],'
                     '\n"entities": [{"mesh": "cube", "material": "glod"}], "objects": []}',
                     "s.json:2:24", '"diffuse"?', "s.json:3:", "#ff8000", "s.json:4:", '"gold"?', '"entities"?')

    def test_habits_are_named(self):
        for text, cause in [('{"a": 1.0f}', "suffix"), ('{"a": 1,5}', "decimal comma"), ("{'a': 1}", "single quotes"),
                            ("{“a”: 1}", "curly"), ("{a: 1}", "unquoted"), ("{\n<<<<<<< x\n}", "merge-conflict"),
                            ("{}".encode("utf-16"), "UTF-8"), ('{"version": 2}', "newer"), ("", "empty"),
                            ('{"render": {"toneMap": "aces", "tone_map": "aces"}}', "repeated"),
                            ('{\t"x-장면": 1, "b": 1}', "\n   \t" + " " * 13 + "^"),
                            ({"camera": {"position": [0, 0, 0]}}, "equals its target")]:
            self.refuses(text, cause)

    def test_no_escape_character_reaches_the_terminal(self):
        for text in ('{"\\u001b[2J": 1}', '{"x-a": "\x1b[2J"}', '{/* \x1b[2J */ "b": 1}'):
            with self.subTest(text):
                self.write(text)
                message = self.call("check", "s.json", status=1).stderr
                self.assertIn("\\u001b[2J", message)
                self.assertNotIn("\x1b", message)

    def test_limits_and_cycles(self):
        grid = {"grid": {"count": [100, 100, 100]}}
        self.refuses({"entities": [{**grid, "children": [grid]}]}, "20,000,000")
        self.refuses({"lights": [{"type": "point", **grid}]}, "4,096")
        self.refuses("[" * 100, "limit of 64")
        self.refuses({"meshes": {"m": {"shape": "plane", "segments": 6000}}}, "50,000,000")
        values = {f"v{i}": [f"$v{i + 1}"] * 9 for i in range(20)}
        self.refuses({"values": {**values, "v20": 1}, "entities": "$v0"}, "8,000,000")
        self.refuses({"values": {"a": "$b", "b": "$a"}, "entities": "$a"}, "$a -> $b -> $a")
        self.refuses({"materials": {"a": {"extends": "b"}, "b": {"extends": "a"}}}, "a -> b -> a")
        self.write({"include": ["s.json"]}, "b.json")
        self.refuses({"include": ["b.json"]}, "s.json -> b.json -> s.json")
        for i in range(18):
            self.write({"include": [f"{i + 1}.json"]}, f"{i}.json")
        self.refuses({"include": ["0.json"]}, "limit of 16")

    def test_a_value_names_both_places(self):
        self.write({"values": {"c": "red"}}, "b.json")
        self.refuses({"include": ["b.json"], **flat("$c")}, "b.json:3:", "used here", "included here")

    def test_includes_merge_by_name(self):
        self.write({"values": {"x": 1}, "entities": [{"name": "a", "position": ["$x", 0, 0]}, {"name": "b"}]}, "b.json")
        found = self.dump({"include": ["b.json"], "values": {"x": 5},
                           "entities": [{"name": "b", "remove": True}, {"name": "a", "mesh": "cube"}, {"name": "c"}]},
                          "--set", "entities.c.position=[0,2,0]")["entities"]
        self.assertEqual([(e["name"], e["mesh"], e["position"]) for e in found],
                         [("a", "cube", [5, 0, 0]), ("c", None, [0, 2, 0])])

    def test_copies_and_spin(self):
        child = {"name": "k", "position": [0, 0, 1]}
        found = self.dump({"entities": [{"name": "g", "grid": {"count": [2, 1, 3]}}, {
            "name": "r", "ring": {"count": 4, "radius": 2}, "spin": 45, "children": [child]}]}, "--time", 2)
        places = {e["name"]: e["position"] for e in found["entities"]}
        self.near(places["g[1,0,0]"], [1, 0, -2], 1e-6)
        self.near(places["r[1]/k"], [2, 0, -1], 1e-6)

    def test_a_file_as_people_save_it(self):
        clean = self.dump('{"entities": [\n{"mesh": "cube", "position": [1.5, 0, 0], "cast_shadows": true}]}')
        self.assertEqual(clean, self.dump(
            '\ufeff{"Entities": [ // c\r\n{"Mesh": "CUBE", "position": ["1.5", 0, 0,], "castShadows": true},]}'))

    def test_warnings_fail_only_when_strict(self):
        self.write({"camera": {"position": [0, 0, 5], "target": [0, 0, 9]}, "lights": [], "environment": {"ambient": 0},
                    "entities": [{"mesh": "cube", "scale": [1, 0, 1]}]})
        self.call("check", "s.json")
        report = json.loads(self.call("check", ".", "--strict", "--format", "json", status=1).stdout)
        self.assertEqual([d["severity"] for d in report["files"][0]["diagnostics"]], ["warning"] * 3)

    def test_new_never_overwrites(self):
        self.call("new", "n.json")
        self.call("check", "n.json", "--strict")
        self.assertIn("exists", self.call("new", "n.json", status=1).stderr)

    def test_schema_reference_and_snippets_are_current(self):
        schema = self.call("schema").stdout
        self.assertEqual(schema, (ROOT / "scenes/diorama.schema.json").read_text())
        self.assertEqual(self.call("schema", "--format", "text").stdout, (ROOT / "docs/reference.md").read_text())
        validator = jsonschema.Draft7Validator(json.loads(schema))
        self.assertFalse(validator.is_valid({"camera": {"fov": 200}}))
        samples = [path for path in ROOT.glob("scenes/*.json") if not path.name.endswith(".schema.json")]
        self.assertTrue(samples)
        for scene in samples:
            validator.validate(json.loads(re.sub(r"(?m)^//.*", "", scene.read_text())))
        snippets = [s for page in ROOT.glob("docs/*.md") for s in re.findall(r"(?s)```jsonc\n(.*?)```", page.read_text())]
        self.assertTrue(snippets)
        self.write("newmtl Paint\nKd 1 1 1\n", "robot.mtl")
        self.write("mtllib robot.mtl\no Antenna\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n", "robot.obj")
        for snippet in snippets:
            self.write(snippet)
            self.call("check", "s.json", "--strict")
