"""A frame of a keyed scene is that of a still scene with the values of its time."""
from support.colors import BLACK, WHITE, linear, srgb
from support.drawing import CENTER, pixel_at
from support.keys import MotionCase, frozen, ramp, track
from support.scenes import (FRONT, HEAD_ON_SUN, MATTE, dark_room, patch, post_shader,
                            surface_shader, unlit, wall)

SUN = {"type": "directional", "direction": [1, -2, 1.5]}
LAMP = {"type": "point", "position": [0, 0, -1]}
SPOT = {"type": "spot", "position": [0, 0, -2], "direction": [0, 0, 1], "intensity": 3}
BOX = {"mesh": "cube", "rotation": [20, 30, 0]}
PATH = [(0.5, [-1.2, -1, 0]), (1, [0.3, 1, 0]), (2.2, [1.2, 0.4, 0]), (3, [0, -1.1, 0])]
SLIDE = ramp([-1, 0, 0], [1, 0.5, 0])


def lit(*entities, **rest):
    return {**dark_room(entities, [SUN], ambient=0.2), **rest}


def wandering(**options):
    """The GPU moves the box, and the CPU the light."""
    box = {**BOX, "scale": 0.7, "position": track(*PATH, **options)}
    glow = track((0.5, 0.2), (1, 1), (2.2, 0.7), (3, 0.4), **options)
    return dark_room([box], [{**SUN, "intensity": glow}], ambient=0.2)


class Eases(MotionCase):
    TIMES = (0.7, 1, 1.6, 2.9)

    def test_linear_is_the_default(self):
        self.assert_follows_keys(wandering(), *self.TIMES)

    def test_step(self):
        self.assert_follows_keys(wandering(ease="step"), *self.TIMES)

    def test_smooth(self):
        self.assert_follows_keys(wandering(ease="smooth"), *self.TIMES)

    def test_spline(self):
        self.assert_follows_keys(wandering(ease="spline"), *self.TIMES)

    def test_colours_blend_in_linear_light(self):
        picture = self.render_at(patch(ramp("#404040", "#ffffff")), 0.5)
        self.assert_color(picture[CENTER], srgb((linear(0x40) + 1) / 2))

    def test_angles_blend_as_numbers(self):
        bar = {"mesh": "quad", "scale": [3, 0.5, 1], "material": unlit(),
               "rotation": ramp([0, 0, 0], [0, 0, 720])}
        self.assert_extent(self.render_at(dark_room([bar]), 0.125)[..., 0] > 127,
                           -0.25, -1.5, 0.25, 1.5)


class Repeats(MotionCase):
    TIMES = (-3.1, 0.2, 3.4, 6.3)

    def test_once_is_the_default_and_holds_the_ends(self):
        self.assert_follows_keys(wandering(), *self.TIMES)

    def test_loop(self):
        self.assert_follows_keys(wandering(repeat="loop"), *self.TIMES)

    def test_mirror(self):
        self.assert_follows_keys(wandering(repeat="mirror"), *self.TIMES)

    def test_a_loop_is_still_exact_after_a_year(self):
        self.assert_follows_keys(wandering(repeat="loop"), 31_536_000.7)

    def test_a_loop_starts_again_on_the_dot(self):
        blink = track((0, 1), (0.05, 0), (0.1, 0), ease="step", repeat="loop")
        self.assert_color(self.render_at(patch(blink), 0.3)[CENTER], WHITE)

    def test_one_key_is_a_constant(self):
        self.assert_shows_still(lit({**BOX, "scale": track((1, 2), repeat="loop")}), 3.3,
                                lit({**BOX, "scale": 2}))


