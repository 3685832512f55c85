"""Scenes that are not a grid of one cube. Each camera flies, so that nothing can be kept for it."""
import math
import random
from pathlib import Path

from scenes import Json

SPINNING = {"vary": {"spin": [29, 142]}}
MANY = 10_000


def outdoors(eye: list[float], entities: list[Json], shadows: bool = False) -> Json:
    sun = {"type": "directional", "direction": [1, -1.2, 0.8], "shadows": shadows}
    return {"camera": {"position": eye, "control": "fly"}, "lights": [sun], "entities": entities}


def field(model: Path, count: int, shadows: bool) -> Json:
    """There is a copy to every nine square units, and the camera looks across them from an edge."""
    side = math.isqrt(9 * count)
    copies = {
        "mesh": {"file": str(model), "fit": 2},
        "position": [0, 1, 0],
        "scatter": {"count": count, "size": [side, 0, side]},
        "vary": {"rotation": [[0, 0, 0], [0, 360, 0]]},
    }
    ground = {"mesh": "plane", "scale": 1.1 * side}
    return outdoors([0, 12, -0.45 * side], [ground, copies], shadows)


def strewn(entities: list[Json], shadows: bool) -> Json:
    chance = random.Random(1)
    placed = [
        {**entity, "position": [chance.uniform(-100, 100), 0, chance.uniform(-100, 100)]}
        for entity in entities
    ]
    return outdoors([0, 60, -150], placed, shadows)


def materials(shadows: bool) -> Json:
    chance = random.Random(2)
    colors = ([chance.random() for _ in range(3)] for _ in range(MANY))
    return strewn([{"mesh": "cube", "material": {"diffuse": color}} for color in colors], shadows)


def meshes() -> Json:
    shapes = ({"shape": "cylinder", "slices": 12, "height": 1 + i / 1000} for i in range(MANY))
    return strewn([{"mesh": shape} for shape in shapes], shadows=False)


def cubes(side: int, material: Json, shadows: bool) -> Json:
    grid = {"mesh": "cube", "material": material, "grid": {"count": [side] * 3}, **SPINNING}
    return outdoors([1.6 * side, 1.3 * side, -2.4 * side], [grid], shadows)


def lamps() -> Json:
    floor = {"mesh": "plane", "scale": 80, "position": [0, -0.5, 0]}
    balls = {"mesh": "sphere", "grid": {"count": [30, 1, 30]}}
    lights = {
        "type": "point",
        "position": [0, 3, 0],
        "intensity": 10,
        "range": 15,
        "shadows": True,
        "grid": {"count": [4, 1, 4], "spacing": 10},
    }
    return {**outdoors([0, 20, -40], [floor, balls]), "lights": [lights]}
