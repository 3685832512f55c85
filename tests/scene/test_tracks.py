"""How tracks are read: their mistakes, their ranges, merging, and the duration."""
import json

import jsonschema

from support.case import Case
from support.editing import EditCase
from support.keys import EASES, ramp, track, value_at

ZIGZAG = [(1, [0, 0, 0]), (2, [4, 1, 0]), (4, [1, 3, 2])]


def mover(position, **members):
    return {"entities": [{"name": "box", "position": position, **members}]}


def lamp(**members):
    return {"lights": [{"name": "lamp", "type": "point", **members}]}


class TrackCase(Case):
    def position_at(self, scene, time, *options):
        return self.dump(scene, f"--time={time}", *options)["entities"][0]["position"]

    def radiance_at(self, scene, time):
        return self.dump(scene, f"--time={time}")["lights"][0]["radiance"]


class Values(TrackCase):
    def test_dump_follows_each_ease_and_repeat(self):
        for ease in EASES:
            for repeat in ("once", "loop", "mirror"):
                keyed = track(*ZIGZAG, ease=ease, repeat=repeat)
                for time in (-1.5, 1.4, 3.1, 5.2):
                    with self.subTest(ease=ease, repeat=repeat, time=time):
                        self.assert_near(self.position_at(mover(keyed), time),
                                         value_at(keyed, time))

    def test_a_light_is_dumped_as_it_is_then(self):
        scene = lamp(color=ramp([1, 0, 0], [0, 1, 0]), intensity=ramp(0, 8))
        self.assert_near(self.radiance_at(scene, 0.25), [1.5, 0.5, 0])

    def test_keys_are_typed_as_freely_as_other_values(self):
        untidy = '{"entities": [{"position": {"Keys": [["0", [0,0,0]], [2, [2,"4",0],],], ' \
                 '"EASE": "Linear"}}]}'
        self.assert_near(self.position_at(untidy, 1), [1, 2, 0])

    def test_a_spline_is_held_in_the_range_of_its_field(self):
        dip = track((0, 9), (1, 0), (2, 0), (3, 9), ease="spline")
        self.assertLess(value_at(dip, 1.5), 0)
        self.assert_near(self.radiance_at(lamp(intensity=dip), 1.5), 0)

    def test_late_keys_are_as_exact_as_early_ones(self):
        late = track((86_400_000, [0, 0, 0]), (86_400_000.5, [1, 0, 0]))
        self.assert_near(self.position_at(mover(late), 86_400_000.125), [0.25, 0, 0])


class Mistakes(TrackCase):
    def test_times_that_do_not_rise_are_an_error_at_that_key(self):
        text = '{"entities": [{"scale": {"keys": [\n[0, 1],\n[2, 1],\n[2, 3]]}}]}'
        self.assert_refused(text, "s.json:4:2", "the times must rise", "more than 2")

    def test_each_is_named(self):
        self.assert_each_refused([
            (mover(track()), "one or more keys"),
            (mover({"ease": "step"}), '"keys"'),
            (mover({"keyframes": [[0, [0, 0, 0]]]}), '"keys"'),
            (mover({"keys": [[0, 1, 2, 3]]}), "a key: [time, value]"),
            (mover(track(("soon", [0, 0, 0]))), "a time: seconds"),
            (mover(track((1e12, [0, 0, 0]))), "within 1,000,000,000"),
            (mover(track((0, [0, 0, 0]), (1, [1, 2]))), "3 numbers"),
            (mover(track(*ZIGZAG, ease="smoth")), '"smooth"'),
            (mover(track((0, [0] * 3), (1e6, [0] * 3), (1e6 + 1e-3, [0] * 3))), "too near"),
            (lamp(intensity=ramp(1, -1)), "found -1"),
            ({"camera": {"target": ramp("a", "b")}}, 'expected 3 numbers, found "a"'),
            (mover([0, 0, 0], player={"front": "z"}), '"+z"'),
        ])

    def test_a_first_try_at_a_track_is_shown_its_form(self):
        for written in ([[0, [0, 0, 0]], [1, [1, 0, 0]]], [0, ramp(0, 1), 0],
                        {"from": [0, 0, 0], "to": [1, 0, 0]}):
            with self.subTest(written):
                self.assert_refused(mover(written), '{"keys": [[time, value], ...]}')

    def test_a_field_that_cannot_be_keyed_says_so(self):
        for scene in ({"entities": [{"spin": ramp(0, 1)}]},
                      {"entities": [{"visible": ramp(True, False)}]},
                      {"entities": [{"ring": {"count": ramp(1, 5), "radius": 1}}]},
                      {"meshes": {"m": {"shape": "sphere", "radius": ramp(1, 2)}}},
                      {"render": {"duration": ramp(1, 2)}}):
            with self.subTest(scene):
                self.assert_refused(scene, "cannot be keyed")

    def test_keys_that_vary_replaces_are_a_warning(self):
        self.assert_warned(mover([0, 0, 0], scale=ramp(1, 2), vary={"scale": [1, 3]}),
                           "these keys have no effect")

    def test_so_is_a_keyed_material_on_copies_with_their_own_clocks(self):
        self.assert_warned(mover([0, 0, 0], mesh="cube", material={"diffuse": ramp(0, 1)},
                                 ring={"count": 3, "radius": 1}, vary={"time": [0, 1]}),
                           "copies share a material")

    def test_a_camera_s_unknown_entity_gets_a_suggestion(self):
        for key in ("parent", "target"):
            with self.subTest(key):
                self.assert_refused({**mover([0, 0, 0]), "camera": {key: "bux"}}, '"box"')