class Entities(MotionCase):
    def test_rotation(self):
        self.assert_follows_keys(lit({**BOX, "rotation": ramp([0, 0, 0], [50, 80, 30])}))

    def test_spin_adds_to_a_keyed_rotation(self):
        self.assert_follows_keys(lit({**BOX, "spin": 40, "rotation": ramp([0, 0, 0], [50, 0, 0])}))

    def test_scale(self):
        self.assert_follows_keys(lit({**BOX, "scale": ramp([1, 1, 1], [3, 0.5, 2])}))

    def test_a_scale_that_passes_through_zero_turns_it_inside_out_no_more_than_a_still_one(self):
        self.assert_follows_keys(lit({**BOX, "scale": ramp([2, 1, 1], [-2, 1, 1])}), 0.2, 0.9)

    def test_tint(self):
        self.assert_follows_keys(lit({**BOX, "tint": ramp("#ff0000", "#0080ff")}))

    def test_a_child_follows_its_keyed_parent(self):
        child = {**BOX, "scale": 0.5, "position": ramp([0.5, 0, 0], [1, 0, 0])}
        self.assert_follows_keys(lit({"rotation": ramp([0, 0, 0], [0, 0, 120]),
                                      "children": [child]}))

    def test_a_keyed_tint_of_a_group_reaches_its_grandchildren(self):
        inner = {"tint": [1, 0.5, 1], "children": [{**BOX, "tint": [0.5, 1, 1]}]}
        self.assert_follows_keys(lit({"tint": ramp(1, [0.9, 0.4, 0.1]), "children": [inner]}))

    def test_copies_keep_their_places_around_a_keyed_position(self):
        self.assert_follows_keys(lit({**BOX, "scale": 0.3, "position": SLIDE,
                                      "grid": {"count": [2, 2, 1], "spacing": 1}}))

    def test_the_spread_of_copies(self):
        for kind, spread in (("grid", {"count": [3, 2, 1], "spacing": ramp(0.5, 1.5)}),
                             ("ring", {"count": 5, "radius": ramp(0.5, 2)}),
                             ("scatter", {"count": 9, "size": ramp([1, 1, 0], [4, 3, 0])})):
            with self.subTest(kind):
                self.assert_follows_keys(lit({**BOX, "scale": 0.3, kind: spread}))

    def test_a_large_grid_that_comes_from_outside_the_view_is_not_culled(self):
        self.assert_follows_keys(lit({**BOX, "scale": 0.04, "position": ramp([50, 0, 0], [0, 0, 0]),
                                      "grid": {"count": [40, 40, 4], "spacing": 0.1}}), 0.99)

    def test_blended_things_are_sorted_where_they_are_now(self):
        def pane(color, **members):
            return {"mesh": "quad", "scale": 2, "material": unlit(color, opacity=0.5), **members}
        self.assert_follows_keys(dark_room([pane([1, 0, 0], position=ramp([0, 0, -1], [0, 0, 1])),
                                            pane([0, 0, 1])]), 0.9)


class Lights(MotionCase):
    def test_each_value(self):
        for light in ({**LAMP, "position": ramp([-1, 0, -1], [1, 1, -0.5])},
                      {**LAMP, "color": ramp("#ff0000", "#00ffff")},
                      {**LAMP, "range": ramp(1.2, 4)},
                      {**LAMP, "ambient": ramp(0, 0.5)},
                      {**HEAD_ON_SUN, "direction": ramp([0, 0, 1], [4, 0, 1])},
                      {**SPOT, "outer_angle": ramp(10, 40)},
                      {**SPOT, "inner_angle": ramp(0, 30), "outer_angle": 35},
                      {"type": "spot", "position": [0, 0, -2], "target": SLIDE},
                      {**LAMP, "grid": {"count": [2, 1, 1], "spacing": ramp(0, 4)}}):
            with self.subTest(light):
                self.assert_follows_keys(wall(MATTE, [light]))

    def test_one_that_starts_dark_comes_on(self):
        self.assert_follows_keys(wall(MATTE, [{**LAMP, "intensity": ramp(0, 2)}]))

    def test_one_rides_a_keyed_parent(self):
        scene = wall(MATTE, [{**LAMP, "parent": "hand"}])
        scene["entities"].append({"name": "hand", "position": SLIDE})
        self.assert_follows_keys(scene)

    def test_an_inner_angle_is_held_within_the_outer(self):
        spot = {**SPOT, "inner_angle": 20, "outer_angle": ramp(40, 10)}
        self.assert_shows_still(wall(MATTE, [spot]), 1,
                                wall(MATTE, [{**SPOT, "inner_angle": 10, "outer_angle": 10}]))


