"""The rules of docs/scenes.md for includes, values and changes, without the program's code."""
import copy
import os

from support import untidy_json

ITEM_LISTS = ("lights", "entities", "children")
RIVALS = {"camera": ("target", "rotation"), "lights": ("target", "direction")}


def with_full_paths(value, folder):
    """In these scenes, every string that ends in .png names a file."""
    if isinstance(value, dict):
        return {key: with_full_paths(item, folder) for key, item in value.items()}
    if isinstance(value, list):
        return [with_full_paths(item, folder) for item in value]
    is_path = isinstance(value, str) and value.endswith(".png")
    return os.path.normpath(folder / value) if is_path else value


def drop_rival(record, section, key):
    rivals = RIVALS.get(section, ())
    if key in rivals:
        record.pop(rivals[1 - rivals.index(key)], None)


def drop_outranked(scene):
    """Of two keys that exclude each other, the later one stays."""
    for section, records in (("camera", [scene["camera"]]), ("lights", scene["lights"])):
        for record in records:
            given = [key for key in record if key in RIVALS[section]]
            if len(given) == 2:
                del record[given[0]]
    return scene


def merged_items(earlier, later, path):
    items = list(earlier)
    for item in later:
        names = [old.get("name") for old in items]
        index = names.index(item["name"]) if "name" in item and item["name"] in names else None
        if index is None:
            items.append(merged({}, item, path + ["item"]))
        elif item.get("remove"):
            del items[index]
        else:
            items[index] = merged(items[index], item, path + ["item"])
    return items


def merged(earlier, later, path):
    if isinstance(later, list) and path[-1] in ITEM_LISTS and path[0] != "values":
        return merged_items(earlier if isinstance(earlier, list) else [], later, path)
    if not isinstance(later, dict):
        return later
    result = dict(earlier) if isinstance(earlier, dict) else {}
    is_mesh = path[:1] == ["meshes"] and len(path) == 2
    if is_mesh and later.get("shape") not in (None, result.get("shape")) and "shape" in result:
        result = {}
    for key, value in later.items():
        if value is None:
            result.pop(key, None)
        else:
            old = result.pop(key, None)  # What was given later comes last.
            result[key] = merged(old, value, path + [key])
    return result


def read_file(path):
    return with_full_paths(untidy_json.parsed(path.read_bytes().decode()), path.parent)


def read_scene(path):
    """The merged scene, with each "$name" as it is written."""
    own = read_file(path)
    scene = {}
    for name in own.pop("include", []):
        scene = merged(scene, read_file(path.parent / name), [])
    return merged(scene, own, [])


def is_reference(value):
    return isinstance(value, str) and value.startswith("$")


def substituted(value, values):
    if isinstance(value, dict):
        return {key: substituted(item, values) for key, item in value.items()}
    if isinstance(value, list):
        return [substituted(item, values) for item in value]
    return substituted(values[value[1:]], values) if is_reference(value) else value


def resolved(scene):
    return drop_outranked(substituted(scene, scene["values"]))


def place_of(container, step):
    if isinstance(container, list) and isinstance(step, str):
        return [item.get("name") for item in container].index(step)
    return step


def change(scene, steps, value, at_source):
    """Does what PATH=VALUE does."""
    container = scene
    for step in steps[:-1]:
        place = place_of(container, step)
        if isinstance(container, dict) and place not in container:
            if value is None:
                return
            container[place] = {}
        if isinstance(container, dict):
            drop_rival(container, steps[0], place)
        if is_reference(container[place]):
            definition = scene["values"][container[place][1:]]
            if at_source:
                container = definition
                continue
            container[place] = copy.deepcopy(definition)
        container = container[place]
    place = place_of(container, steps[-1])
    old = container.get(place) if isinstance(container, dict) else container[place]
    if value is None:
        if old is not None:
            del container[place]
        return
    if isinstance(container, dict):
        drop_rival(container, steps[0], place)
    if at_source and is_reference(old):
        container, place = scene["values"], old[1:]
    container[place] = copy.deepcopy(value)
