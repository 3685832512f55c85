"""The importer and the shader compiler are programs of their own, which Diorama starts."""
import shutil
import subprocess
from pathlib import Path

from support import model_files
from support.bad_inputs import ENDLESS_MACRO
from support.case import MACHINE_FAULT, Case
from support.folders import BUILD
from support.scenes import SHADED_CUBE, patch, surface_shader

# Places in /proc/PID/stat, counting from the one after the program's name.
STATE, USER_TICKS = 0, 11
ZOMBIE = "Z"


def children_of(pid):
    tasks = Path(f"/proc/{pid}/task").iterdir()
    return [int(child) for task in tasks for child in (task / "children").read_text().split()]


def status_of(pid):
    return Path(f"/proc/{pid}/stat").read_text().split(") ")[-1].split()


def has_ended(pid):
    try:
        return status_of(pid)[STATE] == ZOMBIE
    except (FileNotFoundError, ProcessLookupError):
        return True


class Lifetime(Case):
    def test_a_helper_does_not_outlive_a_killed_program(self):
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.write(SHADED_CUBE)
        program = self.start([*self.program, "check", "s.json"], stderr=subprocess.DEVNULL)
        self.wait_until(lambda: children_of(program.pid), "the compiler")
        helper = children_of(program.pid)[0]
        self.wait_until(lambda: int(status_of(helper)[USER_TICKS]) > 5, "it to be at work")
        program.kill()
        self.wait_until(lambda: has_ended(helper), "the compiler to end")


class WithoutHelpers(Case):
    def use_a_copy_without_helpers(self):
        shutil.copy(BUILD / "diorama", self.folder)
        (self.folder / "data").symlink_to(BUILD / "data")
        self.program = [self.folder / "diorama"]

    def test_the_built_in_shaders_need_no_compiler(self):
        self.use_empty_shader_cache()
        self.use_a_copy_without_helpers()
        self.assert_accepted(patch(1))

    def test_a_cached_shader_needs_no_compiler_until_it_changes(self):
        self.use_empty_shader_cache()
        self.write(surface_shader("s.emissive = 0.25;"), "m.hlsl")
        self.assert_accepted(SHADED_CUBE)
        self.use_a_copy_without_helpers()
        self.assert_accepted(SHADED_CUBE)
        self.write(surface_shader("s.emissive = 0.75;"), "m.hlsl")
        self.assertIn("cannot start", self.check(SHADED_CUBE, status=MACHINE_FAULT))

    def test_a_missing_importer_is_the_machines_fault(self):
        self.write(model_files.collada(), "m.dae")
        self.use_a_copy_without_helpers()
        self.assertIn("diorama-import", self.call("dump", "m.dae", status=MACHINE_FAULT).stderr)
