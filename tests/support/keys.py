"""Tracks, their values as docs/animation.md defines them, and a way to hold a picture to those."""
import bisect

import numpy

from support.colors import linear
from support.drawing import DrawingCase

EASES = ("linear", "step", "smooth", "spline")


def track(*keys, **options):
    return {"keys": [list(key) for key in keys], **options}


def ramp(start, end, **options):
    """From one value to another in the first second."""
    return track((0, start), (1, end), **options)


def numbers_of(value):
    if isinstance(value, str):
        return linear(list(bytes.fromhex(value[1:])))
    return numpy.array(value, dtype=float)


def time_within(times, repeat, time):
    first, span = times[0], times[-1] - times[0]
    if repeat == "loop":
        return first + (time - first) % span
    if repeat == "mirror":
        return first + span - abs((time - first) % (2 * span) - span)
    return min(max(time, first), times[-1])


def hermite(share, start, start_slope, end, end_slope):
    """The slopes are for each unit of `share`."""
    square, cube = share ** 2, share ** 3
    return ((2 * cube - 3 * square + 1) * start + (cube - 2 * square + share) * start_slope
            + (3 * square - 2 * cube) * end + (cube - square) * end_slope)


def slope_at(times, values, key):
    if key in (0, len(times) - 1):
        return 0
    return (values[key + 1] - values[key - 1]) / (times[key + 1] - times[key - 1])


def value_at(keyed, time):
    times = [key[0] for key in keyed["keys"]]
    values = [numbers_of(key[1]) for key in keyed["keys"]]
    time = time_within(times, keyed.get("repeat"), time)
    key = bisect.bisect_right(times, time) - 1
    ease = keyed.get("ease")
    if ease == "step" or key == len(times) - 1:
        return values[key]
    seconds = times[key + 1] - times[key]
    share = (time - times[key]) / seconds
    if ease == "spline":
        return hermite(share, values[key], seconds * slope_at(times, values, key),
                       values[key + 1], seconds * slope_at(times, values, key + 1))
    if ease == "smooth":
        share = share * share * (3 - 2 * share)
    return values[key] + share * (values[key + 1] - values[key])


def frozen(part, time):
    """A scene, or a part of one, with a plain value in place of each track."""
    if isinstance(part, list):
        return [frozen(item, time) for item in part]
    if not isinstance(part, dict):
        return part
    if "keys" in part:
        return value_at(part, time).tolist()
    return {key: frozen(value, time) for key, value in part.items()}


class MotionCase(DrawingCase):
    def render_at(self, scene, time, *options):
        return self.render(scene, f"--time={time}", *options)

    def assert_alike(self, picture, other):
        """A last bit of a float may move an edge across a sample, in a pixel or two."""
        changed = (abs(picture - other) > 1).any(axis=2)
        self.assertLessEqual(changed.sum(), 2)

    def assert_unlike(self, picture, other):
        changed = (abs(picture - other) > 2).any(axis=2)
        self.assertGreater(changed.sum(), 10, "the motion does not show, so it proves nothing")

    def assert_shows_still(self, scene, time, still, *options):
        """Returns the picture."""
        picture = self.render_at(scene, time, *options)
        self.assert_alike(picture, self.render_at(still, time, *options))
        return picture

    def assert_follows_keys(self, scene, *times, options=()):
        """At each time it looks as it would with plain values; and not always as it does at 0."""
        pictures = [self.assert_shows_still(scene, time, frozen(scene, time), *options)
                    for time in times or [0.6]]
        start = self.render_at(scene, 0, *options)
        self.assert_unlike(numpy.vstack(pictures), numpy.vstack([start] * len(pictures)))
