"""Files and programs on Windows, under Wine."""
import subprocess

from support.case import BAD_INPUT, PATIENCE_SECONDS, SUCCESS
from support.scenes import patch
from support.wine import ACTOR, WineCase, windows_name

SHARING_VIOLATION = "status c0000043"  # As Wine reports it.
TRIES_WITH_NO_WAIT = 5  # More than one load makes.


class FilesInUse(WineCase):
    def test_watching_a_file_never_makes_an_editors_save_fail(self):
        self.write("{}")
        self.assertEqual(self.act("save-while-watched", "s.json", 400), "0")

    def test_set_waits_for_a_file_that_another_program_has_open(self):
        self.write({"render": {"exposure": 0}})
        scanner = self.begin_act("keep-open", "s.json")
        setting = self.start([*self.program, "set", "s.json", "render.exposure=2"],
                             stdout=subprocess.DEVNULL)
        self.wait_until(lambda: any(self.folder.glob("*.tmp")) or setting.poll() is not None,
                        "the new text")
        self.end_act(scanner)
        self.assertEqual(setting.wait(PATIENCE_SECONDS), SUCCESS)
        self.assertEqual(self.read_json(), {"render": {"exposure": 2}})

    def test_a_read_waits_for_a_file_that_is_locked_for_a_moment(self):
        scanner = self.begin_act("save-and-hold", "s.json", "{}")
        with open(self.folder / "calls", "w") as calls:
            checking = self.start([*self.program, "check", "s.json"],
                                  {**self.env, "WINEDEBUG": "-all,warn+file"},
                                  stdout=subprocess.DEVNULL, stderr=calls)
        self.wait_until(lambda: self.read("calls").count(SHARING_VIOLATION) > TRIES_WITH_NO_WAIT
                        or checking.poll() is not None, "some tries")
        self.end_act(scanner)
        self.assertEqual(checking.wait(PATIENCE_SECONDS), SUCCESS)

    def test_a_file_that_stays_locked_is_said_to_be(self):
        self.begin_act("save-and-hold", "s.json", "{}")
        self.assertIn("another program has locked it",
                      self.call("check", "s.json", status=BAD_INPUT).stderr)


class LongPaths(WineCase):
    FOLDERS = ["f" * 100] * 3

    def test_a_scene_past_260_characters_is_read_and_set(self):
        path = "/".join([*self.FOLDERS, "s.json"])
        self.write(patch("#f00"), path)
        self.call("set", path, "render.exposure=2")
        self.assertEqual(self.read_json(path)["render"], {"exposure": 2})

    def test_windows_is_given_a_long_path_in_the_form_that_it_takes(self):
        """It takes that form as it is, with no tidying."""
        long = "\\".join(self.FOLDERS)
        rows = {"short/s.json": "short/s.json",
                "x/../" + "/".join(self.FOLDERS): f"\\\\?\\{windows_name(self.folder)}\\{long}",
                f"C:\\{long}": f"\\\\?\\C:\\{long}",
                f"\\\\server\\share\\{long}": f"\\\\?\\UNC\\server\\share\\{long}",
                f"\\\\?\\C:\\{long}": f"\\\\?\\C:\\{long}"}
        for given, expected in rows.items():
            with self.subTest(given):
                self.assertEqual(self.act("print-path", given), expected)


class Editors(WineCase):
    """Visual Studio Code puts a batch file like this one on the PATH, beside a shell script."""

    def setUp(self):
        super().setUp()
        self.write(f'@"{windows_name(ACTOR)}" record %*\r\n', "my bin/code.cmd")
        self.write("#!/bin/sh\n", "my bin/code")
        self.env["WINEPATH"] = windows_name(self.folder / "my bin")

    def arguments_that_arrive(self, *command):
        self.assertEqual(self.act("spawn", *command), "")
        self.wait_until((self.folder / "arguments").exists, "the editor to start")
        return self.read("arguments").split("\n")[:-1]

    def test_a_bare_name_finds_a_batch_file(self):
        self.assertEqual(self.arguments_that_arrive("code", "--goto", "s.json:7"),
                         ["--goto", "s.json:7"])

    def test_a_files_name_stays_text_on_its_way_through_a_batch_file(self):
        name = "C:/a b/x&echo oops (1) !OS!.json:7"
        self.assertEqual(self.arguments_that_arrive("code.cmd", name), [name])

    def test_a_quote_is_never_given_to_a_batch_file(self):
        self.assertIn("cannot be given a quote", self.act("spawn", "code", 'x" & echo "oops'))

    def test_nothing_in_the_working_folder_is_run_for_a_bare_name(self):
        self.write("@echo oops\r\n", "script.cmd")
        self.write(ACTOR.read_bytes(), "program.exe")
        for name in ("script", "program"):
            with self.subTest(name):
                self.assertIn(f"cannot start {name}", self.act("spawn", name))

    def test_a_program_gets_each_argument_as_it_is(self):
        arguments = ['a "b" c', "ends\\", ""]
        self.assertEqual(self.arguments_that_arrive(windows_name(ACTOR), "record", *arguments),
                         arguments)
