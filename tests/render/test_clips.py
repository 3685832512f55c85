"""A frame of a model's clip is that of a plain model, posed by the test."""
import numpy

from support import fbx, gltf, gltf_samples, model_files
from support.drawing import pixel_at
from support.gltf_rigs import (ELBOW, HEIGHT, MATTE, NORMALS, POINTS, ClipCase, add_clip,
                               add_skin, add_targets, arm, arm_at, arm_points_at, quaternion,
                               ribbon, ribbon_points, slider, turned)
from support.keys import hermite, ramp
from support.scenes import dark_room, unlit

LEAN = POINTS[:, 1:2] ** 2 * (0.5, 0, 0)
FLARE = POINTS[:, :1] * POINTS[:, 1:2] * (3, 0, 0)


def moved(x, y=0):
    return ribbon(POINTS + (x, y, 0))


class Nodes(ClipCase):
    def test_a_translation(self):
        self.assert_posed_as(slider(), 1.5, moved(0.5))

    def test_a_rotation_turns_evenly_by_the_shorter_way(self):
        axis = (0.2, 0.3, 1)
        model = add_clip(ribbon(), "turn",
                         (0, "rotation", [quaternion(axis, 0), quaternion(axis, 160 - 360)]))
        still = ribbon(turned(POINTS, axis, 40), turned(NORMALS, axis, 40))
        self.assert_posed_as(model, 0.5, still)

    def test_a_scale_even_through_zero(self):
        model = add_clip(ribbon(), "flip", (0, "scale", [(4, 1, 1), (-4, 1, 1)]))
        for time in (0.25, 1.75):
            self.assert_posed_as(model, time, ribbon(POINTS * (3, 1, 1)))

    def test_a_step(self):
        model = add_clip(ribbon(), "hop", (0, "translation", [(-1, 0, 0), (1, 0, 0), (0, 0, 0)]),
                         times=(0, 1, 2), interpolation="STEP")
        self.assert_posed_as(model, 1.9, moved(1))

    def test_a_cubic_spline(self):
        slope_in, start, slope_out, end_slope, end = (9, 9, 0), (-1, 0, 0), (0, -3, 0), (2, 0, 0), 1
        keys = [slope_in, start, slope_out, end_slope, (end, 0, 0), slope_in]
        model = add_clip(ribbon(), "swoop", (0, "translation", keys), interpolation="CUBICSPLINE")
        x, y = hermite(0.4, -1, 0, 1, 2 * 2), hermite(0.4, 0, 2 * -3, 0, 0)
        self.assert_posed_as(model, 0.8, moved(x, y))

    def test_a_still_node_rides_one_that_moves(self):
        model = ribbon()
        model.node["translation"] = [0, -1, 0]
        model.document["scenes"][0]["nodes"] = []
        cart = model.add_node(children=[0])
        add_clip(model, "slide", (cart, "translation", [(0, 0, 0), (2, 0, 0)]))
        self.assert_posed_as(model, 1, moved(1, -1))

    def test_a_light_rides_its_node(self):
        def lit_square(model, **members):
            scene = self.stage(model, f"{len(members)}.glb", model_lights=True, **members)
            return {**scene, "lights": []}
        lamp = {"type": "point", "intensity": 3}
        model = add_clip(gltf_samples.lit(lamp), "fly", (1, "translation", [(-1, 0, 1), (1, 2, 1)]))
        self.assert_shows_still(lit_square(model, animation=0), 1,
                                lit_square(gltf_samples.lit(lamp, translation=[0, 1, 1])))

    def test_so_does_a_camera(self):
        def with_camera(**node):
            model = ribbon()
            model.add("cameras", {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}})
            model.add_node(name="eye", camera=0, **node)
            return model
        model = add_clip(with_camera(), "dolly", (1, "translation", [(0, 0, 5), (1, 2, 1)]))
        self.assert_shows_still(self.stage(model, animation=0), 1,
                                self.stage(with_camera(translation=[0.5, 1, 3]), "still.glb"),
                                "--camera=eye")