class Merging(TrackCase):
    def including(self, included, own):
        self.write(included, "b.json")
        return {"include": ["b.json"], **own}

    def test_a_later_file_may_change_the_ease_alone(self):
        scene = self.including(mover(track(*ZIGZAG)), mover({"ease": "step"}))
        self.assert_near(self.position_at(scene, 3), [4, 1, 0])

    def test_later_keys_replace_the_earlier(self):
        scene = self.including(mover(track(*ZIGZAG)), mover(ramp([0, 0, 0], [7, 0, 0])))
        self.assert_near(self.position_at(scene, 9), [7, 0, 0])

    def test_a_track_and_a_plain_value_replace_each_other(self):
        keyed, plain = mover(track(*ZIGZAG)), mover([5, 5, 5])
        self.assert_near(self.position_at(self.including(keyed, plain), 2), 5)
        self.assert_near(self.position_at(self.including(plain, keyed), 2), [4, 1, 0])

    def test_a_name_may_stand_for_a_track_a_time_or_a_value(self):
        values = {"end": 2, "far": [6, 0, 0], "path": track((0, [0, 0, 0]), ("$end", "$far"))}
        self.assert_near(self.position_at({"values": values, **mover("$path")}, 1), [3, 0, 0])

    def test_a_mistake_in_an_include_is_located_there(self):
        scene = self.including(mover(track()), {})
        self.assert_refused(scene, "b.json:", "one or more keys")


class Setting(EditCase):
    TEXT = '{"entities": [{"name": "box", "scale": {"keys": [[0, 1], /* Big. */ [2.0, 3]]}}]}'

    def test_a_path_reaches_the_value_of_one_key(self):
        self.write(self.TEXT)
        self.set("entities.box.scale.keys.1.1=5")
        self.assertEqual(self.read(), self.TEXT.replace("3]", "5]"))

    def test_and_its_time(self):
        self.write(self.TEXT)
        self.set("entities.box.scale.keys.1.0=4")
        self.assertEqual(self.read(), self.TEXT.replace("2.0", "4"))

    def test_a_time_that_would_not_rise_is_refused(self):
        self.write(self.TEXT)
        self.assert_set_refused("entities.box.scale.keys.1.0=-1", saying="must rise")

    def test_a_new_key_leaves_the_text_of_the_others_alone(self):
        self.write(self.TEXT)
        self.set("entities.box.scale.keys=[[-1, 7], [0, 1], [2, 3]]")
        self.assertEqual(self.read(), self.TEXT.replace("[[0", "[[-1, 7], [0"))

    def test_so_does_taking_one_out(self):
        self.write(self.TEXT.replace("[[0", "[[-1, 7], [0"))
        self.set("entities.box.scale.keys=[[0, 1], [2, 3]]")
        self.assertEqual(self.read(), self.TEXT)

    def test_a_key_from_an_include_gets_an_override(self):
        self.write_with_include(mover(track(*ZIGZAG)))
        self.set("entities.box.position.keys.0.1=[9, 9, 9]")
        self.assert_near(self.resolved()["entities"][0]["position"], 9)
        self.assert_near(self.resolved("--time=2")["entities"][0]["position"], [4, 1, 0])
        self.assertEqual(self.read_json("b.json"), mover(track(*ZIGZAG)))


class Duration(TrackCase):
    def test_it_is_the_time_of_the_last_key(self):
        scene = {**mover(track(*ZIGZAG)), **lamp(intensity=track((0, 1), (7, 2)))}
        self.assertEqual(self.dump(scene)["duration"], 7)

    def test_with_no_keys_it_is_five_seconds(self):
        self.assertEqual(self.dump({})["duration"], 5)

    def test_the_scene_may_state_it(self):
        scene = {**mover(track(*ZIGZAG)), "render": {"duration": 2.5}}
        self.assertEqual(self.dump(scene)["duration"], 2.5)


class InTheSchema(TrackCase):
    def is_valid(self, scene):
        return jsonschema.Draft7Validator(json.loads(self.call("schema").stdout)).is_valid(scene)

    def test_a_track_is_accepted(self):
        self.assertTrue(self.is_valid(lamp(intensity=ramp(0, "$full", ease="smooth"))))

    def test_a_mistake_in_one_is_not(self):
        for keyed in (track(), ramp(0, -1), ramp(0, 1, ease="bounce"), {"keys": [[0]]}):
            with self.subTest(keyed):
                self.assertFalse(self.is_valid(lamp(intensity=keyed)))

    def test_nor_is_one_on_a_field_that_cannot_be_keyed(self):
        self.assertFalse(self.is_valid({"entities": [{"spin": ramp(0, 1)}]}))
