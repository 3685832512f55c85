"""Inside GitHub Actions, diagnostics are also annotations, and users' text is never a command."""
import json

from support.case import BAD_INPUT, Case
from support.scenes import patch

BAD_FOV = '{\n"camera": {"fov": 200}}'


class Annotations(Case):
    def commands(self, *arguments, **env):
        """The lines of both streams that the runner would obey."""
        done = self.call(*arguments, status=BAD_INPUT, GITHUB_ACTIONS="true", **env)
        return [line for line in (done.stdout + done.stderr).splitlines()
                if line.lstrip().startswith("::") or "##[" in line]

    def test_an_error_has_its_code_file_and_columns(self):
        self.write(BAD_FOV)
        line, = self.commands("check", "s.json")
        self.assertRegex(line, r"\A::error title=bad-value,file=s\.json,line=2,endLine=2,"
                               r"col=19,endColumn=21::camera\.fov: ")

    def test_a_warning_is_a_warning(self):
        self.write({"entities": [{"mesh": "cube", "scale": 0}]})
        self.assertRegex(self.commands("check", "s.json", "--strict")[0], r"\A::warning title=zero")

    def test_elsewhere_there_are_none(self):
        self.assertNotIn("::", self.check(BAD_FOV, status=BAD_INPUT))

    def test_json_on_standard_output_stays_json(self):
        self.write(BAD_FOV)
        done = self.call("check", "s.json", "--format", "json", status=BAD_INPUT,
                         GITHUB_ACTIONS="true")
        self.assertFalse(json.loads(done.stdout)["files"][0]["ok"])
        self.assertRegex(done.stderr, r"\A::error ")

    def test_a_file_is_named_from_the_top_of_the_repository(self):
        self.write(BAD_FOV)
        line, = self.commands("check", "s.json", GITHUB_WORKSPACE=str(self.folder.parent))
        self.assertIn(f",file={self.folder.name}/s.json,", line)

    def test_a_files_name_is_escaped(self):
        self.write(BAD_FOV, "50%, a::b.json")
        self.assertIn(",file=50%25%2C a%3A%3Ab.json,", self.commands("check", ".")[0])

    def test_a_message_is_escaped(self):
        self.write({"entities": [{"mesh": "cube", "material": "100%0A"}]})
        self.assertIn('"100%250A"', self.commands("check", "s.json")[0])

    def test_a_failed_test_is_one_at_its_check(self):
        self.write('{"tests": [{"name": "count", "size": [8, 8],\n"entities": 3}]}')
        line, = self.commands("test", "s.json")
        self.assertRegex(line, r"\A::error title=s\.json%3A count,file=s\.json,line=2,")

    def test_a_value_that_changed_is_one_warning_on_its_line_for_all_its_tests(self):
        rig = '{"tests": [{"name": "a", "size": [8, 8], "image": true}],\n"values": {"c": "%s"}}'
        self.write(rig % "#f00", "_rig.json")
        for name in ("one.json", "two.json"):
            self.write({"include": ["_rig.json"], **patch("$c")}, name)
        self.call("test", ".", "--update")
        self.write(rig % "#00f", "_rig.json")
        warnings = [line for line in self.commands("test", ".") if line.startswith("::warning")]
        self.assertEqual(len(warnings), 1)
        self.assertRegex(warnings[0], r"title=Changed in 2 failed tests,file=_rig\.json,line=2,"
                                      r".*diffuse: ")

    def test_a_test_is_one_too_if_it_fails_for_a_warning(self):
        self.write({"entities": [{"mesh": "cube", "scale": [1, 0, 1]}], "render": {"size": [8, 8]}})
        self.assertEqual([line.split()[0] for line in self.commands("test", "s.json", "--strict")],
                         ["::warning", "::error"])

    def test_a_name_or_a_quoted_line_does_not_become_a_command(self):
        self.write('{"camera":\n::add-mask::x\n}', "::notice::a.json")
        test = {"name": "##[group]\n::notice::b", "size": [8, 8], "entities": 3}
        self.write({**patch(1), "tests": [test]})
        lines = self.commands("test", "::notice::a.json", "s.json")
        self.assertEqual([line.split()[0] for line in lines], ["::error"] * 2, lines)