class Materials(MotionCase):
    def assert_ball_follows_keys(self, **material):
        ball = {"mesh": "sphere", "scale": 3, "material": material}
        stripe = {"mesh": "quad", "position": [0, 0, 3], "scale": [4, 1, 1], "material": unlit()}
        self.assert_follows_keys(lit(ball, stripe))

    def test_diffuse_and_the_ambient_that_it_stands_for(self):
        self.assert_ball_follows_keys(diffuse=ramp("#ff0000", "#00ff00"))

    def test_shininess(self):
        self.assert_ball_follows_keys(specular=1, shininess=ramp(2, 90))

    def test_roughness(self):
        self.assert_ball_follows_keys(shading="pbr", metallic=1, roughness=ramp(0.2, 1))

    def test_what_starts_at_nothing_is_still_drawn(self):
        for key, end in (("emissive", 0.5), ("clearcoat", 1), ("transmission", 1), ("sheen", 1)):
            with self.subTest(key):
                self.assert_ball_follows_keys(shading="pbr", diffuse=0.3, clearcoat_roughness=0.4,
                                              sheen_roughness=0.5, **{key: ramp(0, end)})

    def test_what_starts_opaque_fades(self):
        self.assert_ball_follows_keys(opacity=ramp(1, 0))

    def test_a_texture_scrolls(self):
        self.write_image([[BLACK, WHITE], [WHITE, BLACK]])
        self.assert_follows_keys(wall(unlit(diffuse_map="t.png", uv_offset=ramp([0, 0], [0.4, 0]))))

    def test_two_that_start_alike_part_ways(self):
        self.assert_follows_keys(lit(*({**BOX, "position": [x, 0, 0],
                                        "material": {"diffuse": ramp(0.5, end)}}
                                       for x, end in ((-1, 0), (1, 1)))))

    def test_one_is_keyed_among_hundreds_that_share_a_draw(self):
        specks = [{"mesh": "quad", "scale": 0.1, "position": [i / 100 - 1.5, 1.5, 0],
                   "material": {"diffuse": i / 300}} for i in range(300)]
        self.assert_follows_keys(lit(*specks, {**BOX, "material": {"diffuse": ramp(0.1, 1)}}))


class Params(MotionCase):
    def shaded(self, declaration, value):
        self.write(surface_shader("s.diffuse = level * 0.2;",
                                  f"cbuffer Params {{ {declaration} level; }};"), "m.hlsl")
        return wall(unlit(shader="m.hlsl", params={"level": value}))

    def test_a_number(self):
        self.assert_follows_keys(self.shaded("float", ramp(0, 5)))

    def test_a_vector(self):
        self.assert_follows_keys(self.shaded("float3", ramp([0, 0, 5], [5, 2, 0])))

    def test_an_integer_is_rounded(self):
        self.assert_color(self.render_at(self.shaded("int", ramp(0, 5)), 0.56)[CENTER], srgb(0.6))

    def test_that_of_a_post_shader(self):
        self.write(post_shader("color *= gain;", "cbuffer Params { float gain; };"), "p.hlsl")
        self.assert_follows_keys(lit(BOX, render={"post_shader": "p.hlsl",
                                                  "params": {"gain": ramp(1, 0)}}))


class Settings(MotionCase):
    def test_exposure(self):
        self.assert_follows_keys(lit(BOX, render={"exposure": ramp(0, -3)}))

    def test_bloom_that_starts_at_nothing(self):
        ember = {**BOX, "material": {"emissive": 1, "emissive_intensity": 9}}
        self.assert_follows_keys(lit(ember, render={"bloom": ramp(0, 1)}))

    def test_background_and_ambient(self):
        self.assert_follows_keys(lit(BOX, environment={"background": ramp(0, "#3060ff"),
                                                       "ambient": ramp(0, 1)}))

    def test_fog(self):
        self.assert_follows_keys(lit(BOX, environment={
            "fog": {"color": ramp(0, 1), "start": 0, "end": ramp(100, 11)}}))

    def test_fog_whose_keys_cross_is_a_wall_at_its_start(self):
        def fogged(start, end):
            return lit(BOX, environment={"fog": {"color": 1, "start": start, "end": end}})
        self.assert_shows_still(fogged(9.6, ramp(20, 1)), 1, fogged(9.6, 9.6001))

    def test_the_sky_and_the_light_that_it_gives(self):
        sky = {"zenith": ramp("#000020", "#80b0ff"), "horizon": ramp("#ff4000", "#ffffff")}
        ball = {"mesh": "sphere", "scale": 3, "material": {"shading": "pbr", "roughness": 0.3}}
        scene = lit(ball, environment={"sky": sky, "sky_intensity": ramp(1, 0.5)})
        self.assert_color(self.render_at(scene, 0.6), self.render(frozen(scene, 0.6)), within=2)

    def test_a_panorama_turns(self):
        self.write_image([[BLACK, WHITE, (255, 0, 0), (0, 0, 255)]] * 2)
        self.assert_follows_keys({"camera": {"position": [0, 0, -1]},
                                  "environment": {"sky": "t.png", "sky_rotation": ramp(0, 90)}})


