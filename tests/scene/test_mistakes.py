"""Values that are each of the right kind, and make no sense together."""
from support.case import Case

TRIANGLE = [[0, 0, 0], [0, 1, 0], [1, 0, 0]]


def entity(**keys):
    return {"entities": [keys]}


def mesh(**keys):
    return entity(mesh=keys)


def spot(entities=(), **keys):
    return {"lights": [{"type": "spot", **keys}], "entities": list(entities)}


def scene_test(**keys):
    return {"tests": [{"name": "t", **keys}]}


class Errors(Case):
    def test_in_the_settings(self):
        self.assert_each_refused([
            ({"camera": {"target": [0, 0, 1], "rotation": [0, 0, 0]}}, "not both"),
            ({"camera": {"up": [0, 0, 0]}}, "expected a direction, found zero"),
            ({"camera": {"near": 2, "far": 1}}, '"far" must be greater than "near"'),
            ({"render": {"msaa": 3}}, "1, 2, 4 or 8"),
            ({"environment": {"fog": {"start": 2, "end": 1}}}, '"end" must be greater'),
            ({"environment": {"sky": 1}}, "an image, six faces")])

    def test_in_an_entity(self):
        self.assert_each_refused([
            (entity(mesh="spehre"), '"sphere"?'),
            (entity(ring={"count": 2}, scatter={"count": 2}), "give only one of"),
            (entity(mesh="cube", materials={"paint": {}}), "applies only to a model"),
            ({"entities": [{"player": True}, {"player": True}]}, "one player at most")])

    def test_in_a_shape(self):
        self.assert_each_refused([
            (mesh(slices=8), "exactly one of"),
            (mesh(shape="sphere", stacks=1), "2 or more"),
            (mesh(shape="capsule", radius=1, height=1), "at least twice its radius"),
            (mesh(shape="cone", bottom_radius=0), "one of the two radii")])

    def test_in_a_mesh_of_positions(self):
        self.assert_each_refused([
            (mesh(positions=[]), "enough positions"),
            (mesh(positions=TRIANGLE, indices=[0, 1]), "3 for each triangle"),
            (mesh(positions=TRIANGLE, topology="lines"), "2 for each line"),
            (mesh(positions=TRIANGLE, indices=[0, 1, 3]), "found 3"),
            (mesh(positions=TRIANGLE, uvs=[[0, 0]]), "a list of 3, one for each position")])

    def test_in_a_light(self):
        self.assert_each_refused([
            (spot(direction=[0, 0, 0]), "expected a direction, found zero"),
            (spot(target=[0, 0, 0]), "aims nowhere"),
            (spot(inner_angle=40, outer_angle=30), 'no more than "outer_angle"')])

    def test_in_the_entity_that_a_light_names(self):
        with_hand = {"children": [{"name": "hand"}]}
        self.assert_each_refused([
            (spot([{"name": "vase"}], target="vsae"), '"vase"?'),
            (spot([with_hand, with_hand], parent="hand"), '2 entities are named "hand"'),
            (spot([{"name": "vase", "ring": {"count": 3}}], target="vase"), "has 3 copies")])

    def test_in_a_test(self):
        self.assert_each_refused([
            (scene_test(pixels=[{"at": [0, 0]}]), "this checks nothing"),
            (scene_test(pixels=[{"at": [0, 0], "entity": True}]), "or false for none"),
            (scene_test(set={"camera..fov": 1}), "is not a path such as"),
            (scene_test(image=1), "a PNG's path, or true")])


class Warnings(Case):
    def test_a_directional_lights_position_does_nothing_alone(self):
        self.assert_warned({"lights": [{"type": "directional", "position": [0, 9, 0]}]},
                           "position has no effect")

    def test_a_key_of_pbr_does_nothing_without_it(self):
        self.write_image([0, 0, 0])
        keys = {"metallic": 1, "roughness": 1, "metallic_map": "t.png", "roughness_map": "t.png"}
        for key, value in keys.items():
            with self.subTest(key):
                self.assert_warned({"materials": {"m": {key: value}}},
                                   f'm.{key}: this has no effect without "shading": "pbr"')

    def test_many_lights_with_no_range_are_slow(self):
        self.assert_warned({"lights": [{"type": "point", "ring": {"count": 500}}]}, 'no "range"')
