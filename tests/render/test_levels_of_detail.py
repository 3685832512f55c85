"""A simpler mesh is drawn only where it moves an outline by less than half a pixel."""
import math

import numpy

from support.drawing import DrawingCase
from support.scenes import FRONT, dark_room, unlit

SIDE = 256
MOST_ERROR_PIXELS = 0.5
COPIES_A_SIDE = 41  # Only a large batch has levels. An odd count puts a copy at the origin.
SLICES, STACKS = 48, 24


def sphere_obj():
    """Of radius 1."""
    lines = []
    for stack in range(STACKS + 1):
        down = math.pi * stack / STACKS
        for around in numpy.linspace(0, 2 * math.pi, SLICES, endpoint=False):
            point = (math.sin(down) * math.cos(around), math.cos(down),
                     math.sin(down) * math.sin(around))
            lines.append("v %.6f %.6f %.6f" % point)
    for stack in range(STACKS):
        for piece in range(SLICES):
            left = stack * SLICES + piece + 1
            right = stack * SLICES + (piece + 1) % SLICES + 1
            lines.append(f"f {left} {right} {right + SLICES} {left + SLICES}")
    return "\n".join(lines) + "\n"


class LevelsOfDetail(DrawingCase):
    def outline_errors(self, mesh, radius, *options):
        """How far inside its sphere each uncovered pixel lies. A unit is one pixel here."""
        spacing = 2 * radius + 1.37  # Each copy falls on the pixels in its own way.
        spheres = {"mesh": mesh, "scale": radius, "material": unlit(),
                   "grid": {"count": [COPIES_A_SIDE, COPIES_A_SIDE, 1], "spacing": spacing}}
        scene = {**dark_room([spheres]), "camera": {**FRONT, "height": SIDE}, "render": {"msaa": 1}}
        uncovered = self.render(scene, *options, size=(SIDE, SIDE))[..., 0] == 0
        points = numpy.argwhere(uncovered) + 0.5 - SIDE / 2
        cells = numpy.clip(numpy.round(points / spacing), -(COPIES_A_SIDE // 2), COPIES_A_SIDE // 2)
        return radius - numpy.linalg.norm(points - cells * spacing, axis=1)

    def meshes(self):
        self.write(sphere_obj(), "m.obj")
        return {"shape": {"shape": "sphere", "radius": 1}, "model": {"file": "m.obj"}}

    @staticmethod
    def full_meshs_error(radius):
        """How far a chord falls inside its arc, both around and down."""
        return 2 * radius * (1 - math.cos(math.pi / SLICES))

    def test_no_outline_moves_by_half_a_pixel(self):
        for kind, mesh in self.meshes().items():
            for radius in (1.8, 3.5, 7, 14, 28, 56):
                with self.subTest(kind=kind, radius=radius):
                    self.assertLess(self.outline_errors(mesh, radius).max(),
                                    self.full_meshs_error(radius) + MOST_ERROR_PIXELS)

    def test_small_copies_are_simpler_unless_lod_is_off(self):
        radius = 3.5
        snapping = 1 / 256  # The rasteriser's grid.
        limit = self.full_meshs_error(radius) + snapping
        for kind, mesh in self.meshes().items():
            with self.subTest(kind):
                self.assertGreater(self.outline_errors(mesh, radius).max(), 2 * limit)
                self.assertLess(self.outline_errors(mesh, radius, "--set=render.lod=false").max(),
                                limit)
