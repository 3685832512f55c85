"""Random operations on a scene's things, each of which also changes a model of the scene."""
import copy
import json

from support.random_scenes import Author


def entities_in(owner, steps):
    """The steps to each entity at any depth, with the object that holds its list."""
    key = "children" if steps else "entities"
    for entity in owner.get(key, []):
        own_steps = [*steps, key, entity["name"]]
        yield own_steps, owner, entity
        yield from entities_in(entity, own_steps)


def replace_strings(value, old, new):
    for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
        if isinstance(item, (dict, list)):
            replace_strings(item, old, new)
        elif item == old and key != "name":
            value[key] = new


class Operator:
    """Each operation returns a step for programs/operate.c, or None if there is none to make."""

    def __init__(self, rng, scene):
        self.rng = rng
        self.scene = scene
        self.names_made = 0

    def step(self):
        return self.rng.choice([self.add, self.duplicate, self.move, self.delete,
                                self.rename_entity, self.rename_entry])()

    def new_name(self):
        self.names_made += 1
        return f"새{self.names_made}"

    def pick_entity(self):
        entities = list(entities_in(self.scene, []))
        return self.rng.choice(entities) if entities else (None, None, None)

    def pick_parent(self):
        steps, _, entity = self.pick_entity()
        if not entity or self.rng.random() < 0.3:
            return [], "entities", self.scene
        return steps, "children", entity

    def add(self):
        steps, key, parent = self.pick_parent()
        name = self.new_name()
        record = {"mesh": "cube", "position": Author(self.rng, ".").literal("position")}
        parent.setdefault(key, []).append({"name": name, **record})
        return "set", ".".join([*steps, key, name]), json.dumps(record)

    def duplicate(self):
        steps, owner, entity = self.pick_entity()
        if not entity:
            return None
        name = self.new_name()
        owner[steps[-2]].append({**copy.deepcopy(entity), "name": name})
        return "duplicate", ".".join(steps), name

    def move(self):
        steps, owner, entity = self.pick_entity()
        parent_steps, key, parent = self.pick_parent()
        if not entity or parent_steps[:len(steps)] == steps:
            return None
        if entity["name"] in [sibling["name"] for sibling in parent.get(key, [])]:
            return None
        owner[steps[-2]].remove(entity)
        parent.setdefault(key, []).append(entity)
        return "move", ".".join(steps), ".".join(parent_steps)

    def delete(self):
        steps, owner, entity = self.pick_entity()
        if not entity:
            return None
        owner[steps[-2]].remove(entity)
        return "delete", ".".join(steps)

    def rename_entity(self):
        steps, _, entity = self.pick_entity()
        if not entity:
            return None
        entity["name"] = self.new_name()
        return "rename", ".".join(steps), entity["name"]

    def rename_entry(self):
        section = self.rng.choice(["materials", "meshes", "values"])
        old, new = self.rng.choice(list(self.scene[section])), self.new_name()
        self.scene[section][new] = self.scene[section].pop(old)
        mark = "$" if section == "values" else ""
        replace_strings(self.scene, mark + old, mark + new)
        return "rename", f"{section}.{old}", new
