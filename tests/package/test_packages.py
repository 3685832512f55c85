"""The installed tree and its library, and the Windows zip under Wine."""
import json
import os
import re
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

from support.bad_inputs import ENDLESS_MACRO, SELF_HOLDING, SHADED, collada
from support.harness import BUILD, ROOT, Case, flat
from support.vulkan import use_descriptor_indexing

CONSUMER = """cmake_minimum_required(VERSION 3.21)
project(example C)
find_package(Diorama 1 REQUIRED)
add_executable(example example.c)
target_link_libraries(example Diorama::diorama)
"""


class Packages(Case):
    def tool(self, *command, **env):
        return subprocess.run(command, cwd=self.folder, env={**self.env, **env}, check=True, stdout=subprocess.PIPE,
                              encoding="utf-8").stdout

    def test_the_manuals_example_runs_on_a_moved_install_in_german(self):
        self.tool("cmake", "--install", BUILD, "--prefix", "first")
        prefix = (self.folder / "first").rename(self.folder / "moved")
        self.tool(prefix / "bin/diorama", "render", prefix / "share/diorama/scenes/cubes.json", "-o", "o.png")
        self.assertEqual(self.picture().shape, (720, 1280, 4))
        self.tool(prefix / "bin/diorama", "check", prefix / "share/diorama/assets/pawn.obj")
        self.write(re.search(r"(?s)```c\n(.*?)```", (ROOT / "docs/library.md").read_text())[1], "example.c")
        self.write(CONSUMER, "CMakeLists.txt")
        self.tool("cmake", "-B", "b", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.tool("cmake", "--build", "b")
        self.tool("pkg-config", "--exists", "diorama >= 1", PKG_CONFIG_PATH=str(next(prefix.rglob("pkgconfig"))))
        self.tool("localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8")
        self.write({"entities": [{"name": "a", "position": [1.5, "0.25", 0]}]})
        self.assertEqual(self.tool("b/example", "s.json", LOCPATH=str(self.folder), LC_ALL="de_DE.UTF-8"),
                         "a at 1,5 0,25 0\n")

    def unzip_for_wine(self):
        """Later calls run the Windows program, whose path this returns."""
        self.tool("cpack", "--config", BUILD / "windows/CPackConfig.cmake", "-B", ".")
        with zipfile.ZipFile(next(self.folder.glob("*.zip"))) as archive:
            archive.extractall(self.folder / "unzipped")
        self.start_display()
        use_descriptor_indexing(self)
        self.env.update(WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
        self.env["VKD3D_CONFIG"] = "virtual_heaps"
        self.addCleanup(subprocess.run, ["wineserver", "-k"], env=self.env)
        return ["wine", next(self.folder.glob("unzipped/*/bin/diorama.exe"))]

    def test_the_windows_zip_under_wine(self):
        windows_program = self.unzip_for_wine()
        showcase = ("render", next(self.folder.glob("unzipped/*/share/diorama/scenes/showcase.json")),
                    "--size", "160x90", "-o", "그림.png")
        self.call(*showcase)
        native = self.picture("그림.png")
        (self.folder / "그림.png").unlink()
        self.program = windows_program
        self.refuses({"objects": []}, '"entities"?')
        self.call(*showcase)
        self.near(self.picture("그림.png"), native[..., :3])
        self.write(flat("#f00"))
        self.open_window()
        self.shows("ff0000")
        self.write(flat("#00f"))
        self.shows("0000ff")
        self.on_window("windowsize", 777, 555)
        self.until(lambda: self.traced("frame")[-1][1] != "800", "the new size")
        self.shows("0000ff")

    def test_the_helpers_have_their_limits_under_wine(self):
        self.program = self.unzip_for_wine()
        self.env["DIORAMA_LIMIT_SCALE"] = "0.25"
        for model, message in ((SELF_HOLDING, "the importer crashed"),
                               (collada(corners="0.0 1 2"), "the importer needed more than its limit")):
            with self.subTest(message):
                self.write(model, "m.dae")
                self.refuses({"entities": [{"mesh": {"file": "m.dae"}}]}, "s.json:5:", message)
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.refuses(SHADED, "m.hlsl:2:9: error: the shader compiler")

    def test_sets_at_once_all_land_and_reach_a_hard_link_under_wine(self):
        self.program = self.unzip_for_wine()
        self.call("--version")
        for linked in (False, True):
            with self.subTest(linked=linked):
                self.write({"values": {f"v{i}": 0 for i in range(12)}})
                if linked:
                    os.link(self.folder / "s.json", self.folder / "other.json")
                with ThreadPoolExecutor(6) as pool:
                    list(pool.map(lambda i: self.call("set", "s.json", f"values.v{i}=1"), range(12)))
                saved = json.loads((self.folder / ("other.json" if linked else "s.json")).read_text())
                self.assertEqual(saved, {"values": {f"v{i}": 1 for i in range(12)}})
