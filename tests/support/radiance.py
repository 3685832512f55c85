"""Reads and writes Radiance .hdr files. A pixel is three 8-bit mantissas and their exponent."""
import io

import numpy

EXPONENT_BIAS = 128
MANTISSA_BITS = 8
RUN_FLAG = 128  # A count above this repeats one byte; any other is that many plain bytes.
PACKED_ROW = b"\2\2"


def encode(rows, packed=False):
    """`packed` stores each row a channel at a time, in runs. That needs a width of 8 or more."""
    light = numpy.array(rows, dtype=float)
    height, width, _ = light.shape
    _, exponent = numpy.frexp(light.max(axis=2, keepdims=True))
    mantissas = numpy.ldexp(light, MANTISSA_BITS - exponent)
    pixels = numpy.dstack([mantissas, exponent + EXPONENT_BIAS]).astype(numpy.uint8)
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {width}\n".encode()
    return header + b"".join(pack_row(row) if packed else row.tobytes() for row in pixels)


def pack_row(row):
    runs = b"".join(bytes([RUN_FLAG + 1, byte]) for channel in row.T for byte in channel)
    return PACKED_ROW + len(row).to_bytes(2, "big") + runs


def unpack_row(stream, width):
    assert stream.read(4) == PACKED_ROW + width.to_bytes(2, "big")
    channels = b""
    while len(channels) < 4 * width:
        count = stream.read(1)[0]
        channels += stream.read(1) * (count - RUN_FLAG) if count > RUN_FLAG else stream.read(count)
    return numpy.frombuffer(channels, dtype=numpy.uint8).reshape(4, width).T


def decode(content):
    """Rows of linear light, from a packed file."""
    stream = io.BytesIO(content.split(b"\n\n", 1)[1])
    _, height, _, width = stream.readline().split()
    pixels = numpy.array([unpack_row(stream, int(width)) for _ in range(int(height))], dtype=int)
    return numpy.ldexp(pixels[..., :3], pixels[..., 3:] - EXPONENT_BIAS - MANTISSA_BITS)
