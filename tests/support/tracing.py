"""For tests of light that is worked out from geometry, and of the tracer."""
import math

import numpy

from support.drawing import DrawingCase
from support.scenes import VIEW_HEIGHT

SMALL = 16  # The side of a traced picture. The CPU follows few paths in a second.
WHITE_MATTE = {"diffuse": 1, "specular": 0}
MIRROR = {"shading": "pbr", "diffuse": 1, "metallic": 1, "roughness": 0}
CLEAR_GLASS = {"shading": "pbr", "diffuse": 1, "roughness": 0, "transmission": 1}


def traced(scene, **render):
    """The same scene, traced with no denoiser unless `render` says so."""
    settings = {**scene.get("render", {}), "method": "trace", "samples": 16, "denoise": False}
    return {**scene, "render": {**settings, **render}}


def even_sky(light):
    return {"sky": {"zenith": light, "horizon": light, "ground": light}}


def card(z, material, **members):
    """A quad that fills the FRONT camera's picture."""
    return {"mesh": "quad", "scale": VIEW_HEIGHT, "position": [0, 0, z], "material": material,
            **members}


def soft_box(height=1, size=(2, 1), **members):
    """It faces the wall."""
    return {"type": "area", "position": [0, 0, -height], "direction": [0, 0, 1], "size": size,
            **members}


def pixel_centers(side):
    """The x and the y that the FRONT camera shows at each pixel."""
    steps = ((numpy.arange(side) + 0.5) / side - 0.5) * VIEW_HEIGHT
    return numpy.meshgrid(steps, -steps)


def share_of_disc(x):
    """That lies left of x, for a disc of radius 1."""
    x = numpy.clip(x, -1, 1)
    return 0.5 + (x * numpy.sqrt(1 - x ** 2) + numpy.arcsin(x)) / math.pi


def corner_factor(x, y, height):
    """The form factor from a patch to a rectangle that has a corner straight above it."""
    def half(a, b):
        slant = numpy.hypot(a, height)
        return a / slant * numpy.arctan(b / slant)

    return (half(x, y) + half(y, x)) / (2 * math.pi)


def under_rectangle(x, y, size, height):
    """The mean of cos * cos / d^2 over a rectangle that is so high above the origin."""
    total = 0
    for across in (1, -1):
        for along in (1, -1):
            total += corner_factor(size[0] / 2 + across * x, size[1] / 2 + along * y, height)
    return total * math.pi / (size[0] * size[1])


class TracingCase(DrawingCase):
    def trace(self, scene, *options, side=SMALL, **render):
        """The traced picture, as linear light."""
        return self.render_light(traced(scene, **render), *options, size=(side, side))

    def trace_pixel(self, scene, *options, **render):
        """The probe of the middle pixel."""
        return self.probe(traced(scene, **{"samples": 512, **render}), *options)

    def assert_within_share(self, actual, expected, share=0.02):
        actual = numpy.asarray(actual, dtype=float)
        self.assert_near(actual / numpy.broadcast_to(expected, actual.shape), 1, share)

    def assert_matches_fixed_frame(self, scene, *options, side=32):
        """With no bounce, and but for the pixels that an edge crosses."""
        fixed = self.render_light(scene, *options, size=(side, side))
        light = self.trace(scene, *options, side=side, bounces=0)
        self.assertGreater(fixed.std(), 0.02, "the picture shows too little")
        is_alike = (abs(light - fixed) <= 0.02 * fixed + 0.01).all(axis=2)
        self.assertGreater(is_alike.mean(), 0.8)
        self.assertLess(abs(light - fixed).mean(), 0.05 * fixed.mean())
        self.assert_within_share(light.mean(), fixed.mean())
