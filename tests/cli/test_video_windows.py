"""The pipe to ffmpeg on Windows, under Wine. The actor stands in for ffmpeg."""
from support.case import MACHINE_FAULT
from support.scenes import unlit, wall
from support.wine import ACTOR, WineWindowCase, windows_name


class Videos(WineWindowCase):
    def film(self, **options):
        self.write(wall(unlit("#f00")))
        return self.call("render", "s.json", "--size=300x300", "--frames=4", "-o", "o.gif",
                         WINEPATH=windows_name(self.folder / "bin"), **options)

    def test_every_frame_reaches_ffmpeg_and_its_file_becomes_the_video(self):
        self.write(f'@"{windows_name(ACTOR)}" copy-input o.gif.unfinished\r\n', "bin/ffmpeg.cmd")
        self.film()
        self.assertTrue(self.read_bytes("o.gif") == bytes([255, 0, 0, 255]) * 300 * 300 * 4)
        self.assertFalse((self.folder / "o.gif.unfinished").exists())

    def test_one_that_fails_is_an_error(self):
        self.write("@exit 1\r\n", "bin/ffmpeg.cmd")
        self.assertIn("ffmpeg failed", self.film(status=MACHINE_FAULT).stderr)

    def test_with_none_it_says_what_to_install(self):
        self.assertIn("winget install ffmpeg", self.film(status=MACHINE_FAULT).stderr)
