"""JSON as people write it: with comments, odd spacing and trailing commas."""
import json
import re
from collections import namedtuple

GAPS = ["", " ", " ", "\r\n\t", "\n    ", '/* "7", } */', "// 장면 ] \n"]
BYTE_ORDER_MARK = "\ufeff"

# `section` is the top-level key that the text lies under, or None.
Piece = namedtuple("Piece", "text section")


def parsed(text):
    without_comments = re.sub(r"/\*.*?\*/|//[^\n]*", "", text.lstrip(BYTE_ORDER_MARK))
    return json.loads(re.sub(r",(?=\s*[]}])", "", without_comments))


def value_pieces(rng, value, section):
    if not isinstance(value, (dict, list)):
        return [Piece(json.dumps(value), section)]
    is_object = isinstance(value, dict)
    opening, closing = "{}" if is_object else "[]"
    pieces = [Piece(opening, section)]
    for index, (key, item) in enumerate(value.items() if is_object else enumerate(value)):
        inner = section or key
        if index > 0:
            pieces.append(Piece(",", section))
        pieces.append(Piece(rng.choice(GAPS), inner))
        if is_object:
            pieces.append(Piece(f'"{key}"{rng.choice(GAPS)}:{rng.choice(GAPS)}', inner))
        pieces += value_pieces(rng, item, inner)
        pieces.append(Piece(rng.choice(GAPS), inner))
    if value:
        pieces.append(Piece(rng.choice(["", ","]), section))
    return [*pieces, Piece(closing, section)]


def file_pieces(rng, scene):
    start = Piece(rng.choice(["", BYTE_ORDER_MARK]), None)
    return [start, *value_pieces(rng, scene, None), Piece(rng.choice(GAPS), None)]


def joined(pieces):
    return "".join(piece.text for piece in pieces)
