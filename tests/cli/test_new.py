"""`diorama new` writes a starter scene."""
from support.case import BAD_INPUT, Case


class New(Case):
    def test_the_scene_loads_with_no_warning(self):
        self.call("new", "n.json")
        self.call("check", "n.json", "--strict")

    def test_it_never_overwrites(self):
        self.write("Mine.", "n.json")
        self.assertIn("exists", self.call("new", "n.json", status=BAD_INPUT).stderr)
        self.assertEqual(self.read("n.json"), "Mine.")