class Skins(ClipCase):
    def test_joints_bend_positions_and_normals(self):
        for time in (0.7, 1.8):
            self.assert_posed_as(arm(), time, arm_at(time))

    def test_with_no_clip_it_rests(self):
        self.assert_shows_still(self.stage(arm()), 1, self.stage(ribbon(), "still.glb"))

    def test_six_joints_hold_one_vertex(self):
        model = ribbon()
        joints = [model.add_node() for _ in range(6)]
        weights = numpy.random.default_rng(1).random((len(POINTS), 6)) + 0.5
        weights /= weights.sum(axis=1, keepdims=True)
        add_skin(model, joints, [(0, 0, 0)] * 6, weights)
        moves = numpy.array([(1, 0, 0), (0, -1, 0), (-2, 0, 0), (0, 1, 0), (4, 0, 0), (0, -5, 0)])
        add_clip(model, "pull", *((joint, "translation", [(0, 0, 0), 2 * move])
                                  for joint, move in zip(joints, moves)))
        self.assert_posed_as(model, 1, ribbon(POINTS + weights @ moves))

    def test_faces_with_no_normals_stay_flat(self):
        self.assert_posed_as(arm(normals=None), 1.5, ribbon(arm_points_at(1.5), normals=None))

    def test_a_skin_ignores_the_place_of_its_own_node(self):
        model = arm()
        model.node["translation"] = [1, 0, 0]
        self.assert_posed_as(model, 1, arm_at(1))

    def test_it_goes_with_its_entity_even_mirrored(self):
        place = {"position": [0.5, 0, 0], "rotation": [0, 20, 30], "scale": [-1.5, 1, 1]}
        self.assert_shows_still(self.stage(arm(), animation=0, **place), 1.5,
                                self.stage(arm_at(1.5), "still.glb", **place))

    def test_a_blended_one_bends_too(self):
        veil = {"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.5]}}
        self.assert_posed_as(arm(material=veil), 1.5, arm_at(1.5, veil))


class Morphs(ClipCase):
    def test_two_targets_add_up_by_their_weights(self):
        model = ribbon()
        add_targets(model, LEAN, FLARE)
        add_clip(model, "swell", (0, "weights", [(0, 1), (-1, 0)]))
        self.assert_posed_as(model, 1.5, ribbon(POINTS - 0.75 * LEAN + 0.25 * FLARE))

    def test_the_sixth_target_has_a_weight_of_its_own(self):
        model = ribbon()
        add_targets(model, *[FLARE] * 5, LEAN)
        add_clip(model, "lean", (0, "weights", [[0] * 6, [0] * 5 + [2]]))
        self.assert_posed_as(model, 1, ribbon(POINTS + LEAN))

    def test_normals_morph(self):
        model = ribbon()
        model.primitive["targets"] = [{"NORMAL": model.add_accessor([(0, 1.5, 0)] * len(POINTS))}]
        add_clip(model, "tilt", (0, "weights", [0, 1]))
        self.assert_posed_as(model, 1, ribbon(normals=[(0, 0.6, 0.8)] * len(POINTS)))

    def test_a_clip_that_leaves_the_weights_alone_keeps_their_defaults(self):
        model = slider()
        add_targets(model, LEAN)
        model.document["meshes"][0]["weights"] = [0.5]
        self.assert_posed_as(model, 1.5, ribbon(POINTS + 0.5 * LEAN + (0.5, 0, 0)))

    def test_a_mesh_morphs_before_its_skin_bends_it(self):
        model = arm(normals=None)
        add_targets(model, FLARE)
        bend = model.document["animations"].pop()
        add_clip(model, "both", (0, "weights", [0, 1]))
        both = model.document["animations"][0]
        both["samplers"] += bend["samplers"]
        both["channels"] += [{**each, "sampler": each["sampler"] + 1} for each in bend["channels"]]
        self.assert_posed_as(model, 1, ribbon(arm_points_at(1, POINTS + FLARE / 2), normals=None))


class Playing(ClipCase):
    def test_a_clip_is_chosen_by_name_or_by_index(self):
        for choice in ("rise", 1, {"clip": "rise"}):
            with self.subTest(choice):
                self.assert_posed_as(slider(), 1, moved(0, -1), animation=choice)

    def test_it_loops_by_default(self):
        self.assert_posed_as(slider(), 4.5, moved(-0.5))

    def test_it_may_play_once_or_to_and_fro(self):
        self.assert_posed_as(slider(), 2.5, moved(1), animation={"repeat": "once"})
        self.assert_posed_as(slider(), 2.5, moved(0.5), animation={"repeat": "mirror"})

    def test_it_plays_at_the_time_since_its_start_times_its_speed(self):
        self.assert_posed_as(slider(), 3.5, moved(0.5), animation={"start": 3, "speed": 3})

    def test_two_entities_play_two_clips_of_one_model(self):
        scene = self.stage(slider(), animation="slide")
        scene["entities"].append({"mesh": {"file": "m.glb"}, "animation": "rise"})
        still = self.stage(ribbon(), "still.glb", position=[0.75, 0, 0])
        still["entities"].append({"mesh": {"file": "still.glb"}, "position": [0, -0.25, 0]})
        self.assert_shows_still(scene, 1.75, still)

    def test_the_player_idles_in_a_picture(self):
        self.assert_posed_as(slider(), 1, moved(0, -1), animation=None,
                             player={"idle": "rise", "walk": "slide"})

    def test_a_model_alone_plays_its_first_clip_and_stays_in_the_picture(self):
        self.write(slider().as_glb(), "m.glb")

        def entity_at(column, time):
            return self.call_json("probe", "m.glb", column, 32, "--size=65x65", f"--time={time}")

        seen = [[column for column in range(2, 65, 4) if entity_at(column, time)["entity"]]
                for time in (0, 1.99)]
        self.assertLess(max(seen[0]), 32)
        self.assertGreater(min(seen[1]), 32)


class KeyedParts(ClipCase):
    def test_a_keyed_joint_bends_its_skin(self):
        parts = {"elbow": {"rotation": ramp([0, 0, 0], [0, 0, 90])}}
        self.assert_follows_keys(self.stage(arm(normals=None), parts=parts))

    def test_keys_add_to_a_clip(self):
        parts = {"part": {"position": ramp([0, 0, 0], [0, -1, 0])}}
        self.assert_posed_as(slider(), 1.5, moved(0.5, -1), parts=parts)

    def test_so_does_a_plain_move(self):
        parts = {"part": {"position": [0, -1, 0]}}
        self.assert_posed_as(slider(), 1.5, moved(0.5, -1), parts=parts)

    def test_a_material_of_the_model_takes_keys(self):
        self.assert_follows_keys(self.stage(ribbon(), materials={"paint": {"diffuse": ramp(1, 0)}}))

    def test_so_does_the_limit_of_its_lights(self):
        model = gltf_samples.lit({"type": "directional", "intensity": 9})
        scene = self.stage(model, model_lights=True, model_light_limit=ramp(1, 0.1))
        self.assert_follows_keys({**scene, "lights": []})


class WhatFollowsThePose(ClipCase):
    def test_a_shadow(self):
        def before_wall(model, file, **members):
            scene = self.stage(model, file, **members)
            scene["entities"].append({"mesh": "quad", "scale": 4, "position": [0, 0, 1]})
            lamp = {"type": "spot", "position": [-2, 1, -3], "target": [0, 0, 0], "range": 12,
                    "outer_angle": 50, "intensity": 12, "shadows": True}
            return {**scene, "lights": [lamp]}
        two_sided = {**MATTE, "doubleSided": True}
        self.write(before_wall(arm(material=two_sided), "m.glb", animation=0))
        self.call("render", "s.json", "--size=65x65", "--frames=4", "--fps=2", "-o", "f%d.png")
        self.assert_alike(self.picture("f3.png"),
                          self.render(before_wall(arm_at(1.5, two_sided), "still.glb")))

    def test_culling(self):
        """The ribbons rest outside the view, and their skins bring them in."""
        model = arm()
        add_clip(model, "enter", (ELBOW, "translation", [(0, 0, 0), (-18, 0, 0)]))
        scene = self.stage(model, animation="enter", position=[9, 0, 0],
                           grid={"count": [1, 40, 60], "spacing": 0.02})
        picture = self.render_at(scene, 1)
        self.assert_unlike(picture, picture * 0)
        self.assert_alike(picture, self.render_at(scene, 1, "--set=render.culling=false"))

    def test_a_probe(self):
        x, y, _ = arm_points_at(1.8)[-4:].mean(axis=0)
        scene = self.stage(arm(), animation=0)
        self.assertEqual(self.probe(scene, "--time=1.8", at=pixel_at(x, y))["part"], "part")
        self.assertIsNone(self.probe(scene, "--time=1.8", at=pixel_at(0, HEIGHT - 0.1))["entity"])

    def test_the_order_of_what_is_blended(self):
        red = {**gltf.UNLIT, "alphaMode": "BLEND",
               "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 0, 0.5]}}
        pane = {"mesh": "quad", "scale": 3, "position": [0, 0, 0.5],
                "material": unlit([0, 0, 1], opacity=0.5)}
        model = add_clip(ribbon(material=red), "pass", (0, "translation", [(0, 0, 1), (0, 0, -3)]))
        scene = self.stage(model, animation=0)
        still = self.stage(ribbon(POINTS - (0, 0, 1), material=red), "still.glb")
        for each in (scene, still):
            each["entities"].append(pane)
        self.assert_shows_still(scene, 1, still)

    def test_levels_of_detail(self):
        """At rest the ribbon is flat, and two triangles would do for it."""
        points = ribbon_points(rows=300)
        model = arm(points, [(0, 0, 1)] * len(points), gltf.UNLIT)
        scene = self.stage(model, animation=0, grid={"count": [1, 1, 900], "spacing": 0.001})
        simple = self.render_at(scene, 1.9)[..., 0] > 127
        full = self.render_at(scene, 1.9, "--set=render.lod=false")[..., 0] > 127
        self.assertLess((simple != full).sum(), full.sum() / 20)
        self.assertLess(self.bench(scene)["triangles"], 900 * 100)


class OtherFormats(ClipCase):
    POINTS = model_files.TRIANGLE

    def assert_plays(self, name, content, points_after_a_second):
        self.write(content, name)
        self.write(model_files.obj(points_after_a_second), "still.obj")
        scene, still = (dark_room([{"mesh": {"file": file}, "material": unlit()}])
                        for file in (name, "still.obj"))
        scene["entities"][0]["animation"] = "act"
        self.assertEqual(self.check(scene), "")
        self.assert_shows_still(scene, 1, still)

    def fbx_triangle(self):
        return fbx.triangle(self.POINTS, centimetres_per_unit=100)

    def with_second_corner_moved(self, offset):
        return numpy.array(self.POINTS) + [(0, 0, 0), offset, (0, 0, 0)]

    def test_an_fbx_node_turns(self):
        records = fbx.with_clip(self.fbx_triangle(), fbx.MODEL_ID, "Lcl Rotation", "Y", 80)
        self.assert_plays("m.fbx", fbx.as_text(records),
                          turned(numpy.array(self.POINTS), (0, 1, 0), 40))

    def test_an_fbx_skin_bends(self):
        records = fbx.with_clip(fbx.with_joint(self.fbx_triangle(), corner=1), fbx.JOINT_ID,
                                "Lcl Translation", "Y", -2)
        self.assert_plays("m.fbx", fbx.as_text(records), self.with_second_corner_moved((0, -1, 0)))

    def test_an_fbx_mesh_morphs(self):
        records = fbx.with_clip(fbx.with_morph(self.fbx_triangle(), 1, (0, -2, 0)),
                                fbx.MORPH_CHANNEL_ID, "DeformPercent", "DeformPercent", 100)
        self.assert_plays("m.fbx", fbx.as_text(records), self.with_second_corner_moved((0, -1, 0)))

    def test_a_collada_skin_bends(self):
        self.assert_plays("m.dae", model_files.collada_with_skin(self.POINTS, slide=-2),
                          self.with_second_corner_moved((-1, 0, 0)))

    def test_even_one_that_leaves_out_its_bind_shape(self):
        content = model_files.collada_with_skin(self.POINTS, slide=-2, has_bind_shape=False)
        self.assert_plays("m.dae", content, self.with_second_corner_moved((-1, 0, 0)))

    def test_a_collada_morph_that_cannot_play_is_a_warning_and_leaves_the_model_whole(self):
        self.write(model_files.collada_with_morph_clip(self.POINTS), "m.dae")
        scene = dark_room([{"mesh": {"file": "m.dae"}, "material": unlit(), "animation": 0}])
        self.assert_warned(scene, 'the animation of "part" cannot be played')
        self.assert_extent(self.render_at(scene, 1)[..., 0] > 127, 0, 0, model_files.WIDTH,
                           model_files.HEIGHT, within_pixels=2)


class Messages(ClipCase):
    def test_dump_lists_the_clips(self):
        self.assertEqual(self.dump(self.stage(slider()))["models"][0]["clips"],
                         [{"name": "slide", "duration": 2}, {"name": "rise", "duration": 2}])

    def test_the_duration_is_the_end_of_the_clip(self):
        scene = self.stage(slider(), animation={"start": 1, "speed": 0.5})
        self.assertEqual(self.dump(scene)["duration"], 5)

    def test_one_that_would_be_over_before_it_shows_is_a_warning(self):
        backward = {"speed": -1, "repeat": "once"}
        self.assert_warned(self.stage(slider(), animation=backward), "make that 2")
        self.assert_accepted(self.stage(slider(), animation={**backward, "start": 2}))

    def test_a_wrong_name_suggests_the_nearest(self):
        self.assert_refused(self.stage(slider(), animation="Slied"), "s.json:", '"slide"')

    def test_a_wrong_index_says_how_many_there_are(self):
        self.assert_refused(self.stage(slider(), animation=2), "numbered from 0 to 1")

    def test_a_model_with_no_clips_says_so(self):
        self.assert_refused(self.stage(ribbon(), animation="walk"), "the model has no clips")

    def test_a_shape_has_none_either(self):
        self.assert_refused({"entities": [{"mesh": "cube", "animation": 0}]}, "only to a model")

    def test_too_many_poses_are_refused(self):
        scene = self.stage(arm(), animation=0, grid={"count": [200, 200, 100]},
                           vary={"time": [0, 1]})
        self.assert_refused(scene, "limit of 8,000,000 moving nodes")

    def test_so_are_moving_nodes_that_nest_too_deep(self):
        model = ribbon()
        chain = [0] + [model.add("nodes", {"children": [child]}) for child in range(1024)]
        model.document["scenes"][0]["nodes"] = chain[-1:]
        add_clip(model, "all", *((node, "translation", [(0, 0, 0)] * 2) for node in chain))
        self.assert_refused(self.stage(model, animation=0), "limit of 1,024")
