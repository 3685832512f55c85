"""Rays meet what the fixed frame draws, from the camera that it has."""
import math

import numpy

from support.case import BAD_INPUT
from support.gltf_rigs import SUN, arm
from support.keys import ramp
from support.scenes import FRONT, HEAD_ON_SUN, MATTE, dark_room, unlit, wall
from support.tracing import WHITE_MATTE, TracingCase, card, share_of_disc, traced

# Its shadows are off, since the fixed frame's are a little soft.
FLAT_SUN = {**SUN, "shadows": False}


class Placing(TracingCase):
    def assert_placed_alike(self, entities, *options, **scene):
        backdrop = card(6, unlit(0.3), scale=99)
        self.assert_matches_fixed_frame({**dark_room([*entities, backdrop], [FLAT_SUN]), **scene},
                                        *options, side=48)

    def assert_same_outline(self, entities, *options):
        """Of white things. The two methods differ only in how much of an edge they cover."""
        fixed = self.render_light(dark_room(entities), *options, size=(48, 48))
        self.assertGreater(fixed.mean(), 0.02)
        self.assert_near(self.trace(dark_room(entities), *options, side=48), fixed, 0.65)

    def test_shapes_under_parents_that_spin_stretch_and_mirror(self):
        children = [{"mesh": "cube", "rotation": [20, 30, 0], "position": [-0.8, 0, 0]},
                    {"mesh": "sphere", "scale": [-1, 1, 1], "position": [0.6, 0, 0]}]
        group = {"scale": [1.2, 2, -1], "spin": [0, 0, 20], "children": children}
        self.assert_placed_alike([group], "--time", "1.5")

    def test_keyed_copies_each_at_its_own_time(self):
        copies = {"mesh": "cube", "grid": {"count": [2, 2, 1]}, "vary": {"time": [0, 1]},
                  "rotation": ramp([0, 0, 0], [40, 80, 0]), "tint": ramp("#f00", "#00f")}
        self.assert_placed_alike([copies], "--time", "0.5")

    def test_skinned_copies_each_in_its_own_pose(self):
        self.write(arm().as_glb(), "m.glb")
        crowd = {"mesh": {"file": "m.glb"}, "animation": 0, "position": [0, -1.6, 0], "scale": 2,
                 "grid": {"count": [2, 1, 1]}, "vary": {"time": [0, 1.5]}}
        crowd["material"] = unlit(1, double_sided=True)
        self.assert_same_outline([crowd], "--time", "0.4")

    def test_a_deform_shader_for_each_copy(self):
        self.write("cbuffer Params { float lean; };\n"
                   "void deform(DeformInput i, inout Vertex v)\n"
                   "{ v.position.y += lean * i.origin.x * i.time; }", "d.hlsl")
        material = unlit(1, deform_shader="d.hlsl", params={"lean": 0.5})
        pair = {"mesh": "cube", "material": material, "grid": {"count": [2, 1, 1]}}
        self.assert_same_outline([pair], "--time", "2")

    def test_a_height_map(self):
        self.write_image([255, 255, 255])
        raised = {"height_map": "t.png", "height_scale": 1}
        self.assert_placed_alike([{"mesh": "sphere", "material": raised}])

    def test_a_scale_of_zero_leaves_a_sheet(self):
        sheet = {"mesh": "cube", "scale": [2, 2, 0], "rotation": [0, 30, 0], "material": unlit(1)}
        self.assert_placed_alike([sheet, {"mesh": "cube", "scale": 0}])

    def test_the_camera_sees_through_the_back_of_a_one_sided_face(self):
        turned_away = card(-2, unlit(1), rotation=[0, 180, 0])
        self.assert_placed_alike([turned_away, {"mesh": "sphere", "scale": 3}])

    def test_in_perspective_between_near_and_far(self):
        camera = {"position": [1, 2, -6], "fov": 50, "near": 5.5, "far": 9}
        self.assert_placed_alike([{"mesh": "plane", "scale": 20}], camera=camera)

    def test_far_from_the_origin_and_at_any_size_no_surface_shades_itself(self):
        for size, offset in ((1, 1e5), (1e-3, 0), (1e4, 0)):
            with self.subTest(size=size, offset=offset):
                place = [offset, 0, 0]
                slope = card(0, WHITE_MATTE, scale=90 * size, position=place, rotation=[30, 0, 0])
                scene = dark_room([slope], [HEAD_ON_SUN])
                scene["camera"] = {"position": [offset, 0, -10 * size], "target": place}
                self.assert_within_share(self.trace(scene), math.cos(math.radians(30)))

    def test_a_coarse_ball_has_no_steps_where_the_light_ends(self):
        coarse = {"shape": "sphere", "slices": 12, "stacks": 8, "radius": 2.5}
        ball = {"mesh": coarse, "material": WHITE_MATTE}
        from_the_side = {"type": "directional", "direction": [1, 0, 0.15]}
        scene = dark_room([ball], [from_the_side])
        shaded = self.trace(scene, side=32, bounces=0)
        bare = self.trace(scene, "--set", "lights.0.shadows=false", side=32, bounces=0)
        self.assertGreater(bare.max(), 0.5)
        self.assert_near(shaded, bare, 0.02)

    def test_a_million_copies_cost_one_mesh(self):
        field = {"mesh": "sphere", "material": unlit(1),
                 "grid": {"count": [1000, 1000, 1], "spacing": 2},
                 "position": [1, 1, 0]}
        scene = dark_room([field])
        self.assert_within_share(self.trace(scene, samples=64).mean(), math.pi * 0.5 ** 2 / 2 ** 2)

    def test_a_scene_with_nothing_in_it(self):
        self.assert_near(self.trace({"environment": {"background": 0.5}}), 0.5)


