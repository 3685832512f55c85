"""The .deb and the tarball do the main job away from the checkout, and carry their licences."""
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from support import model_files
from support.colors import RED
from support.drawing import CENTER, DrawingCase
from support.folders import BUILD
from support.licenses import assert_cited_texts_are_there, linked_archives
from support.scenes import patch, unlit

# What docs/platforms.md says that the tarball takes from the system.
SYSTEM_LIBRARIES = (r"ld-linux.*|lib(c|m|dl|rt|pthread|gcc_s|stdc\+\+|z|vulkan|SDL2-2\.0|"
                    r"fontconfig)\.so\.\d+")
UNPACKED = Path(tempfile.mkdtemp())


def setUpModule():
    subprocess.run(["cpack", "--config", BUILD / "CPackConfig.cmake", "-B", UNPACKED], check=True,
                   stdout=subprocess.DEVNULL)
    subprocess.run(["dpkg-deb", "-x", *UNPACKED.glob("*.deb"), UNPACKED / "deb"], check=True)
    shutil.unpack_archive(*UNPACKED.glob("*.tar.gz"), UNPACKED / "tarball")


def tearDownModule():
    shutil.rmtree(UNPACKED)


class EachPackage:
    """Its `prefix` is where bin and share are."""

    def setUp(self):
        super().setUp()
        self.program = [self.prefix / "bin/diorama"]
        self.licenses = self.prefix / "share/doc/diorama/licenses"

    def owner_of(self, file_name):
        return self.run_tool("dpkg-query", "--search", f"*/{file_name}").split(":")[0]

    def test_a_new_scene_is_changed_drawn_and_tested(self):
        self.call("new", "s.json")
        self.call("set", "s.json", 'tests.front={"size": [64, 36], "image": true}')
        self.call("test", "s.json", "--update")
        self.assertGreater(self.picture("refs/s/front.png").std(), 10)
        self.assertIn("0 failed", self.call("test", "s.json").stdout)

    def test_each_helper_runs(self):
        self.use_empty_shader_cache()
        self.write(model_files.obj(), "m.obj")
        self.call("check", "m.obj")
        self.write_image(RED, "t.webp")
        self.write("void surface(SurfaceInput i, inout Surface s) {}", "m.hlsl")
        scene = patch(1)
        scene["entities"][0]["material"] = {**unlit(), "diffuse_map": "t.webp", "shader": "m.hlsl"}
        self.assert_color(self.render(scene)[CENTER], RED)

    def test_it_has_the_man_page_and_the_completion(self):
        for installed, built in (("man/man1/diorama.1", "diorama.1"),
                                 ("bash-completion/completions/diorama", "completion.sh")):
            self.assertEqual((self.prefix / "share" / installed).read_text(),
                             (BUILD / built).read_text())

    def test_each_library_that_is_linked_in_has_its_licence(self):
        for archive in linked_archives(BUILD):
            with self.subTest(archive):
                package = "vkd3d" if "vkd3d" in archive else self.owner_of(archive)
                self.assertTrue((self.licenses / f"{package}.txt").exists())

    def test_the_licences_that_those_cite_are_there_in_full(self):
        assert_cited_texts_are_there(self, self.licenses)


class Deb(EachPackage, DrawingCase):
    prefix = UNPACKED / "deb/usr"

    def test_it_depends_on_shared_libraries_and_has_no_copies(self):
        depends = self.run_tool("dpkg-deb", "--field", *UNPACKED.glob("*.deb"), "Depends")
        self.assertIn("libassimp", depends)
        self.assertEqual(list(self.prefix.rglob("libassimp*")), [])


class Tarball(EachPackage, DrawingCase):
    @property
    def prefix(self):
        return next((UNPACKED / "tarball").iterdir())

    def test_all_but_the_systems_libraries_are_found_inside_it(self):
        programs = [*self.program, *self.prefix.glob("libexec/diorama/*"),
                    *self.prefix.rglob("libdiorama.so.1")]
        copies = {path.name: path for path in self.prefix.glob("lib*/**/diorama/lib*.so.*")}
        for file in [*programs, *copies.values()]:
            for name in re.findall(r"NEEDED +(\S+)", self.run_tool("objdump", "-p", file)):
                self.assertTrue(name in copies or re.fullmatch(SYSTEM_LIBRARIES, name), name)
        for program in programs:
            for name, found in re.findall(r"(\S+) => (.+) \(", self.run_tool("ldd", program)):
                if name in copies:
                    self.assertEqual(Path(found).resolve(), copies[name])

    def test_each_copy_has_its_licence(self):
        copies = list(self.prefix.glob("lib*/**/diorama/lib*.so.*"))
        self.assertTrue(copies)
        for copy in copies:
            self.assertTrue((self.licenses / f"{self.owner_of(copy.name)}.txt").exists(), copy)
