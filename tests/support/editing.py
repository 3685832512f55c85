"""For tests of `diorama set`. The scene is s.json, and the file that it includes is b.json."""
import os
from concurrent.futures import ThreadPoolExecutor

from support.case import BAD_INPUT, SUCCESS, Case
from support.folders import BUILD

SUN = {"name": "sun", "type": "directional", "intensity": 2}
LAMP = {"name": "lamp", "type": "point"}


def names(items):
    return [item["name"] for item in items]


class EditCase(Case):
    def write_with_include(self, included, **own):
        self.write(included, "b.json")
        self.write({"include": ["b.json"], **own})

    def set(self, *arguments):
        """Returns the warnings."""
        return self.call("set", "s.json", *arguments).stderr

    def resolved(self, *options):
        """The lights and the entities, but not their lines, which an edit moves."""
        scene = self.call_json("dump", "s.json", *options)
        for item in scene["lights"] + scene["entities"]:
            del item["source"]
        return scene

    def set_as_previewed(self, *assignments):
        """Checks that the saved scene is the one that --set shows, and returns it."""
        preview = self.resolved(*[f"--set={assignment}" for assignment in assignments])
        self.set(*assignments)
        self.assertEqual(self.resolved(), preview)
        return preview

    def contents(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def assert_set_refused(self, *arguments, saying, status=BAD_INPUT):
        """Also checks that no file changes, and that none is left behind."""
        before = self.contents()
        self.assertIn(saying, self.call("set", "s.json", *arguments, status=status).stderr)
        self.assertEqual(self.contents(), before)

    def assert_sets_at_once_all_land(self, count, at_once):
        """A file that has a hard link is written in another way, so this tries both."""
        keys = [f"v{number}" for number in range(count)]
        for name in ("s.json", "link.json"):
            with self.subTest(read_through=name):
                self.write({"values": dict.fromkeys(keys, 0)})
                if name != "s.json":
                    os.link(self.folder / "s.json", self.folder / name)
                with ThreadPoolExecutor(at_once) as pool:
                    list(pool.map(self.set, [f"values.{key}=1" for key in keys]))
                self.assertEqual(self.read_json(name), {"values": dict.fromkeys(keys, 1)})

    def operate(self, *steps, at_source=False, status=SUCCESS, scene="s.json"):
        """Each step is a verb of programs/operate.c, and what it takes. Returns the messages."""
        words = [word for step in steps for word in (*step, "", "")[:3]]
        mode = "at-source" if at_source else "here"
        done = self.run_to_end([BUILD / "operate", scene, mode, *words], self.env)
        self.assertEqual(done.returncode, status, f"{steps}\n{done.stderr}")
        return done.stderr

    def assert_becomes(self, before, assignments, after):
        self.write(before)
        self.set(*assignments)
        self.assertEqual(self.read(), after)
