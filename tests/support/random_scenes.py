"""Random scene files that load, and random changes to them that leave them so."""
import os

from support import scene_model

IMAGES = ["one.png", "rig/two.png", "scenes/three.png"]
KEYS = {"lights": ["intensity", "color", "position", "direction", "target", "range"],
        "entities": ["position", "tint", "material", "visible"],
        "materials": ["diffuse", "shininess", "diffuse_map"],
        "meshes": ["slices", "shape"],
        "camera": ["fov", "target", "rotation"],
        "render": ["tone_map", "exposure"]}
WORDS = {"visible": [True, False], "shape": ["sphere", "torus", "cone"],
         "tone_map": ["aces", "neutral"]}
MATERIALS = ["m0", "m1"]

# Named values, and the key that each can stand for. Some are called what the format's keys are.
VALUES = {"sky": "color", "shape": "shape", "file": "intensity", "picture": "diffuse_map",
          "lights": "position", "map": "tone_map"}
REFERENCES = {key: "$" + name for name, key in VALUES.items() if key != "shape"}


class Author:
    """Makes random values, with paths as a file in `folder` spells them."""

    def __init__(self, rng, folder, uses_names=True):
        self.rng = rng
        self.folder = folder
        self.uses_names = uses_names

    def chance(self, probability):
        return self.rng.random() < probability

    def value(self, key):
        if self.uses_names and key in REFERENCES and self.chance(0.3):
            return REFERENCES[key]
        return self.literal(key)

    def literal(self, key):
        if key in ("position", "direction", "target", "rotation"):
            return [self.rng.randint(1, 900) / 10 for _ in range(3)]
        if key in ("color", "tint", "diffuse"):
            return f"#{self.rng.getrandbits(24):06x}"
        if key == "diffuse_map":
            return os.path.relpath(self.rng.choice(IMAGES), self.folder)
        if key == "material":
            return self.record("materials") if self.chance(0.5) else MATERIALS[0]
        return self.rng.choice(WORDS.get(key, range(3, 30)))

    def record(self, section):
        record = {}
        count = self.rng.randint(0, len(KEYS[section]))
        for key in self.rng.sample(KEYS[section], count):
            scene_model.drop_rival(record, section, key)
            record[key] = self.value(key)
        return record

    def item(self, section, name):
        required = {"type": "spot"} if section == "lights" else {"mesh": "ball"}
        item = {"name": name, **required, **self.record(section)}
        if section == "entities" and self.chance(0.4):
            item["children"] = [{"name": "c0", "mesh": "cube", **self.record(section)}]
        return item

    def items(self, section):
        """Their names are few, so that items of different files meet."""
        numbers = self.rng.sample(range(4), self.rng.randint(0, 3))
        return [self.item(section, f"{section[0]}{number}") for number in numbers]

    def first_file(self):
        """Has every section, and defines all that any file refers to."""
        scene = self.sections(VALUES)
        scene["materials"]["user"] = {"diffuse_map": "$picture"}
        return scene

    def later_file(self):
        scene = self.sections([name for name in VALUES if self.chance(0.3)])
        return {key: value for key, value in scene.items() if self.chance(0.6)}

    def sections(self, value_names):
        return {"values": {name: self.literal(VALUES[name]) for name in value_names},
                "meshes": {"ball": {**self.record("meshes"), "shape": self.literal("shape")}},
                "materials": {name: self.record("materials") for name in MATERIALS},
                "lights": self.items("lights"), "entities": self.items("entities"),
                "camera": self.record("camera"), "render": self.record("render")}

    def change(self, scene):
        """The steps of a path that the merged scene has, and a value for it. None removes."""
        section = self.rng.choice([*KEYS, "lights", "entities", "values"])
        if section == "values":
            name = self.rng.choice(list(VALUES))
            return [section, name], self.literal(VALUES[name])
        if section in ("lights", "entities"):
            return self.change_of_items(section, scene[section])
        if section == "meshes":
            return self.change_of_key([section, "ball"], scene[section]["ball"])
        if section == "materials":
            name = self.rng.choice(MATERIALS)
            if self.chance(0.2):
                return [section, name], self.record(section)
            return self.change_of_key([section, name], scene[section][name])
        return self.change_of_key([section], scene[section])

    def change_of_items(self, section, items):
        if not items or self.chance(0.15):
            return [section], self.items(section)
        index = self.rng.randrange(len(items))
        item = items[index]
        steps = [section, self.rng.choice([index, item["name"]])]
        if item.get("children") and self.chance(0.3):
            return self.change_of_key([*steps, "children", "c0"], item["children"][0])
        if self.chance(0.4):
            removal = steps, None
            replacement = steps, self.item(section, item["name"])
            renaming = [*steps, "name"], f"renamed{self.rng.randrange(1000)}"
            return self.rng.choice([removal, replacement, renaming])
        return self.change_of_key(steps, item)

    def change_of_key(self, steps, record):
        key = self.rng.choice(KEYS[steps[0]])
        if key in record and key in ("position", "direction") and self.chance(0.5):
            axis = self.rng.randrange(3)
            return [*steps, key, axis], self.rng.randint(100, 200)
        if key != "shape" and self.chance(0.25):
            return [*steps, key], None
        return [*steps, key], self.value(key)
