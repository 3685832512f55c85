"""`diorama fmt`: its one style, and that it changes nothing but the layout."""
import json
import os
import random
import re

from support.case import BAD_INPUT, Case
from support.folders import ROOT

COLUMNS = 120
SEEDS = int(os.environ.get("DIORAMA_TEST_SEEDS", 0)) or 300
TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|//[^\r\n]*|/\*.*?\*/|[\w.+-]+|[][{}:]', re.DOTALL)
SCALARS = ["1.50", "-0", "1E+3", "true", "null", '"a//b"', r'"\u0041\"/*"', '"장면😀"', '"1"',
           '"%s"' % ("long " * 12), '"%s"' % ("x" * 130)]


def is_comment(token):
    return token.startswith("/")


class Author:
    """Writes JSON with numbered comments in every kind of gap."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.comment_share = self.rng.choice([0, 0.02, 0.3])
        self.count = 0

    def gap(self):
        text = self.rng.choice(["", "", " ", "\t", "\n", "\n\n\n  "])
        while self.rng.random() < self.comment_share:
            self.count += 1
            text += self.rng.choice(['// c%d "x", }\n', "/* c%d */", "/* c%d\n\n  // y */ ",
                                     "\n\n//c%d\n\n"]) % self.count
        return text

    def value(self, depth, kind=None):
        kind = kind or self.rng.choice(["scalar"] * depth + ["list", "object", "objects"])
        if kind == "scalar":
            return self.rng.choice(SCALARS)
        children = []
        for index in range(self.rng.choice([0, 1, 2, 3, 12 // (depth + 1)])):
            key = f'"k\\u0041{index}"{self.gap()}:{self.gap()}' if kind == "object" else ""
            inner = self.value(depth + 1, "object" if kind == "objects" else None)
            children.append(self.gap() + key + inner + self.gap())
        ending = self.rng.choice(["", ","]) if children else ""
        return ("{%s}" if kind == "object" else "[%s]") % (",".join(children) + ending + self.gap())

    def file(self):
        text = self.rng.choice(["", "\ufeff"]) + self.gap() + self.value(0, "object") + self.gap()
        return text.replace("\n", self.rng.choice(["\n", "\r\n"]))


class FormatCase(Case):
    def formatted(self, text):
        self.write(text)
        self.call("fmt", "s.json")
        return self.read()

    def assert_style(self, tidy):
        """The same values with no layout at all come out as `tidy`."""
        self.assertEqual(self.formatted(json.dumps(json.loads(tidy), ensure_ascii=False)), tidy)


class AnyText(Case):
    def test_it_keeps_every_token_and_comment_and_a_second_run_changes_nothing(self):
        texts = {f"{seed}.json": Author(seed).file() for seed in range(SEEDS)}
        for name, text in texts.items():
            self.write(text, name)
        self.call("fmt", ".")
        for name, text in texts.items():
            with self.subTest(name):
                before, after = TOKEN.findall(text), TOKEN.findall(self.read(name))
                self.assertEqual(list(filter(is_comment, after)), list(filter(is_comment, before)))
                self.assertEqual([token for token in after if not is_comment(token)],
                                 [token for token in before if not is_comment(token)])
        self.assertEqual(self.call("fmt", "--check", ".").stdout, "")


class Style(FormatCase):
    def test_small_things_share_a_line_and_several_things_each_get_one(self):
        self.assert_style("""{
  "camera": { "position": [0, 1.5, -6], "fov": 21 },
  "render": {},
  "materials": { "only": { "diffuse": 1 } },
  "lights": [
    { "name": "a" },
    { "name": "b" }
  ]
}
""")

    def test_a_long_thing_hangs_and_its_children_open_a_block(self):
        self.assert_style("""{
  "entities": [
    { "name": "%s", "position": [0, 0, 0],
      "scale": 2, "children": [
        { "name": "a" },
        { "name": "b" }
      ] }
  ]
}
""" % ("장" * 70))

    def test_a_thing_whose_first_value_is_long_opens_a_block(self):
        self.assertIn('"m": {\n      "positions": [\n',
                      self.formatted({"meshes": {"m": {"positions": [[0, 0, 0]] * 30}}}))

    def test_a_long_list_fills_its_lines_to_the_limit(self):
        lines = self.formatted({"x-numbers": [100] * 200}).split("\n")[2:-4]
        self.assertEqual(len(lines), 8)
        for line in lines:
            self.assertTrue(COLUMNS - len(" 100, },") < len(line) <= COLUMNS, line)

    def test_comments_stay_above_or_beside_and_one_blank_line_stays(self):
        self.assertEqual(self.formatted('// top\n{"a":1,   // beside  \n\n\n\n// above\n"b":'
                                        '{"c":/* inner */2,"d":[1,2, // row\n3,4],},}//end'),
                         '// top\n{\n  "a": 1, // beside\n\n  // above\n  "b": {\n    /* inner */\n'
                         '    "c": 2,\n    "d": [\n      1, 2, // row\n      3, 4\n    ]\n  }\n'
                         '} //end\n')

    def test_a_mark_and_line_endings_stay(self):
        self.assertEqual(self.formatted('\ufeff{\r\n"a":1}'), '\ufeff{\r\n  "a": 1\r\n}\r\n')

    def test_the_samples_and_the_starter_are_in_it(self):
        self.call("new", "s.json")
        self.call("fmt", "--check", "s.json", ROOT / "scenes")


class Files(FormatCase):
    def test_check_lists_what_would_change_and_writes_nothing(self):
        self.write('{"a":1}')
        self.write("{}\n", "tidy.json")
        done = self.call("fmt", "--check", "s.json", "tidy.json", status=BAD_INPUT)
        self.assertEqual(done.stdout, "s.json\n")
        self.assertEqual(self.read(), '{"a":1}')

    def test_a_folder_has_its_includes_but_not_its_schema(self):
        for name in ("d/_rig.json", "d/x.schema.json", "d/.hidden/s.json"):
            self.write("{ }", name)
        self.assertEqual(self.call("fmt", "d").stdout, "d/_rig.json\n")

    def test_what_it_cannot_keep_whole_is_left_and_the_rest_is_done(self):
        rows = (("a.json", '{"a": 1 "b": 2}', "a comma is missing"),
                ("b.json", '{"a": 1, "a": 2}', "is repeated"), ("c.gltf", "{ }", "is a model"))
        for name, text, words in rows:
            with self.subTest(name):
                self.write(text, name)
                self.write("{ }")
                self.assertIn(words, self.call("fmt", name, "s.json", status=BAD_INPUT).stderr)
                self.assertEqual((self.read(name), self.read()), (text, "{}\n"))
