"""Random edits of random scenes, with includes and values in other folders, against a model of the rules."""
import json
import os
import random
import re

from PIL import Image

from support import scene_model
from support.harness import Case

GAPS = ["", " ", " ", "\r\n\t", "\n    ", '/* "7", } */', "// 장면 ] \n"]
FILES = ["rig/a.json", "scenes/parts/b.json", "scenes/s.json"]
IMAGES = ["one.png", "rig/two.png", "scenes/three.png"]
KEYS = {"lights": ["intensity", "color", "position", "direction", "target", "range"],
        "entities": ["position", "tint", "material", "visible"],
        "materials": ["diffuse", "shininess", "diffuse_map"],
        "meshes": ["slices", "shape"],
        "camera": ["fov", "target", "rotation"],
        "render": ["tone_map", "exposure"]}
# Named values, some of them called what the format's own keys are, and the key that each can stand for.
VALUES = {"sky": "color", "shape": "shape", "file": "intensity", "picture": "diffuse_map", "lights": "position",
          "map": "tone_map"}


class Writer:
    """Makes random values, with paths as a file in `folder` spells them."""

    def __init__(self, rng, folder, uses_values=True):
        self.rng, self.folder, self.uses_values = rng, folder, uses_values

    def value(self, key):
        rng = self.rng
        names = [name for name, stands_for in VALUES.items() if stands_for == key and key != "shape"]
        if names and self.uses_values and rng.random() < 0.3:
            return "$" + names[0]
        if key in ("position", "direction", "target", "rotation"):
            return [rng.randint(1, 900) / 10 for _ in range(3)]
        if key in ("color", "tint", "diffuse"):
            return f"#{rng.getrandbits(24):06x}"
        if key == "diffuse_map":
            return os.path.relpath(rng.choice(IMAGES), self.folder)
        if key == "material":
            return self.record("materials") if rng.random() < 0.5 else "m0"
        choices = {"visible": [True, False], "shape": ["sphere", "torus", "cone"], "tone_map": ["aces", "neutral"]}
        return rng.choice(choices.get(key, range(3, 30)))

    def record(self, section):
        record = {}
        for key in self.rng.sample(KEYS[section], self.rng.randint(0, len(KEYS[section]))):
            scene_model.drop_rival(record, section, key)
            record[key] = self.value(key)
        return record

    def item(self, section, name):
        fixed = {"type": "spot"} if section == "lights" else {"mesh": "ball"}
        item = {"name": name, **fixed, **self.record(section)}
        if section == "entities" and self.rng.random() < 0.4:
            item["children"] = [{"name": "c0", "mesh": "cube", **self.record(section)}]
        return item

    def items(self, section):
        return [self.item(section, f"{section[0]}{i}") for i in self.rng.sample(range(4), self.rng.randint(0, 3))]

    def file(self, is_first):
        plain = Writer(self.rng, self.folder, uses_values=False)
        scene = {"values": {name: plain.value(key) for name, key in VALUES.items() if is_first or self.rng.random() < 0.3},
                 "meshes": {"ball": {**self.record("meshes"), "shape": plain.value("shape")}},
                 "materials": {name: self.record("materials") for name in ("m0", "m1")},
                 "lights": self.items("lights"), "entities": self.items("entities"),
                 "camera": self.record("camera"), "render": self.record("render")}
        if is_first:
            scene["materials"]["user"] = {"diffuse_map": "$picture"}
        return {key: value for key, value in scene.items() if is_first or self.rng.random() < 0.6}


def random_change(writer, scene):
    """Steps and a value, for a place that the scene has."""
    rng = writer.rng
    section = rng.choice([*KEYS, "lights", "entities", "values"])
    if section == "values":
        name = rng.choice(list(VALUES))
        return ["values", name], Writer(rng, writer.folder, uses_values=False).value(VALUES[name])
    steps, record = [section], scene[section]
    if section in ("lights", "entities"):
        if not record or rng.random() < 0.15:
            return steps, writer.items(section)
        index = rng.randrange(len(record))
        record = record[index]
        steps.append(rng.choice([index, record["name"]]))
        if record.get("children") and rng.random() < 0.3:
            steps, record = steps + ["children", "c0"], record["children"][0]
        elif rng.random() < 0.4:
            return rng.choice([(steps, None), (steps, writer.item(section, record["name"])),
                               (steps + ["name"], f"renamed{rng.randrange(1000)}")])
    elif section in ("materials", "meshes"):
        steps.append(rng.choice(["m0", "m1"]) if section == "materials" else "ball")
        record = record[steps[-1]]
        if section == "materials" and rng.random() < 0.2:
            return steps, writer.record(section)
    key = rng.choice(KEYS[section])
    if key in record and key in ("position", "direction") and rng.random() < 0.5:
        return steps + [key, rng.randrange(3)], rng.randint(100, 200)
    return steps + [key], None if key != "shape" and rng.random() < 0.25 else writer.value(key)


