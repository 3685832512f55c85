"""`diorama set` writes every file whole or none at all, and keeps its links and its mode."""
import fcntl
import os
import time

from support.case import MACHINE_FAULT, PATIENCE_SECONDS, SUCCESS
from support.editing import EditCase


def with_fov(value):
    return '{"camera": {"fov": %s}}' % value


class Files(EditCase):
    def test_a_symbolic_link_and_the_mode_are_kept(self):
        self.write(with_fov(40), "real.json")
        real = self.folder / "real.json"
        real.chmod(0o640)
        (self.folder / "s.json").symlink_to("real.json")
        self.set("camera.fov=50")
        self.assertEqual(real.read_text(), with_fov(50))
        self.assertEqual(real.stat().st_mode & 0o777, 0o640)

    def test_a_hard_link_has_the_new_text_too(self):
        self.write(with_fov(40.125))
        os.link(self.folder / "s.json", self.folder / "other.json")
        for change, value in (("shorter", 5), ("longer", 50.0625)):
            with self.subTest(change):
                self.set(f"camera.fov={value}")
                self.assertEqual(self.read("other.json"), with_fov(value))
                self.assertCountEqual(self.contents(), ["other.json", "s.json"])

    def test_no_change_writes_nothing(self):
        self.write(with_fov(50))
        before = (self.folder / "s.json").stat()
        self.set("camera.fov=50")
        after = (self.folder / "s.json").stat()
        self.assertEqual((after.st_ino, after.st_mtime_ns), (before.st_ino, before.st_mtime_ns))


class SeveralWriters(EditCase):
    def test_of_many_sets_at_once_each_one_lands(self):
        self.assert_sets_at_once_all_land(count=64, at_once=8)

    def test_a_file_that_another_set_has_half_written_is_read_again(self):
        with open(self.folder / "s.json", "wb", buffering=0) as file:
            fcntl.lockf(file, fcntl.LOCK_EX)
            file.write(b'{"camera": ')
            second = self.start([*self.program, "set", "s.json", "camera.fov=50"])
            time.sleep(0.3)  # For it to read the half.
            file.write(b'{"near": 1}}')
        self.assertEqual(second.wait(PATIENCE_SECONDS), SUCCESS)
        self.assertEqual(self.read_json(), {"camera": {"near": 1, "fov": 50}})

    def test_set_does_not_wait_for_a_scripts_own_lock(self):
        self.write({})
        self.program = ["flock", "s.json", *self.program]
        self.set("camera.fov=50")
        self.assertEqual(self.read_json(), {"camera": {"fov": 50}})


class Failures(EditCase):
    ROOM_BYTES = 1000
    TWO_FILE_EDIT = ("--at-source", "camera.fov=50", "render.exposure=2")

    def setUp(self):
        super().setUp()
        self.write(with_fov(40), "b.json")
        self.write('{"include": ["b.json"], "render": {"exposure": 1}}' + " " * self.ROOM_BYTES)

    def leave_room_only_for_the_include(self):
        self.program = ["prlimit", f"--fsize={self.ROOM_BYTES}", *self.program]

    def test_a_write_that_runs_out_of_room_leaves_the_old_file(self):
        self.leave_room_only_for_the_include()
        self.assert_set_refused("render.exposure=2", saying="cannot write s.json",
                                status=MACHINE_FAULT)

    def test_a_second_file_that_runs_out_of_room_puts_the_first_back(self):
        self.leave_room_only_for_the_include()
        self.assert_set_refused(*self.TWO_FILE_EDIT, saying="the other files were put back",
                                status=MACHINE_FAULT)

    def test_a_second_file_that_is_read_only_stops_the_first_being_written(self):
        (self.folder / "s.json").chmod(0o444)
        if os.geteuid() == 0:  # Root would write it all the same.
            self.program = ["setpriv", "--bounding-set=-dac_override", *self.program]
        self.assert_set_refused(*self.TWO_FILE_EDIT, saying="nothing was written",
                                status=MACHINE_FAULT)
