"""`diorama sweep` draws a cell for each value."""
from support.case import BAD_INPUT
from support.colors import BLUE, RED, srgb
from support.drawing import DrawingCase
from support.scenes import patch

CELL_SIDE = 64
GAP = 4
DIFFUSE = "entities.0.material.diffuse"


def middles(count):
    return [GAP + CELL_SIDE // 2 + index * (CELL_SIDE + GAP) for index in range(count)]


class Sweep(DrawingCase):
    def top_row(self, count, *axes, scene=patch(1)):
        """The colour in the middle of each of its cells."""
        self.write(scene)
        self.call("sweep", "s.json", "--size", f"{CELL_SIDE}x{CELL_SIDE}", "-o", "o.png",
                  *[f"--vary={axis}" for axis in axes])
        return self.picture()[middles(1)[0], middles(count)]

    def test_a_range_is_cut_into_even_steps(self):
        self.assert_color(self.top_row(3, DIFFUSE + "=0:1:3"), srgb([[0], [0.5], [1]]))

    def test_a_list_gives_each_of_its_values(self):
        self.assert_color(self.top_row(2, DIFFUSE + "=#f00,[0,0,1]"), [RED, BLUE])

    def test_an_error_in_an_axis_is_labelled_vary(self):
        self.write(patch(1))
        for axis in ("camera.height=-1,2", "entities.moon.scale=1,2"):
            with self.subTest(axis):
                done = self.call("sweep", "s.json", "--vary", axis, "-o", "o.png", status=BAD_INPUT)
                self.assertRegex(done.stderr, r"\A--vary:")
