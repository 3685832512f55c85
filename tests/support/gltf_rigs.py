"""A ribbon that skins, morph targets and clips move, and the sums that say where it then is.

The ribbon stands on the origin, in the XY plane, and faces the FRONT camera.
"""
import math

import numpy

from support import gltf
from support.keys import MotionCase
from support.scenes import dark_room

HEIGHT = 1.6
HALF_WIDTH = 0.25
MATTE = {"pbrMetallicRoughness": {"metallicFactor": 0}}
SUN = {"type": "directional", "direction": [1, -1.5, 1]}


def ribbon_points(rows=9):
    return numpy.array([(x, y, 0) for y in numpy.linspace(0, HEIGHT, rows)
                        for x in (-HALF_WIDTH, HALF_WIDTH)])


POINTS = ribbon_points()
NORMALS = numpy.array([(0, 0, 1)] * len(POINTS))


def ribbon(points=POINTS, normals=NORMALS, material=MATTE):
    """With no `normals`, each face is flat."""
    indices = [row + corner for row in range(0, len(points) - 2, 2)
               for corner in (0, 1, 3, 0, 3, 2)]
    attributes = {"POSITION": points}
    if normals is not None:
        attributes["NORMAL"] = normals
    return gltf.Gltf(attributes, indices, material)


def quaternion(axis, degrees):
    half = math.radians(degrees) / 2
    return [*(numpy.array(axis) / numpy.linalg.norm(axis) * math.sin(half)), math.cos(half)]


def turned(vectors, axis, degrees):
    """By Rodrigues's formula."""
    axis = numpy.array(axis) / numpy.linalg.norm(axis)
    cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    along = numpy.outer(vectors @ axis, axis)
    return along + (vectors - along) * cosine + numpy.cross(axis, vectors) * sine


def add_clip(model, name, *channels, times=(0, 2), interpolation="LINEAR"):
    """A channel is a node, a path, and its values."""
    clip = {"name": name, "samplers": [], "channels": []}
    for node, path, values in channels:
        rows = numpy.ravel(values) if path == "weights" else values
        clip["channels"].append({"sampler": len(clip["samplers"]),
                                 "target": {"node": node, "path": path}})
        clip["samplers"].append({"input": model.add_accessor(times), "interpolation": interpolation,
                                 "output": model.add_accessor(rows)})
    model.add("animations", clip)
    return model


def add_skin(model, joints, places, weights):
    """`places` is where each joint was bound. `weights` has a row for each vertex, and a column for
    each joint."""
    weights = numpy.pad(weights, [(0, 0), (0, -len(joints) % 4)])
    for number, first in enumerate(range(0, len(joints), 4)):
        indices = [min(first + i, len(joints) - 1) for i in range(4)]
        model.set_attribute(f"JOINTS_{number}", [indices] * len(weights), "u1")
        model.set_attribute(f"WEIGHTS_{number}", weights[:, first:first + 4])
    unbinds = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for x, y, z in places]
    model.node["skin"] = model.add("skins", {"joints": joints,
                                             "inverseBindMatrices": model.add_accessor(unbinds)})


def add_targets(model, *offsets):
    model.primitive["targets"] = [{"POSITION": model.add_accessor(each)} for each in offsets]


def slider():
    """In two seconds, "slide" takes it from x = -1 to 1, and "rise" from y = -2 to 0."""
    model = add_clip(ribbon(), "slide", (0, "translation", [(-1, 0, 0), (1, 0, 0)]))
    return add_clip(model, "rise", (0, "translation", [(0, -2, 0), (0, 0, 0)]))


ELBOW_PLACE = numpy.array([0, HEIGHT / 2, 0])
ELBOW_AXIS = (0.5, 0.3, 1)
SHOULDER, ELBOW = 2, 1  # The nodes of arm().


def share_of_elbow(points):
    return numpy.clip(points[:, 1:2] / HEIGHT * 2 - 0.5, 0, 1)


def arm(points=POINTS, normals=NORMALS, material=MATTE):
    """In two seconds, "bend" turns the elbow by 100 degrees, and moves the shoulder down by 1."""
    model = ribbon(points, normals, material)
    model.add("nodes", {"name": "elbow", "translation": ELBOW_PLACE.tolist()})
    model.add_node(name="shoulder", children=[ELBOW])
    share = share_of_elbow(points)
    add_skin(model, [SHOULDER, ELBOW], [(0, 0, 0), ELBOW_PLACE], numpy.hstack([1 - share, share]))
    return add_clip(model, "bend", (SHOULDER, "translation", [(0, 0, 0), (0, -1, 0)]),
                    (ELBOW, "rotation", [quaternion(ELBOW_AXIS, angle) for angle in (0, 100)]))


def arm_points_at(time, points=POINTS):
    with_elbow = turned(points - ELBOW_PLACE, ELBOW_AXIS, 50 * time) + ELBOW_PLACE
    share = share_of_elbow(POINTS)
    return points + share * (with_elbow - points) + (0, -time / 2, 0)


def arm_at(time, material=MATTE):
    """A plain model of arm() in that pose."""
    axes = numpy.identity(3)
    elbow_axes = turned(axes, ELBOW_AXIS, 50 * time)
    bent_axes = [axes + share * (elbow_axes - axes) for share in share_of_elbow(POINTS)]
    normals = numpy.array([numpy.cross(x, y) for x, y, _ in bent_axes])
    normals /= numpy.linalg.norm(normals, axis=1, keepdims=True)
    return ribbon(arm_points_at(time), normals, material)


class ClipCase(MotionCase):
    def stage(self, model, file="m.glb", **members):
        """A scene of the model, as the entity "model"."""
        self.write(model.as_glb(), file)
        return dark_room([{"name": "model", "mesh": {"file": file}, **members}], [SUN], ambient=0.1)

    def assert_posed_as(self, model, time, still, animation=0, **members):
        picture = self.assert_shows_still(self.stage(model, animation=animation, **members), time,
                                          self.stage(still, "still.glb"))
        self.assert_unlike(picture, picture * 0)
