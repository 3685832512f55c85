"""A wrong call and a fault of the machine each have their own exit status."""
from support.case import MACHINE_FAULT, WRONG_CALL, Case
from support.scenes import patch

RENDER = "render s.json -o o.png"
SWEEP = "sweep s.json -o o.png --vary "


class WrongCalls(Case):
    def test_each_one_is_told_what_is_wrong(self):
        self.write(patch(1))
        rows = {"render s.json": "-o",
                RENDER + " --size 9000x1": "8,192",
                RENDER + " --time soon": 'found "soon"',
                RENDER + " --time": "--time takes",
                RENDER + " --set camera.fov": "expected PATH=VALUE",
                RENDER + " --frames 2": "a place for the number",
                "check s.json --strict=yes": "takes no value",
                "sweep s.json -o o.png": "one or two --vary",
                SWEEP + "time=0:1:1": "from 2 to",
                SWEEP + "time=1,,2": "none of them empty",
                SWEEP + "time=noon,dusk": "time takes numbers",
                SWEEP + "time=0,1 --size 8000x8": "use a smaller --size"}
        for command, phrase in rows.items():
            with self.subTest(command):
                self.assertIn(phrase, self.call(*command.split(), status=WRONG_CALL).stderr)


class MachineFaults(Case):
    def fault(self, command, **env):
        self.write(patch(1))
        return self.call(*command.split(), status=MACHINE_FAULT, **env).stderr

    def test_a_lost_device(self):
        self.assertIn("device was lost", self.fault("test s.json", DIORAMA_TEST_LOSE_DEVICE="1"))

    def test_no_driver_is_one_line_that_says_what_to_install(self):
        self.assertRegex(self.fault(RENDER, VK_ICD_FILENAMES="/none.json"),
                         r"\A.*mesa-vulkan-drivers.*\n\Z")

    def test_an_output_that_cannot_be_printed(self):
        self.program = ["sh", "-c", '"$0" "$@" >/dev/full', *self.program]
        self.assertIn("cannot write to standard output", self.fault("dump s.json"))

    def test_no_display_is_one_line(self):
        self.assertRegex(self.fault("s.json"), r"\A.*no display.*\n\Z")