class Cameras(MotionCase):
    def test_each_value(self):
        eye = {"position": [0, 0, -5]}
        for camera in ({"position": ramp([0, 0, -5], [3, 2, -3])}, {**eye, "target": SLIDE},
                       {**eye, "rotation": ramp([0, 0, 0], [5, 10, 40])},
                       {**eye, "fov": ramp(60, 20)}, {**FRONT, "height": ramp(6, 2)}):
            with self.subTest(camera):
                self.assert_follows_keys(lit(BOX, camera=camera))

    def test_a_spline_keeps_a_height_above_zero(self):
        dip = track((0, 9000), (1, 2), (2, 2), (3, 9000), ease="spline")
        speck = {**BOX, "scale": 0.001, "material": unlit()}
        self.assert_shows_still(lit(speck, camera={**FRONT, "height": dip}), 1.5,
                                lit(speck, camera={**FRONT, "height": 0.002}))

    def test_a_named_one(self):
        self.assert_follows_keys(lit(BOX, cameras={"dolly": {**FRONT, "height": ramp(6, 2)}}),
                                 options=["--camera=dolly"])

    def test_one_rides_its_parent(self):
        rig = {"name": "rig", "rotation": ramp([0, 0, 0], [0, 90, 0])}
        self.assert_shows_still(lit(BOX, rig, camera={"parent": "rig", "position": [0, 0, -4]}), 1,
                                lit(BOX, camera={"position": [-4, 0, 0]}))

    def test_one_looks_at_an_entity(self):
        box = {**BOX, "name": "box", "position": SLIDE}
        self.assert_shows_still(lit(box, camera={"position": [0, 0, -4], "target": "box"}), 1,
                                lit(box, camera={"position": [0, 0, -4], "target": [1, 0.5, 0]}))

    def test_one_that_reaches_its_target_looks_ahead(self):
        box = {**BOX, "position": [0, 0, 4]}
        self.assert_shows_still(lit(box, camera={"position": ramp([3, 0, 0], [0, 0, 0])}), 1,
                                lit(box, camera={"position": [0, 0, 0], "target": [0, 0, 1]}))

    def test_one_with_no_position_holds_still_and_sees_all_the_motion(self):
        ball = {"mesh": "sphere", "material": unlit(), "position": ramp([0, 0, 0], [0, 9, 0])}
        scene = {"environment": {"background": 0}, "entities": [ball]}
        first_rows = self.render_at(scene, 0)[..., 0].nonzero()[0]
        last_rows = self.render_at(scene, 1)[..., 0].nonzero()[0]
        self.assertGreater(first_rows.min(), 48)
        self.assertLess(last_rows.max(), 16)

    def assert_framed(self, entity, time):
        scene = {"environment": {"background": 0}, "entities": [{**entity, "material": unlit()}]}
        self.assertTrue(self.render_at(scene, time).any())

    def test_it_sees_even_a_brief_move(self):
        rest = [0, 0, 0]
        hop = track((0.49, rest), (0.5, [0, 5, 0]), (0.51, rest), (20, rest))
        self.assert_framed({"mesh": "sphere", "position": hop}, 0.5)

    def test_and_the_move_of_very_many_copies(self):
        carpet = {"mesh": "cube", "scale": 0.01, "position": ramp([0, 0, 0], [0, 10, 0]),
                  "grid": {"count": [400, 1, 400], "spacing": 0.01}}
        for time in (0, 1):
            self.assert_framed(carpet, time)


class Questions(MotionCase):
    def test_a_probe_finds_an_entity_where_it_is_then(self):
        scene = dark_room([{"name": "tile", "mesh": "quad", "position": SLIDE}])
        self.assertEqual(self.probe(scene, "--time=1", at=pixel_at(1, 0.5))["entity"], "tile")
        self.assertIsNone(self.probe(scene, "--time=0", at=pixel_at(1, 0.5))["entity"])

    def test_a_probe_gives_the_light_of_that_time(self):
        scene = wall({**MATTE, "diffuse": ramp(0, 1)}, [{**HEAD_ON_SUN, "intensity": ramp(0, 2)}])
        self.assert_near(self.probe(scene, "--time=0.25")["linear"], 0.25 * 0.5, 1e-3)

    def test_a_scene_test_has_its_own_time(self):
        self.write({**patch(ramp(0, 1)), "tests": [
            {"name": f"at {time}", "time": time, "size": [9, 9],
             "pixels": [{"at": [4, 4], "color": color}]}
            for time, color in ((0, "#000"), (1, "#fff"))]})
        self.assertIn("2 passed", self.call("test", "s.json").stdout)

    def test_a_sweep_runs_over_time_and_over_a_key(self):
        self.write(wall(unlit(ramp([1, 0, 0], [0, 0, 1]))))
        self.call("sweep", "s.json", "--size=40x40", "--vary=time=0,0.5", "-o", "o.png",
                  "--vary=entities.wall.material.diffuse.keys.1.1=#00f,#0f0")
        colors = {tuple(color) for color in self.picture().reshape(-1, 3)}
        half = round(float(srgb(0.5)))
        self.assertLessEqual({(255, 0, 0), (half, 0, half), (half, half, 0)}, colors)
