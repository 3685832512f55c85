"""A whole room, built from an empty file through the real window."""
from support.colors import RED
from support.panels import PanelsCase

EMPTY = "{}\n"
ROOM = """\
{
  "entities": [
    { "name": "바닥", "mesh": "plane", "scale": [4, 1, 4] },
    { "name": "북쪽 벽", "mesh": "cube", "position": [0, 1.25, 2], "scale": [4, 2.5, 0.1] },
    { "name": "서쪽 벽", "mesh": "cube", "position": [-2, 1.25, 0], "scale": [0.1, 2.5, 4] },
    { "name": "경첩", "position": [0.5, 0, 1.9], "rotation": [0, 60, 0], "children": [
      { "name": "문", "mesh": "cube", "position": [0.5, 1, 0], "scale": [1, 2, 0.05] }
    ] },
    { "name": "상자", "mesh": "cube", "position": [0, 0.5, 0], "material": "나무" }
  ],
  "materials": {
    "나무": { "diffuse_map": "나무.png" }
  },
  "lights": [
    { "name": "등", "type": "point", "position": [0, 2.2, 0], "intensity": 4, "shadows": true, \
"color": "#ffd9a0" }
  ]
}
"""
FIRST_SPARE_KEYCODE = 200


class Room(PanelsCase):
    window_size = (1024, 768)
    preferences = None

    def add_korean_keys(self):
        """Gives the keyboard a key for each syllable of the room."""
        syllables = sorted(letter for letter in set(ROOM) if not letter.isascii())
        for keycode, syllable in enumerate(syllables, FIRST_SPARE_KEYCODE):
            self.run_tool("xmodmap", "-e", f"keycode {keycode} = U{ord(syllable):04X}")

    def edit(self, action, *arguments):
        """Does something that changes the scene, and waits until that shows."""
        loads = self.count("loaded")
        action(*arguments)
        self.wait_for("loaded", after=loads)
        self.step("mousemove_relative", 1, 0)
        self.wait_until(lambda: self.in_last_frame("waiting") == ["0"], "every edit to show")

    def name_it(self, name):
        self.press("F2")
        self.edit(self.enter, name)

    def add(self, kind, name):
        self.edit(self.choose, "Add", kind)
        self.name_it(name)

    def fill_in(self, key, **numbers):
        for axis, number in numbers.items():
            self.edit(self.type_into, f"{key} {axis.upper()}", str(number))

    def build_floor_and_walls(self):
        self.add("Plane", "바닥")
        self.fill_in("scale", x=4, z=4)
        self.add("Cube", "북쪽 벽")
        self.fill_in("position", y=1.25, z=2)
        self.fill_in("scale", x=4, y=2.5, z=0.1)
        self.edit(self.press, "ctrl+d")
        self.name_it("서쪽 벽")
        self.fill_in("position", x=-2, z=0)
        self.fill_in("scale", x=0.1, z=4)

    def hang_door(self):
        """The door is placed in the world, and only then dragged onto its hinge."""
        self.add("Cube", "문")
        self.fill_in("position", x=1, y=1, z=1.9)
        self.fill_in("scale", y=2, z=0.05)
        self.add("Group", "경첩")
        self.fill_in("position", x=0.5, z=1.9)
        self.edit(self.drag_to, "entities.문", self.middle_of("entities.경첩"))
        self.click("entities.경첩")
        self.fill_in("rotation", y=60)
        self.press("Escape")

    def add_crate(self):
        self.add("Cube", "상자")
        self.fill_in("position", y=0.5)
        self.click("material")
        self.edit(self.click, "choice New material")
        self.scroll_form_to("material's name")
        self.edit(self.type_into, "material's name", "나무")
        self.scroll_form_to("diffuse_map")
        self.click("diffuse_map")
        self.wait_until(lambda: self.in_last_frame("thumbnail"), "the thumbnail")
        x, y, name = self.in_last_frame("thumbnail")[-1].split()
        self.assertEqual(name, "나무.png")
        self.assert_shows(RED, self.on_screen(int(x), int(y)))
        self.edit(self.click, "file 나무.png")

    def add_lamp(self):
        self.add("Point light", "등")
        self.fill_in("position", y=2.2)
        self.edit(self.type_into, "intensity", "4")
        self.edit(self.type_into, "color", "ffd9a0")

    def undo_everything(self):
        while self.widgets().keys() & {"entities.바닥", "entities.plane"}:
            self.edit(self.press, "ctrl+z")

    def test_it_is_saved_as_a_tidy_file_and_undone_to_the_first_bytes(self):
        self.write_image(RED, "나무.png")
        self.add_korean_keys()
        self.open_panels(EMPTY)
        self.build_floor_and_walls()
        self.hang_door()
        self.add_crate()
        self.add_lamp()
        self.assertEqual(self.read(), EMPTY)
        self.save()
        self.assertEqual(self.read(), ROOM)
        self.assert_accepted(self.read())

        self.undo_everything()
        self.save()
        self.assertEqual(self.read(), EMPTY)
