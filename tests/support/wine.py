"""For tests of the Windows program, which run it under Wine."""
import os
import subprocess
import tempfile

from support.case import PATIENCE_SECONDS, Case
from support.folders import BUILD
from support.vulkan import newer_driver_env
from support.window import WindowCase

WINDOWS_BUILD = BUILD / "windows"
UNPACKED_WINE = BUILD / "wine-program/usr/lib/wine"  # tools/test makes it where there is none.
ACTOR = WINDOWS_BUILD / "actor.exe"  # See programs/actor_windows.c.

WINE_ENV = {"PATH": f"{UNPACKED_WINE}{os.pathsep}{os.environ['PATH']}",
            "WINEPREFIX": str(BUILD / "wine"), "WINEDEBUG": "-all,err+virtual",
            "WINEDLLOVERRIDES": "mscoree,mshtml=", "VKD3D_CONFIG": "virtual_heaps",
            **newer_driver_env()}

# Wine ends before the program starts, if Linux happens to put its heap at an address that it needs.
FALSE_START = "failed to map the shared user data"


def windows_name(path):
    return "Z:" + str(path).replace("/", "\\")


def stop_wine():
    for option in ("--kill", "--wait"):
        subprocess.run(["wineserver", option], env={**os.environ, **WINE_ENV})


class WineCase(Case):
    """Wine takes seconds to start, so the tests of a class share it."""
    is_wine_running = False

    @classmethod
    def tearDownClass(cls):
        stop_wine()

    def setUp(self):
        super().setUp()
        self.native_program = self.program
        self.program = ["wine", WINDOWS_BUILD / "diorama.exe"]
        self.env.update(WINE_ENV)
        if not self.is_wine_running:
            self.start_wine()

    def start_wine(self):
        """Its services would keep a test's pipes open, so they are started here, with none."""
        (BUILD / "wine").mkdir(exist_ok=True)
        stop_wine()
        for command in (["wineserver", f"-p{PATIENCE_SECONDS}"], ["wine", "cmd", "/c", "exit"]):
            subprocess.run(command, env=self.env, cwd=BUILD, check=True,
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        type(self).is_wine_running = True

    def run_to_end(self, command, env):
        done = self.run_once(command, env)
        return self.run_once(command, env) if FALSE_START in done.stderr else done

    def run_once(self, command, env):
        """Its output goes to files, since a service that Wine starts late would hold a pipe."""
        with tempfile.TemporaryFile("w+", encoding="utf-8") as out, \
                tempfile.TemporaryFile("w+", encoding="utf-8") as err:
            done = subprocess.run(command, cwd=self.folder, env=env, stdout=out, stderr=err,
                                  timeout=PATIENCE_SECONDS)
            out.seek(0)
            err.seek(0)
            return subprocess.CompletedProcess(command, done.returncode, out.read(), err.read())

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
        actor.communicate(timeout=PATIENCE_SECONDS)


class WineWindowCase(WineCase, WindowCase):
    """Wine keeps to one display, and each of these tests has its own."""

    def preferences_file(self):
        roaming = next((BUILD / "wine").glob("drive_c/users/*/AppData/Roaming"))
        return roaming / "diorama/window.json"

    def tearDown(self):
        type(self).is_wine_running = False
