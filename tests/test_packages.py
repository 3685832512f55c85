"""The installed tree and its library, and the Windows zip under Wine."""
import re
import subprocess
import zipfile

from harness import BUILD, ROOT, Case, flat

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
        self.write(re.search(r"(?s)```c\n(.*?)```", (ROOT / "docs/library.md").read_text())[1], "example.c")
        self.write(CONSUMER, "CMakeLists.txt")
        self.tool("cmake", "-B", "b", f"-DCMAKE_PREFIX_PATH={prefix}")
        self.tool("cmake", "--build", "b")
        self.tool("pkg-config", "--exists", "diorama >= 1", PKG_CONFIG_PATH=str(next(prefix.rglob("pkgconfig"))))
        self.tool("localedef", "-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8")
        self.write({"entities": [{"name": "a", "position": [1.5, "0.25", 0]}]})
        self.assertEqual(self.tool("b/example", "s.json", LOCPATH=str(self.folder), LC_ALL="de_DE.UTF-8"),
                         "a at 1,5 0,25 0\n")

    def test_the_windows_zip_under_wine(self):
        self.tool("cpack", "--config", BUILD / "windows/CPackConfig.cmake", "-B", ".")
        with zipfile.ZipFile(next(self.folder.glob("*.zip"))) as archive:
            archive.extractall(self.folder / "unzipped")
        self.start_display()
        if (BUILD / "mesa/icd.json").exists():
            self.env["VK_ICD_FILENAMES"] = str(BUILD / "mesa/icd.json")
        showcase = ("render", next(self.folder.glob("unzipped/*/share/diorama/scenes/showcase.json")),
                    "--size", "160x90", "-o", "그림.png")
        self.call(*showcase)
        native = self.picture("그림.png")
        (self.folder / "그림.png").unlink()
        self.env.update(WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all", WINEDLLOVERRIDES="mscoree,mshtml=")
        self.env["VKD3D_CONFIG"] = "virtual_heaps"
        self.addCleanup(subprocess.run, ["wineserver", "-k"], env=self.env)
        self.program = ["wine", next(self.folder.glob("unzipped/*/bin/diorama.exe"))]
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