def typed(rng, value, section=None):
    """JSON with comments, odd spacing and trailing commas, as pieces that each say which section they are in."""
    if not isinstance(value, (dict, list)):
        return [(json.dumps(value), section)]
    is_object = isinstance(value, dict)
    pieces = [("{" if is_object else "[", section)]
    for turn, (key, item) in enumerate(value.items() if is_object else enumerate(value)):
        inner = section or key
        pieces += [("," if turn else "", "comma"), (rng.choice(GAPS), inner)]
        if is_object:
            pieces.append((f'"{key}"{rng.choice(GAPS)}:{rng.choice(GAPS)}', inner))
        pieces += typed(rng, item, inner) + [(rng.choice(GAPS), inner)]
    return pieces + [(rng.choice(["", ","]) if value else "", "comma"), ("}" if is_object else "]", section)]


def by_name(value):
    if isinstance(value, dict):
        return {key: by_name(item) for key, item in value.items()}
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return {item["name"]: by_name(item) for item in value}
    return value


class RandomEdits(Case):
    def setUp(self):
        super().setUp()
        for folder in ("rig", "scenes/parts"):
            (self.folder / folder).mkdir(parents=True)
        for name in IMAGES:
            Image.new("RGB", (1, 1)).save(self.folder / name)

    def write_scene(self, rng):
        pieces = {}
        for name in FILES:
            content = Writer(rng, os.path.dirname(name)).file(is_first=name == FILES[0])
            if name == FILES[-1]:
                content["include"] = ["../rig/a.json", "parts/b.json"]
            pieces[name] = [(rng.choice(["", "\ufeff"]), None), *typed(rng, content), (rng.choice(GAPS), None)]
            self.write("".join(text for text, _ in pieces[name]), name)
        return pieces

    def resolved(self):
        scene = scene_model.read_scene(self.folder / FILES[-1])
        return scene_model.drop_outranked(scene_model.substituted(scene, scene["values"]))

    def dumped(self, *options):
        scene = json.loads(self.call("dump", FILES[-1], *options).stdout)
        return {part: [{key: value for key, value in row.items() if key not in ("source", "mesh")} for row in scene[part]]
                for part in ("entities", "lights")}

    def assert_other_bytes_stay(self, pieces, name, edited_sections):
        """Every piece of a section that no edit went into is still there, in its order."""
        text = (self.folder / name).read_bytes().decode()
        at = 0
        for piece, section in pieces:
            if section != "comma" and section not in edited_sections:
                for part in re.split(r"(\r?\n)", piece):  # A new line may go in before a line's ending.
                    self.assertIn(part, text[at:], f"{name}:\n{text}")
                    at = text.index(part, at) + len(part)

    def check_one_seed(self, seed):
        rng = random.Random(seed)
        pieces = self.write_scene(rng)
        before = {name: (self.folder / name).read_bytes() for name in FILES}
        at_source = rng.random() < 0.35
        wanted = scene_model.read_scene(self.folder / FILES[-1])
        assignments, sections = [], {"values"} if at_source else set()
        for _ in range(rng.randint(1, 4)):
            steps, value = random_change(Writer(rng, ".", uses_values=not at_source), wanted)
            scene_model.change(wanted, steps, scene_model.with_full_paths(value, self.folder), at_source)
            assignments.append(".".join(map(str, steps)) + "=" + json.dumps(value))
            sections.add(steps[0])
        renames = any(".name=" in assignment for assignment in assignments)
        preview = None if at_source or renames else self.dumped(*[f"--set={assignment}" for assignment in assignments])

        self.call("set", FILES[-1], *assignments, *["--at-source"] * at_source)

        wanted = scene_model.drop_outranked(scene_model.substituted(wanted, wanted["values"]))
        in_order = by_name if renames and not at_source else dict  # A renamed item of an include moves.
        self.assertEqual(in_order(self.resolved()), in_order(wanted), assignments)
        if preview:
            self.assertEqual(self.dumped(), preview, assignments)
        for name in FILES:
            if at_source or name == FILES[-1]:
                self.assert_other_bytes_stay(pieces[name], name, sections)
            else:
                self.assertEqual((self.folder / name).read_bytes(), before[name])

    def test_saved_files_resolve_to_the_preview_and_keep_every_other_byte(self):
        self.maxDiff = None
        for seed in range(int(os.environ.get("DIORAMA_TEST_SEEDS", 300))):
            with self.subTest(seed=seed):
                self.check_one_seed(seed)
