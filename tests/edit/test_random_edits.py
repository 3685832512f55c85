"""Random edits of random scenes, with includes in other folders, against a model of the rules."""
import json
import os
import random
import re

from support import scene_model, untidy_json
from support.colors import BLACK
from support.editing import EditCase
from support.random_operations import Operator
from support.random_scenes import IMAGES, Author

SEED_COUNT = int(os.environ.get("DIORAMA_TEST_SEEDS", 300))
FIRST, SECOND, SCENE = FILES = ["rig/a.json", "scenes/parts/b.json", "scenes/s.json"]


def by_name(value):
    """With each list of items as a dict, so that their order does not count."""
    if isinstance(value, dict):
        return {key: by_name(item) for key, item in value.items()}
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        return {item["name"]: by_name(item) for item in value}
    return value


class RandomCase(EditCase):
    maxDiff = None

    def write_files(self, rng):
        """Returns the pieces of each file's text."""
        contents = {FIRST: Author(rng, "rig").first_file(),
                    SECOND: Author(rng, "scenes/parts").later_file(),
                    SCENE: Author(rng, "scenes").later_file()}
        contents[SCENE]["include"] = ["../rig/a.json", "parts/b.json"]
        pieces = {name: untidy_json.file_pieces(rng, contents[name]) for name in FILES}
        for name in FILES:
            self.write(untidy_json.joined(pieces[name]), name)
        return pieces

    def for_each_seed(self, check):
        for name in IMAGES:
            self.write_image(BLACK, name)
        for seed in range(SEED_COUNT):
            with self.subTest(seed=seed):
                check(seed)


class RandomAssignments(RandomCase):
    def change_model(self, rng, model, at_source):
        """Returns the same changes as arguments of `diorama set`."""
        author = Author(rng, ".", uses_names=not at_source)
        assignments = []
        for _ in range(rng.randint(1, 4)):
            steps, value = author.change(model)
            scene_model.change(model, steps, scene_model.with_full_paths(value, self.folder),
                               at_source)
            assignments.append(".".join(map(str, steps)) + "=" + json.dumps(value))
        return assignments

    def dumped(self, *options):
        """The entities and the lights, without what depends on where they are written."""
        scene = self.call_json("dump", SCENE, *options)
        items = scene["entities"] + scene["lights"]
        for item in items:
            del item["source"]
            item.pop("mesh", None)
        return items

    def assert_other_sections_stay(self, name, pieces, edited_sections):
        """Each of their pieces is still there, in its order. Only commas may come and go."""
        text = self.read(name)
        kept = [piece.text for piece in pieces
                if piece.text != "," and piece.section not in edited_sections]
        offset = 0
        for piece in kept:
            for part in re.split(r"(\r?\n)", piece):  # A new line may go in before a line's ending.
                self.assertIn(part, text[offset:], f"{name}:\n{text}")
                offset = text.index(part, offset) + len(part)

    def check_seed(self, seed):
        rng = random.Random(seed)
        pieces = self.write_files(rng)
        at_source = rng.random() < 0.35
        model = scene_model.read_scene(self.folder / SCENE)
        assignments = self.change_model(rng, model, at_source)
        renames = any(".name=" in assignment for assignment in assignments)
        can_preview = not at_source and not renames
        if can_preview:
            preview = self.dumped(*[f"--set={assignment}" for assignment in assignments])

        self.call("set", SCENE, *assignments, *(["--at-source"] if at_source else []))

        saved = scene_model.resolved(scene_model.read_scene(self.folder / SCENE))
        wanted = scene_model.resolved(model)
        if renames and not at_source:  # A renamed item of an include moves.
            saved, wanted = by_name(saved), by_name(wanted)
        self.assertEqual(saved, wanted, assignments)
        if can_preview:
            self.assertEqual(self.dumped(), preview, assignments)

        edited_sections = {re.split("[.=]", assignment)[0] for assignment in assignments}
        if at_source:
            edited_sections.add("values")
        for name in FILES:
            if at_source or name == SCENE:
                self.assert_other_sections_stay(name, pieces[name], edited_sections)
            else:
                self.assertEqual(self.read(name), untidy_json.joined(pieces[name]))

    def test_saved_files_resolve_to_the_preview_and_keep_every_other_byte(self):
        self.for_each_seed(self.check_seed)


def without_empty_children(value):
    if isinstance(value, dict):
        return {key: without_empty_children(item) for key, item in value.items()
                if (key, item) != ("children", [])}
    return [without_empty_children(item) for item in value] if isinstance(value, list) else value


class RandomOperations(RandomCase):
    """Adding, duplicating, moving, deleting and renaming, with a save after each."""

    def prepare(self, seed):
        """Writes the files. Returns the steps, their mode, and the scene that they should give."""
        rng = random.Random(seed)
        self.write_files(rng)
        operator = Operator(rng, scene_model.read_scene(self.folder / SCENE))
        steps = [step for step in (operator.step() for _ in range(rng.randint(1, 5))) if step]
        return steps, rng.random() < 0.35, operator.scene

    def texts(self):
        return [self.read(name) for name in FILES]

    def check_meaning(self, seed):
        steps, at_source, model = self.prepare(seed)
        included = self.texts()[:-1]
        self.operate(*steps, at_source=at_source, scene=SCENE)
        saved, wanted = (by_name(without_empty_children(scene_model.resolved(scene)))
                         for scene in (scene_model.read_scene(self.folder / SCENE), model))
        self.assertEqual(saved, wanted, steps)
        if not at_source:
            self.assertEqual(self.texts()[:-1], included)

    def check_undo(self, seed):
        steps, at_source, _ = self.prepare(seed)
        first = self.texts()
        self.operate(*steps, *[("undo",)] * len(steps), at_source=at_source, scene=SCENE)
        self.assertEqual(self.texts(), first, steps)

    def test_the_files_come_to_mean_what_the_operations_say(self):
        self.for_each_seed(self.check_meaning)

    def test_undoing_them_all_gives_back_the_first_bytes(self):
        self.for_each_seed(self.check_undo)
