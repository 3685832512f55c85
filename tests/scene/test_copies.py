"""Where `grid`, `ring` and `scatter` put their copies, and what `vary` gives each."""
import math

import numpy

from support.case import Case
from support.draws import draw


def draw_vector(seed, index, key):
    return numpy.array([draw(seed, index, key, axis) for axis in range(3)])


class CopiesCase(Case):
    def positions(self, entity, *options):
        entities = self.dump({"entities": [{"name": "e", **entity}]}, *options)["entities"]
        return {entity["name"]: entity["position"] for entity in entities}


class Copies(CopiesCase):
    def test_a_grid_is_centered_on_its_position(self):
        count, default_spacing = numpy.array([2, 1, 3]), 2
        expected = ([1, 0, 0] - (count - 1) / 2) * default_spacing
        self.assert_near(self.positions({"grid": {"count": count.tolist()}})["e[1,0,0]"], expected)

    def test_a_rings_copy_faces_outward_and_spins_in_its_place(self):
        ring = {"ring": {"count": 4, "radius": 2}, "spin": 45,
                "children": [{"name": "nose", "position": [0, 0, 1]}]}
        # Copy 1 is a quarter of the way round, at +X. In two seconds it turns to face -Z.
        for time, nose in ((0, [2 + 1, 0, 0]), (2, [2, 0, -1])):
            with self.subTest(time=time):
                self.assert_near(self.positions(ring, "--time", time)["e[1]/nose"], nose, 1e-6)

    def test_scatter_draws_places_in_a_box(self):
        size = [2, 4, 8]
        positions = self.positions({"scatter": {"count": 3, "size": size}, "vary": {"seed": 7}})
        self.assert_near(list(positions.values()),
                         [(draw_vector(7, index, "scatter") - 0.5) * size for index in range(3)])

    def test_vary_adds_a_draw_for_each_axis_to_the_position(self):
        positions = self.positions({"ring": {"count": 2, "radius": 0}, "position": [5, 0, 0],
                                    "vary": {"position": [[0, 0, 0], [1, 1, 1]]}})
        self.assert_near(positions["e[1]"], draw_vector(0, 1, "position") + [5, 0, 0])

    def test_vary_gives_each_light_one_draw_for_its_color_and_one_for_its_intensity(self):
        lamps = {"type": "point", "ring": {"count": 2},
                 "vary": {"color": [[1, 0, 0], [0, 1, 0]], "intensity": [2, 4]}}
        green = draw(0, 1, "color")
        intensity = 2 + (4 - 2) * draw(0, 1, "intensity")
        self.assert_near(self.dump({"lights": [lamps]})["lights"][1]["radiance"],
                         intensity * numpy.array([1 - green, green, 0]))


class DrawsOfVersion1(CopiesCase):
    """Users' pictures depend on these numbers."""

    def test_a_position(self):
        positions = self.positions({"ring": {"count": 1, "radius": 0},
                                    "vary": {"position": [[0, 0, 0], [1, 0, 0]]}})
        self.assert_near(positions["e[0]"], [0.499477, 0, 0], 1e-6)

    def test_a_spin(self):
        row = {"grid": {"count": [1, 2, 1]}, "vary": {"spin": [0, 90]},
               "children": [{"name": "nose", "position": [0, 0, 1]}]}
        x, _, z = self.positions(row, "--time", 1)["e[0,1,0]/nose"]
        self.assert_near(math.degrees(math.atan2(x, z)) / 90, 0.616870, 1e-5)

    def test_a_color_with_a_seed(self):
        lamps = {"type": "point", "ring": {"count": 343}, "vary": {"seed": 7, "color": [0, 1]}}
        self.assert_near(self.dump({"lights": [lamps]})["lights"][342]["radiance"], 0.367171, 1e-6)
