"""For tests of the Windows program, which run it under Wine."""
import os
import subprocess

from support.case import PATIENCE_SECONDS
from support.folders import BUILD
from support.vulkan import use_descriptor_indexing
from support.window import WindowCase

WINDOWS_BUILD = BUILD / "windows"
UNPACKED_WINE = BUILD / "wine-program/usr/lib/wine"  # tools/test makes it where there is none.
ACTOR = WINDOWS_BUILD / "actor.exe"  # See programs/actor_windows.c.


def windows_name(path):
    return "Z:" + str(path).replace("/", "\\")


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

    def act(self, *arguments):
        """Returns what the actor printed."""
        return self.run_tool("wine", ACTOR, *arguments).strip()

    def begin_act(self, *arguments):
        """Starts one of those that last."""
        actor = self.start(["wine", ACTOR, *map(str, arguments)], stdin=subprocess.PIPE,
                           stdout=subprocess.PIPE, text=True)
        self.assertEqual(actor.stdout.readline(), "ready\n")
        return actor

    def end_act(self, actor):
        """Returns what else it printed."""
        return actor.communicate(timeout=PATIENCE_SECONDS)[0].strip()
