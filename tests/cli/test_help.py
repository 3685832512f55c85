"""Help, the man page and Bash's completion name every command and flag, and so does the manual."""
import re

from support.case import WRONG_CALL, Case
from support.folders import BUILD, ROOT

COMPLETE = """. "$1"; shift; COMP_WORDS=(diorama "$@"); COMP_CWORD=$#; _diorama
printf '%s\\n' "${COMPREPLY[@]}" """


class HelpCase(Case):
    def setUp(self):
        super().setUp()
        self.commands = re.findall(r"(?m)^  ([a-z]+) ", self.call("--help").stdout)
        self.flags = {name: re.findall(r"(?m)^  (--[a-z-]+)", self.call(name, "--help").stdout)
                      for name in self.commands}
        self.all_flags = set().union(*self.flags.values())


class Help(HelpCase):
    def test_it_lists_each_command_that_has_a_source_file(self):
        sources = "".join(path.read_text() for path in (ROOT / "src/cli").glob("*.c"))
        defined = re.findall(r"(?m)^bool command_([a-z]+)\(Options \*options", sources)
        self.assertCountEqual(self.commands, defined)

    def test_a_command_takes_the_flags_that_it_lists_and_no_others(self):
        for command, listed in self.flags.items():
            for flag in self.all_flags:
                with self.subTest(command, flag=flag):
                    # The last word is always refused, so no command runs.
                    said = self.call(command, f"{flag}=1", "--stop", status=WRONG_CALL).stderr
                    self.assertEqual(f"has no option {flag}" in said, flag not in listed)

    def test_help_and_a_commands_name_give_that_commands_help(self):
        self.assertEqual(self.call("help", "render").stdout, self.call("render", "--help").stdout)

    def test_the_manual_names_every_command_and_flag(self):
        table = (ROOT / "docs/commands.md").read_text().split("\n\n")[1]
        for command in self.commands:
            self.assertRegex(table, rf"[`\[]{command}\b")
        manual = "".join(page.read_text() for page in (ROOT / "docs").glob("*.md"))
        self.assertEqual(self.all_flags - set(re.findall(r"--[a-z-]+", manual)), set())


class ManPage(HelpCase):
    def test_each_command_has_a_section_with_its_flags(self):
        done = self.run_to_end(["groff", "-man", "-ww", "-Tascii", "-P-cbou", BUILD / "diorama.1"],
                               self.env)
        self.assertEqual(done.stderr, "")
        commands = done.stdout.split("\nCOMMANDS\n")[1].split("\nENVIRONMENT\n")[0]
        _, *sections = re.split(r"(?m)^   ([a-z]+)\n", commands)
        shown = {name: re.findall(r"(?m)^       (--[a-z-]+)", text)
                 for name, text in zip(sections[::2], sections[1::2])}
        self.assertEqual(shown, self.flags)


class Completion(HelpCase):
    def offered(self, *words):
        """For the last of them."""
        script = BUILD / "completion.sh"
        return self.run_tool("bash", "-c", COMPLETE, "bash", script, *words).split()

    def test_the_first_word_is_a_command(self):
        self.assertEqual(self.offered(""), self.commands)
        self.assertEqual(self.offered("re"), ["render", "rename"])

    def test_each_command_offers_its_flags(self):
        for command, flags in self.flags.items():
            with self.subTest(command):
                self.assertEqual(self.offered(command, "--"), ["--help", *flags])

    def test_a_file_with_no_command_offers_those_of_the_window(self):
        self.assertEqual(self.offered("s.json", "--"), ["--help", *self.flags["view"]])

    def test_a_flag_that_takes_one_of_a_few_words_offers_those(self):
        self.assertEqual(self.offered("dump", "--format", ""), ["text", "json"])
        self.assertEqual(self.offered("render", "--pass", "=", "d"), ["depth"])
        self.assertEqual(self.offered("check", "--allow", "zero"), ["zero-scale"])

    def test_anything_else_is_left_to_bash_which_offers_files(self):
        self.assertEqual(self.offered("render", "s"), [])
