"""The schema and the manual say what the field tables do."""
import json
import re

import jsonschema

from support import untidy_json
from support.case import Case
from support.folders import ROOT

ROBOT_OBJ = "mtllib robot.mtl\no Antenna\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl Paint\nf 1 2 3\n"


class Schema(Case):
    def validator(self):
        return jsonschema.Draft7Validator(json.loads(self.call("schema").stdout))

    def test_the_copy_beside_the_samples_is_current(self):
        self.assertEqual(self.call("schema").stdout,
                         (ROOT / "scenes/diorama.schema.json").read_text(),
                         "run: build/diorama schema > scenes/diorama.schema.json")

    def test_it_refuses_a_value_that_is_out_of_range(self):
        self.assertFalse(self.validator().is_valid({"camera": {"fov": 200}}))

    def test_it_accepts_every_sample(self):
        validator = self.validator()
        samples = [path for path in ROOT.glob("scenes/*.json")
                   if not path.name.endswith(".schema.json")]
        self.assertTrue(samples)
        for path in samples:
            with self.subTest(path.name):
                validator.validate(untidy_json.parsed(path.read_text()))


class Manual(Case):
    def test_the_reference_is_current(self):
        self.assertEqual(self.call("schema", "--format", "text").stdout,
                         (ROOT / "docs/reference.md").read_text(),
                         "run: build/diorama schema --format text > docs/reference.md")

    def test_every_scene_that_it_quotes_loads_with_no_warning(self):
        self.write("newmtl Paint\nKd 1 1 1\n", "robot.mtl")
        self.write(ROBOT_OBJ, "robot.obj")
        self.write((ROOT / "assets/walker.glb").read_bytes(), "robot.glb")
        snippets = [(page.name, snippet) for page in ROOT.glob("docs/*.md")
                    for snippet in re.findall(r"(?s)```jsonc\n(.*?)```", page.read_text())]
        self.assertTrue(snippets)
        for page, snippet in snippets:
            with self.subTest(page):
                self.assert_accepted(snippet)
