"""For tests of the Windows program, which run it under Wine."""
import os
import subprocess

from support.folders import BUILD
from support.vulkan import use_descriptor_indexing
from support.window import WindowCase

WINDOWS_BUILD = BUILD / "windows"
UNPACKED_WINE = BUILD / "wine-program/usr/lib/wine"  # tools/test makes it where there is none.


class WineCase(WindowCase):
    def setUp(self):
        super().setUp()
        use_descriptor_indexing(self)
        self.native_program = self.program
        self.program = ["wine", WINDOWS_BUILD / "diorama.exe"]
        self.env.update(PATH=f"{UNPACKED_WINE}{os.pathsep}{self.env['PATH']}",
                        WINEPREFIX=str(BUILD / "wine"), WINEDEBUG="-all",
                        WINEDLLOVERRIDES="mscoree,mshtml=", VKD3D_CONFIG="virtual_heaps")
        self.addCleanup(subprocess.run, ["wineserver", "-k"], env=self.env)
