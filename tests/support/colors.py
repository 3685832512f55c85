"""Colours as a picture holds them, in levels from 0 to 255, and the sRGB curve."""
import numpy

BLACK = (0, 0, 0)
WHITE = (255, 255, 255)
RED = (255, 0, 0)
GREEN = (0, 255, 0)
BLUE = (0, 0, 255)
CYAN = (0, 255, 255)
MAGENTA = (255, 0, 255)
YELLOW = (255, 255, 0)
DEFAULT_BACKGROUND = (0x1b, 0x1f, 0x27)


def srgb(light):
    """The level that shows this much linear light."""
    light = numpy.clip(light, 0, 1)
    return 255 * numpy.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def linear(level):
    """The linear light that this sRGB level shows."""
    share = numpy.asarray(level) / 255
    return numpy.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)


def hex_color(levels):
    """As a scene writes it."""
    return "#" + bytes(levels).hex()
