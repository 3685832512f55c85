"""`diorama check` loads scenes with no GPU."""
from support.case import BAD_INPUT, Case

# The camera faces away, there is no light, and the cube is flat.
THREE_WARNINGS = {"camera": {"position": [0, 0, 5], "target": [0, 0, 9]},
                  "lights": [], "environment": {"ambient": 0},
                  "entities": [{"mesh": "cube", "scale": [1, 0, 1]}]}


class Check(Case):
    def test_warnings_fail_only_when_strict(self):
        self.assert_warned(THREE_WARNINGS)
        file, = self.call_json("check", ".", "--strict", status=BAD_INPUT)["files"]
        self.assertEqual([item["severity"] for item in file["diagnostics"]], ["warning"] * 3)

    def test_a_folder_means_its_scenes_but_not_parts_schemas_or_hidden_files(self):
        for name in ("a.json", "deep/b.json"):
            self.write({}, name)
        for name in ("_part.json", ".hidden.json", "my.schema.json", "notes.txt"):
            self.write("broken", name)
        self.assertEqual(len(self.call_json("check", ".")["files"]), 2)

    def test_a_folder_with_no_scenes_does_not_pass(self):
        self.assertIn("holds no scenes", self.call("check", ".", status=BAD_INPUT).stderr)
