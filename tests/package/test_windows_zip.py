"""The Windows zip, under Wine."""
import zipfile

from support.bad_inputs import ENDLESS_MACRO, MEMORY_EATING_COLLADA, SELF_HOLDING_COLLADA
from support.colors import BLUE, RED
from support.editing import EditCase
from support.folders import BUILD
from support.licenses import assert_cited_texts_are_there, linked_archives
from support.scenes import SHADED_CUBE, patch
from support.tracing import traced
from support.wine import WineWindowCase


class UnderWine(WineWindowCase, EditCase):
    def setUp(self):
        super().setUp()
        self.run_tool("cpack", "--config", BUILD / "windows/CPackConfig.cmake", "-B", ".")
        with zipfile.ZipFile(next(self.folder.glob("*.zip"))) as archive:
            archive.extractall(self.folder / "unzipped")
        self.prefix, = (self.folder / "unzipped").iterdir()
        self.program = ["wine", self.prefix / "bin/diorama.exe"]

    def test_each_library_that_is_linked_in_has_its_licence_in_full(self):
        folder = self.prefix / "share/doc/diorama/licenses"
        licensed = {path.stem.removeprefix("lib") for path in folder.glob("*.txt")}
        sources = {"z": "zlib", "sdl2main": "sdl2"}
        for archive in linked_archives(BUILD / "windows"):
            name = archive.lower().removeprefix("lib").removesuffix(".a")
            self.assertIn(sources.get(name, name), licensed)
        assert_cited_texts_are_there(self, folder)

    def test_a_mistake_is_reported(self):
        self.assert_refused({"objects": []}, '"entities"?')

    def test_a_sample_is_drawn_as_on_linux_to_a_name_that_is_not_ascii(self):
        render = ("render", self.prefix / "share/diorama/scenes/showcase.json", "--size", "160x90")
        self.run_tool(*self.native_program, *render, "-o", "native.png")
        self.call(*render, "-o", "그림.png")
        self.assert_color(self.picture("그림.png"), self.picture("native.png"))

    def test_a_soft_shadow_is_drawn_as_on_linux(self):
        sun = {"type": "directional", "direction": [1, -1, 0], "angle": 20, "shadows": True}
        things = [{"mesh": "plane", "scale": 4}, {"mesh": "sphere", "position": [0, 1, 0]}]
        self.write({"lights": [sun], "entities": things})
        render = ("render", "s.json", "--size", "64x64")
        self.run_tool(*self.native_program, *render, "-o", "native.png")
        self.run_tool(*self.native_program, *render, "--set=lights.0.angle=0", "-o", "sharp.png")
        self.call(*render, "-o", "windows.png")
        self.assertGreater(abs(self.picture("native.png") - self.picture("sharp.png")).max(), 20)
        self.assert_color(self.picture("windows.png"), self.picture("native.png"), 3)

    def test_a_scene_is_traced_as_on_linux(self):
        self.write(traced({"entities": [{"mesh": "sphere"}]}, denoise=True))
        render = ("render", "s.json", "--size", "32x32")
        self.run_tool(*self.native_program, *render, "-o", "native.png")
        self.call(*render, "-o", "windows.png")
        self.assertGreater(self.picture("native.png").std(), 10)
        self.assertLess(abs(self.picture("windows.png") - self.picture("native.png")).mean(), 2)

    def test_the_window_follows_a_save(self):
        self.open_window(patch("#f00"))
        self.assert_shows(RED)
        self.write(patch("#00f"))
        self.assert_shows(BLUE)

    def test_the_helpers_have_their_limits(self):
        self.env["DIORAMA_LIMIT_SCALE"] = "0.25"
        rows = {"the importer crashed": SELF_HOLDING_COLLADA,
                "the importer needed more than its limit": MEMORY_EATING_COLLADA}
        for message, model in rows.items():
            with self.subTest(message):
                self.write(model, "m.dae")
                self.assert_refused('{"entities": [\n{"mesh": {"file": "m.dae"}}]}',
                                    "s.json:2:", message)
        with self.subTest("the compiler"):
            self.write(ENDLESS_MACRO, "m.hlsl")
            self.assert_refused(SHADED_CUBE, "m.hlsl:2:9: error: the shader compiler")

    def test_of_many_sets_at_once_each_one_lands(self):
        self.assert_sets_at_once_all_land(count=12, at_once=6)
