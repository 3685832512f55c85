"""With vary.time, each copy follows its keys and its clip by a clock of its own."""
from support.draws import draw
from support.gltf_rigs import SUN, ClipCase, arm
from support.keys import frozen, ramp, track
from support.scenes import MATTE, dark_room, wall

SEED = 5
VARY = {"time": [-1, 3], "seed": SEED}
ROW = {"grid": {"count": [3, 1, 1], "spacing": 1.2}, "vary": VARY}
PLACES = [[-1.2, 0, 0], [0, 0, 0], [1.2, 0, 0]]
CLOCKS = [-1 + 4 * draw(SEED, copy, "time") for copy in range(3)]
TIME = 0.4


def lit(entities):
    return dark_room(entities, [SUN], ambient=0.2)


class Clocks(ClipCase):
    def assert_as_if_written_out(self, **members):
        singles = [{**frozen(members, TIME + clock), "position": place}
                   for place, clock in zip(PLACES, CLOCKS)]
        self.assert_shows_still(lit([{**members, **ROW}]), TIME, lit(singles))

    def test_keys_follow_them(self):
        for repeat in ("once", "loop", "mirror"):
            with self.subTest(repeat):
                self.assert_as_if_written_out(
                    mesh="cube", scale=0.7, tint=ramp([1, 0, 0], [0, 1, 1], repeat=repeat),
                    rotation=track((0, [0, 0, 0]), (1.5, [0, 40, 80]), repeat=repeat))

    def test_children_share_the_clock_of_their_parent(self):
        rising = ramp([0, -1, 0], [0, 1, 0], repeat="loop")
        child = {"mesh": "cube", "scale": 0.5, "position": rising}
        self.assert_as_if_written_out(children=[child])

    def test_spin_does_not_follow_them(self):
        self.assert_as_if_written_out(mesh="cube", scale=0.7, spin=[0, 0, 50])

    def test_clips_follow_them(self):
        crowd = self.stage(arm(), animation=0, **ROW)
        singles = [{"mesh": {"file": "m.glb"}, "position": place, "animation": {"start": -clock}}
                   for place, clock in zip(PLACES, CLOCKS)]
        self.assert_shows_still(crowd, TIME, {**crowd, "entities": singles})

    def test_lights_have_them(self):
        lamp = {"type": "point", "intensity": ramp(0, 0.5, repeat="mirror")}
        singles = [{**frozen(lamp, TIME + clock), "position": [x, 0, -0.5]}
                   for (x, _, _), clock in zip(PLACES, CLOCKS)]
        self.assert_shows_still(wall(MATTE, [{**lamp, "position": [0, 0, -0.5], **ROW}]), TIME,
                                wall(MATTE, singles))

    def test_a_light_takes_that_of_its_parent(self):
        lamp = {"type": "point", "parent": "posts", "intensity": track((-9, 0), (9, 18))}
        dumped = self.dump({"entities": [{"name": "posts", **ROW}], "lights": [lamp]})
        self.assert_near([light["radiance"][0] - 9 for light in dumped["lights"]], CLOCKS)

    def test_dump_follows_them(self):
        rising = {"position": track((-9, [0, -9, 0]), (9, [0, 9, 0])), **ROW}
        dumped = self.dump({"entities": [rising]})
        self.assert_near([entity["position"][1] for entity in dumped["entities"]], CLOCKS)

    def test_a_crowd_is_one_draw_call(self):
        crowd = self.stage(arm(), animation=0, grid={"count": [30, 30, 1]}, vary=VARY)
        self.assertEqual(self.bench(crowd)["draw_calls"], 1)
