"""All that version 1.1 published is still there.

1.1/reference.md and 1.1/diorama.h are that release's own. 1.1/words.json has its commands with
their flags, and its codes.
"""
import json
import re
from pathlib import Path

from support.case import Case
from support.folders import BUILD, ROOT

RELEASE = Path(__file__).resolve().parent / "1.1"
WORDS = json.loads((RELEASE / "words.json").read_text())


def keys_of(reference):
    """By section and key: the words that it takes, and its default if that is a value."""
    keys = {}
    for section in reference.split("\n## ")[1:]:
        title = section.split("\n")[0]
        for key, value, default in re.findall(r"(?m)^\| `(\w+)` \| (.*?) \| (.*?) \|", section):
            keys[title, key] = set(re.findall(r'"(\w+)"', value)), re.findall(r"^`.*`$", default)
    return keys


def declarations_of(header):
    code = re.sub(r"(?s)/\*.*?\*/", "", header.read_text())
    return re.findall(r"(?m)^\w[^;{}#]*\bdiorama_\w+\([^;]*;", code)


class Published(Case):
    def test_each_key_keeps_its_words_and_its_default(self):
        promised = keys_of((RELEASE / "reference.md").read_text())
        actual = keys_of(self.call("schema", "--format", "text").stdout)
        self.assertGreater(len(promised), 200)
        for key, (words, default) in promised.items():
            with self.subTest(key):
                self.assertLessEqual(words, actual[key][0])
                if default:
                    self.assertEqual(actual[key][1], default)

    def test_each_command_keeps_its_flags(self):
        for command, flags in WORDS["commands"].items():
            with self.subTest(command):
                listed = re.findall(r"(?m)^  (--[a-z-]+)", self.call(command, "--help").stdout)
                self.assertLessEqual(set(flags), set(listed))

    def test_each_code_keeps_its_name(self):
        known = re.findall(r'"(.+)", DIAGNOSTIC_', (ROOT / "src/base/codes.c").read_text())
        self.assertLessEqual(set(WORDS["codes"]), set(known))

    def test_each_function_keeps_its_type_and_is_in_the_library(self):
        declarations = "\n".join(declarations_of(RELEASE / "diorama.h"))
        names = re.findall(r"(diorama_\w+)\(", declarations)
        self.assertGreater(len(names), 30)
        table = ", ".join(f"(void (*)(void)){name}" for name in names)
        self.write(f"#include <diorama.h>\n{declarations}\nvoid (*all[])(void) = {{{table}}};\n"
                   "int main(void) { return 0; }\n", "p.c")
        self.run_tool("cc", f"-I{ROOT / 'src'}", "p.c", BUILD / "libdiorama.so.1")

    def test_a_value_and_a_shape_keep_their_layout(self):
        members = {"DioramaValue": "count numbers text json",
                   "DioramaShape": "vertex_count index_count positions normals uvs colors indices "
                                   "corners"}
        sizes = ["sizeof(DioramaValue)"] + [f"offsetof({struct}, {member})" for struct in members
                                            for member in members[struct].split()]
        prints = "".join(f'printf("%zu ", {size});' for size in sizes)
        includes = "#include <diorama.h>\n#include <stdio.h>\n"
        self.write(f"{includes}int main(void) {{ {prints} }}", "p.c")
        layouts = []
        for folder in (RELEASE, ROOT / "src"):
            self.run_tool("cc", f"-I{folder}", "p.c", "-o", "p")
            layouts.append(self.run_tool("./p"))
        self.assertEqual(*layouts)
