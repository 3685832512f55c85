"""assimp and the HLSL compiler run in processes of their own, where a crash or a runaway is only an error."""
import json
import shutil
import subprocess
from pathlib import Path

from support.bad_inputs import ENDLESS_MACRO, GROWING_MACRO, SELF_HOLDING, SHADED, SURFACE, collada
from support.harness import BUILD, Case, flat


def children_of(pid):
    return [int(child) for task in Path(f"/proc/{pid}/task").iterdir() for child in (task / "children").read_text().split()]


def is_running(pid):
    status = Path(f"/proc/{pid}/stat")
    return status.exists() and status.read_text().split(") ")[-1][0] != "Z"


class Importer(Case):
    def refuses_model(self, name, content, message):
        self.write(content, name)
        self.refuses('{"entities": [\n{"mesh": {"file": "%s"}}]}' % name, "s.json:2:19: error", f"cannot load {name}: {message}")

    def test_a_sound_collada_file_loads(self):
        self.write(collada(), "m.dae")
        self.assertIn("top", json.loads(self.call("dump", "m.dae").stdout)["models"][0]["parts"])

    def test_a_node_that_holds_itself_is_an_error_at_the_line(self):
        self.refuses_model("m.dae", SELF_HOLDING, "the importer crashed")

    def test_a_chain_of_20000_nodes_is_an_error_at_the_line(self):
        nodes = [{"children": [i + 1]} for i in range(20000)] + [{}]
        self.refuses_model("m.gltf", json.dumps({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": nodes}), "")

    def test_an_import_that_eats_memory_is_stopped_at_the_limit(self):
        self.refuses_model("m.dae", collada(corners="0.0 1 2"), "the importer needed more than its limit of 768 MiB")


class Compiler(Case):
    def test_a_macro_that_grows_for_ever_is_stopped_and_named(self):
        self.env["DIORAMA_LIMIT_SCALE"] = "0.25"
        self.write(GROWING_MACRO, "m.hlsl")
        self.refuses(SHADED, "m.hlsl:2:9: error: the shader compiler", "its limit of", 'the macro "glow" leads back to itself')

    def test_a_macro_that_never_ends_is_stopped_at_the_time_limit(self):
        self.env["DIORAMA_LIMIT_SCALE"] = "0.25"
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.refuses(SHADED, "m.hlsl:2:9: error: the shader compiler did not finish within its limit of 1.25 seconds")

    def test_macros_that_name_each_other_are_found_too(self):
        self.env["DIORAMA_LIMIT_SCALE"] = "0.25"
        self.write("#define K 2\n#define a(x) b(x + K)\n#define b(x) a(x + K)\n" + SURFACE % "a(1)", "m.hlsl")
        self.refuses(SHADED, "m.hlsl:2:9: error", 'the macro "a"')

    def test_a_macro_that_names_itself_and_is_not_used_still_compiles(self):
        self.write("#define glow (glow * 2)\n" + SURFACE % "1", "m.hlsl")
        self.write(SHADED)
        self.call("check", "s.json", "--strict")

    def test_a_helper_does_not_outlive_a_killed_program(self):
        self.write(ENDLESS_MACRO, "m.hlsl")
        self.write(SHADED)
        program = self.start([*self.program, "check", "s.json"], env=self.env, stderr=subprocess.DEVNULL)
        self.until(lambda: children_of(program.pid), "the compiler")
        helper = children_of(program.pid)[0]
        self.until(lambda: int(Path(f"/proc/{helper}/stat").read_text().split()[13]) > 5, "the compiler to be at work")
        program.kill()
        self.until(lambda: not is_running(helper), "the compiler to end")


class WithoutHelpers(Case):
    def remove_helpers(self):
        shutil.copy(BUILD / "diorama", self.folder)
        (self.folder / "data").symlink_to(BUILD / "data")
        self.program = [self.folder / "diorama"]

    def test_a_cached_shader_starts_no_process(self):
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.write(SURFACE % "0.25", "m.hlsl")
        self.write(SHADED)
        self.write(flat(1), "plain.json")
        self.call("check", "s.json")
        self.remove_helpers()
        self.call("check", "s.json", "plain.json")
        self.write(SURFACE % "0.75", "m.hlsl")
        self.assertIn("cannot start", self.call("check", "s.json", status=3).stderr)

    def test_a_missing_importer_is_the_machines_fault(self):
        self.write(collada(), "m.dae")
        self.remove_helpers()
        self.assertIn("diorama-import", self.call("dump", "m.dae", status=3).stderr)
