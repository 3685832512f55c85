"""A wrong call and a fault of the machine each have their own exit status."""
from support.case import MACHINE_FAULT, WRONG_CALL, Case
from support.scenes import patch

RENDER = "render s.json -o o.png"


class WrongCalls(Case):
    def test_each_one_is_told_what_is_wrong(self):
        self.write(patch(1))
        rows = {"render s.json": "-o",
                RENDER + " --size 9000x1": "8,192"}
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

    def test_no_display_is_one_line(self):
        self.assertRegex(self.fault("s.json"), r"\A.*no display.*\n\Z")
