"""What a package needs licences for."""
import re
import subprocess

PROGRAMS = ("diorama", "diorama-import", "diorama-decode", "diorama-compile")


def linked_archives(build):
    """The names of the static libraries, not our own, that a build's programs are linked with."""
    commands = subprocess.run(["ninja", "-C", build, "-t", "commands", *PROGRAMS], check=True,
                              capture_output=True, text=True).stdout
    names = set(re.findall(r"/(lib[\w-]+\.a)\b", commands))
    names.discard("librt.a")  # The C library keeps it, empty, for old builds.
    assert names
    return sorted(name for name in names if not name.startswith("libdiorama"))


def assert_cited_texts_are_there(case, folder):
    notices = "".join(path.read_text() for path in folder.glob("*.txt"))
    cited = set(re.findall(r"common-licenses/((?:Apache|L?GPL)-[\d.]*\d)", notices))
    case.assertTrue(cited)
    case.assertEqual({name for name in cited if not (folder / name).exists()}, set())
