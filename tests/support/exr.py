"""Writes OpenEXR files of 32-bit floats, with no compression."""
import struct

import numpy

MARK, VERSION = 20000630, 2
FLOAT_CHANNEL = 2


def attribute(name, kind, value):
    return f"{name}\0{kind}\0".encode() + struct.pack("<i", len(value)) + value


def encode(rows):
    """Takes rows of linear RGB, from the top."""
    light = numpy.array(rows, dtype="<f4")
    height, width, _ = light.shape
    channels = b"".join(struct.pack("<2s4i", name, FLOAT_CHANNEL, 0, 1, 1)
                        for name in (b"B", b"G", b"R"))
    window = struct.pack("<4i", 0, 0, width - 1, height - 1)
    header = struct.pack("<2i", MARK, VERSION) + b"".join([
        attribute("channels", "chlist", channels + b"\0"),
        attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window),
        attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"),
        attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", struct.pack("<2f", 0, 0)),
        attribute("screenWindowWidth", "float", struct.pack("<f", 1))]) + b"\0"
    lines = [struct.pack("<2i", y, row.nbytes) + row.T[::-1].tobytes()
             for y, row in enumerate(light)]
    offsets = len(header) + 8 * height + len(lines[0]) * numpy.arange(height)
    return header + offsets.astype("<u8").tobytes() + b"".join(lines)
