"""Programs, shaders, scenes and scripts that were written for version 1.0 still work.

1.0/outputs holds what that release did with the other files. Each row of its commands.json has:

    arguments   split at spaces; {shaders} is a copy of the built-in shaders
    status      the exit status, with no display
    prints      a file with the JSON that is printed; a later release may add keys
    writes      files that it writes, each with some text that it holds

In that JSON, "<string>", "<number>" and "<boolean>" stand for any value of the type, and a last
item of "..." for any further items. The scenes' own `tests` check what the shaders draw.
"""
import json
import re
import shutil
from pathlib import Path

from support.case import Case
from support.folders import BUILD, ROOT

RELEASE = Path(__file__).resolve().parent / "1.0"
OUTPUTS = RELEASE / "outputs"
COMMANDS = json.loads((OUTPUTS / "commands.json").read_text())
TYPES = {"<string>": (str,), "<number>": (int, float), "<boolean>": (bool,)}


def records(text):
    """Each line with the indented ones under it. The order of entities was not promised."""
    return re.split(r"\n(?! )", text)


class PromiseCase(Case):
    def copy_release(self):
        shutil.rmtree(self.folder)
        shutil.copytree(RELEASE, self.folder, ignore=shutil.ignore_patterns(OUTPUTS.name))


class Library(PromiseCase):
    def assert_program_prints_the_same(self, header_folder):
        self.copy_release()
        self.run_tool("cc", "-std=c99", "-Wall", "-Wextra", "-Werror", f"-I{header_folder}",
                      "program.c", BUILD / "libdiorama.so.1", "-o", "program")
        printed = self.run_tool("./program", LD_LIBRARY_PATH=str(BUILD))
        self.assertCountEqual(records(printed), records((OUTPUTS / "program.txt").read_text()))

    def test_a_program_compiles_with_the_current_header(self):
        self.assert_program_prints_the_same(ROOT / "src")

    def test_a_program_built_with_the_old_header_runs_on_the_current_library(self):
        self.assert_program_prints_the_same(RELEASE / "include")


class Commands(PromiseCase):
    def assert_keeps(self, actual, promised, path):
        if isinstance(promised, dict):
            for key, value in promised.items():
                self.assertIn(key, actual, path)
                self.assert_keeps(actual[key], value, f"{path}.{key}")
        elif isinstance(promised, list):
            if promised[-1:] == ["..."]:
                promised = promised[:-1]
                actual = actual[:len(promised)]
            self.assertEqual(len(actual), len(promised), path)
            for index, item in enumerate(promised):
                self.assert_keeps(actual[index], item, f"{path}.{index}")
        elif promised in TYPES:
            self.assertIn(type(actual), TYPES[promised], path)
        elif type(promised) in TYPES["<number>"]:
            self.assertAlmostEqual(actual, promised, delta=1e-3, msg=path)
        else:
            self.assertEqual(actual, promised, path)

    def assert_does_the_same(self, command):
        self.copy_release()
        arguments = [word.format(shaders=BUILD / "data/shaders")
                     for word in command["arguments"].split()]
        printed = self.call(*arguments, status=command["status"]).stdout
        if "prints" in command:
            promised = json.loads((OUTPUTS / command["prints"]).read_text())
            self.assert_keeps(json.loads(printed), promised, command["prints"])
        for name, text in command.get("writes", {}).items():
            self.assertIn(text.encode(), self.read_bytes(name))

    def test_each_command_keeps_its_flags_its_status_and_its_results(self):
        for command in COMMANDS:
            with self.subTest(command["arguments"]):
                self.assert_does_the_same(command)