class Lens(TracingCase):
    def edge(self, **lens):
        """Each column's light, across the edge of a card that is 10 from the camera."""
        scene = dark_room([card(0, unlit(1), scale=9, position=[4.5, 0, 0]),
                           {"name": "mark", "position": [3, 0, -5]}])
        scene["camera"] = {"position": [0, 0, -10], "fov": math.degrees(2 * math.atan(0.2)), **lens}
        return self.trace(scene, samples=128).mean(axis=(0, 2))

    def test_the_target_is_sharp(self):
        self.assert_near(self.edge(aperture=1), [0] * 8 + [1] * 8, 0.01)

    def test_what_is_out_of_focus_is_spread_over_a_disc(self):
        expected = share_of_disc((numpy.arange(16) - 7.5) / 4)  # Its radius is 1 at the card.
        for focus in (5, "mark"):
            with self.subTest(focus):
                self.assert_near(self.edge(aperture=1, focus=focus), expected, 0.02)

    def test_a_focus_on_nothing_is_an_error(self):
        self.assert_refused({"camera": {"focus": "nobody"}}, "nobody")


class Limits(TracingCase):
    def test_what_is_not_traced_is_named(self):
        line = {"mesh": {"positions": [[0, 0, 0], [1, 1, 0]], "topology": "lines"}}
        rows = [({"entities": [line]}, "lines, points and wireframes are not traced"),
                (wall({"wireframe": True}, ambient=1), "wireframes are not traced"),
                (wall({"depth_test": False}, ambient=1), '"depth_test" is not traced'),
                ({"guides": {"axes": True}}, "guides are not traced"),
                ({"render": {"view": "diffuse"}}, "a view other than color is not traced"),
                ({"render": {"wireframe": True}}, "a wireframe is not traced")]
        for scene, phrase in rows:
            with self.subTest(phrase):
                self.assert_warned(traced(scene), phrase)

    def test_a_view_of_data_is_the_fixed_frames(self):
        scene = {"camera": FRONT, "render": {"view": "normal"},
                 "entities": [{"mesh": "sphere", "scale": 3}]}
        self.draw(scene, output="fixed.png")
        self.draw(traced(scene))
        self.assert_same_varied_picture("o.png", "fixed.png")

    def test_the_fixed_frames_limits_on_lights_get_no_warning(self):
        lamps = {"type": "point", "shadows": True, "grid": {"count": [40, 1, 1]}}
        self.assert_accepted(traced(wall(MATTE, [lamps])))

    def test_too_many_bent_copies_share_poses(self):
        shader = "void deform(DeformInput i, inout Vertex v) { v.position.y += i.origin.x; }"
        self.write(shader, "d.hlsl")
        crowd = {"mesh": "sphere", "material": {"deform_shader": "d.hlsl"},
                 "grid": {"count": [100, 100, 1]}}
        self.assert_warned(traced({"entities": [crowd]}), "4,000,000 bent vertices", "copies share")

    def test_too_many_copies_are_refused(self):
        scene = traced({"entities": [{"mesh": "cube", "grid": {"count": [201, 200, 200]}}]})
        self.assertIn("limited to 8,000,000 copies", self.check(scene, status=BAD_INPUT))

    def test_a_ray_that_is_given_up_gets_a_warning(self):
        heap = {"mesh": {"shape": "torus", "slices": 4, "stacks": 3}, "rotation": [90, 0, 0],
                "grid": {"count": [40000, 1, 1], "spacing": 1e-7}}
        scene = {**dark_room([heap], ambient=1), "camera": {**FRONT, "height": 0.1}}
        self.assertIn("some rays were given up", self.draw(traced(scene, samples=1), size=(1, 1)))
