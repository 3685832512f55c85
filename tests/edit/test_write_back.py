"""`diorama set` changes one value and nothing else, or else nothing at all."""
import json
import os
import random
import re

from support.harness import Case

GAPS = ["", " ", "\r\n\t", "\n    ", '/* "7", } */', "// 장면 ] \n"]


def random_value(rng, key):
    if key in ("position", "rotation"):
        return [rng.randint(-900, 900) / 10 for _ in range(3)]
    if key in ("color", "tint"):
        return f"#{rng.getrandbits(24):06x}"
    return rng.choice([0.1, 0.00001, 12, rng.random()]) if key == "intensity" else rng.random() < 0.5


def random_item(rng, fixed, keys):
    members = [*fixed.items(), *((key, random_value(rng, key)) for key in rng.sample(keys, rng.randint(0, len(keys))))]
    return dict(rng.sample(members, len(members)))


def typed(rng, value, marked):
    """JSON with comments, odd spacing and trailing commas. The object `marked` is written as @."""
    if value is marked:
        return "@"
    if not isinstance(value, (dict, list)):
        return json.dumps(value)
    pairs = value.items() if isinstance(value, dict) else [(None, item) for item in value]
    items = [rng.choice(GAPS) + (f'"{key}"{rng.choice(GAPS)}:{rng.choice(GAPS)}' if key else "") +
             typed(rng, item, marked) + rng.choice(GAPS) for key, item in pairs]
    return ("{%s}" if isinstance(value, dict) else "[%s]") % (",".join(items) + rng.choice(["", ","]))


def parsed(text):
    return json.loads(re.sub(r",(?=\s*[]}])", "", re.sub(r"/\*.*?\*/|//[^\n]*", "", text.lstrip("\ufeff"))))


def is_within(short, long):
    rest = iter(long)
    return all(character in rest for character in short)


class WriteBack(Case):
    def text(self):
        return (self.folder / "s.json").read_bytes().decode()

    def test_random_edits_of_random_files_keep_every_other_byte(self):
        rng = random.Random(1)
        kinds = {"lights": ({"type": "point"}, ["position", "color", "intensity", "enabled"]),
                 "entities": ({"mesh": "cube"}, ["position", "rotation", "tint", "visible"])}
        for _ in range(150):
            scene = {kind: [random_item(rng, {**fixed, "name": f"n{i}"}, keys) for i in range(rng.randint(1, 4))]
                     for kind, (fixed, keys) in kinds.items()}
            kind = rng.choice(list(kinds))
            index, key = rng.randrange(len(scene[kind])), rng.choice(kinds[kind][1])
            item, marker, value = scene[kind][index], object(), random_value(rng, key)
            old = item.get(key)
            if old is not None:
                item[key] = marker
            template = rng.choice(["", "\ufeff"]) + typed(rng, scene, marker) + rng.choice(GAPS)
            self.write(template.replace("@", json.dumps(old)))
            self.call("set", "s.json", f"{kind}.{rng.choice([index, item['name']])}.{key}={json.dumps(value)}")
            item[key] = value
            self.assertEqual(parsed(self.text()), scene)
            if old is None:
                self.assertTrue(is_within(template, self.text()), self.text())
            else:
                self.assertRegex(self.text(), r"\A" + re.escape(template).replace("@", r'[-\w\[\]#"., ]+') + r"\Z")

    def test_numbers_are_written_as_typed(self):
        self.write('{"lights": [{"type": "point", "intensity": 7}]}')
        for value in ("0.1", "0.00001"):
            self.call("set", "s.json", "lights.0.intensity=" + value)
            self.assertEqual(self.text(), '{"lights": [{"type": "point", "intensity": %s}]}' % value)

    def test_set_overrides_includes_and_refuses_bad_values(self):
        self.write('{"lights": [{"name": "sun", "type": "point", "intensity": 1}]}', "b.json")
        self.write('{\r\n\t"include": ["b.json"] // rig\r\n}')
        self.call("set", "s.json", "lights.sun.intensity=-1", status=1)
        self.call("set", "s.json", "lights.sun.intensity=3", "--at-source")
        self.call("set", "s.json", "lights.sun.intensity=2")
        self.assertIn('"intensity": 3}', (self.folder / "b.json").read_text())
        self.assertEqual((self.folder / "s.json").read_bytes(), b'{\r\n\t"include": ["b.json"], // rig\r\n\t'
                         b'"lights": [{ "name": "sun", "intensity": 2 }]\r\n}')

    def test_links_and_modes_are_kept_and_no_change_writes_nothing(self):
        self.write('{"camera": {"fov": 40}}', "real.json")
        real = self.folder / "real.json"
        real.chmod(0o640)
        (self.folder / "s.json").symlink_to("real.json")
        self.call("set", "s.json", "camera.fov=50")
        self.assertEqual((real.read_text(), real.stat().st_mode & 0o777), ('{"camera": {"fov": 50}}', 0o640))
        written = real.stat()
        self.call("set", "s.json", "camera.fov=50")
        self.assertEqual((real.stat().st_ino, real.stat().st_mtime_ns), (written.st_ino, written.st_mtime_ns))

    def test_a_write_that_runs_out_of_room_leaves_the_old_file(self):
        text = '{"camera": {"fov": 40}}' + " " * 5000
        self.write(text)
        self.program = ["prlimit", "--fsize=1000", *self.program]
        self.assertIn("cannot write s.json", self.call("set", "s.json", "camera.fov=50", status=3).stderr)
        self.assertEqual((self.text(), os.listdir(self.folder)), (text, ["s.json"]))
