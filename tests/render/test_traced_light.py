"""Traced light, against closed forms."""
import math

import numpy

from support import radiance
from support.drawing import CENTER, SIDE, pixel_at
from support.scenes import HEAD_ON_SUN, MATTE, MATTE_DIFFUSE, dark_room, unlit, wall
from support.tracing import (MIRROR, SMALL, WHITE_MATTE, TracingCase, card, even_sky,
                             pixel_centers, share_of_disc, soft_box, traced, under_rectangle)

BLACK_MATTE = {"diffuse": 0, "specular": 0}


def close_up(scene, z=-0.01):
    """The camera is just before the wall, so that what lights or shades that is behind it."""
    scene["camera"] = {**scene["camera"], "position": [0, 0, z], "target": [0, 0, 1], "near": 1e-3}
    return scene


def under_rectangle_by_pixel(size, height):
    fine = under_rectangle(*pixel_centers(SMALL * 8), size, height)
    return fine.reshape(SMALL, 8, SMALL, 8).mean(axis=(1, 3))


class Lights(TracingCase):
    def test_an_area_light_over_a_floor(self):
        light = soft_box()
        expected = MATTE_DIFFUSE * under_rectangle(*pixel_centers(SIDE), (2, 1), 1)
        for at in (CENTER, pixel_at(1, 0.5), pixel_at(-1.9, -1.9)):
            with self.subTest(at):
                probe = self.probe(traced(wall(MATTE, [light]), samples=1024), at=at)
                self.assert_within_share(probe["linear"], expected[at])

    def test_a_mirror_shows_an_area_lights_radiance_though_the_camera_does_not_see_it(self):
        light = soft_box(3)
        self.assert_within_share(self.trace_pixel(wall(MIRROR, [light]))["linear"], math.pi / 2)
        facing_camera = {**light, "direction": [0, 0, -1]}
        self.assert_near(self.trace(wall(MATTE, [facing_camera])), 0)

    def test_a_mirror_shows_a_bulbs_radiance(self):
        bulb = {"type": "point", "position": [0, 0, -10], "radius": 0.5}
        self.assert_within_share(self.trace_pixel(wall(MIRROR, [bulb]))["linear"], 1 / 0.5 ** 2)

    def test_a_size_leaves_the_light_on_a_matte_surface_as_it_was(self):
        for light in ({"type": "directional", "direction": [0, 0, 1], "angle": 90},
                      {"type": "point", "position": [0, 0, -2], "radius": 1.5, "intensity": 4}):
            with self.subTest(light["type"]):
                self.assert_within_share(self.trace_pixel(wall(WHITE_MATTE, [light]))["linear"], 1)

    def test_a_suns_disc_softens_its_shadow(self):
        scene = close_up(wall(WHITE_MATTE, [{**HEAD_ON_SUN, "angle": 10}]))
        half_width = 10 * math.tan(math.radians(5))
        scene["entities"].append(card(-10, BLACK_MATTE, position=[-2 - half_width / 2, 0, -10]))
        self.assert_within_share(self.trace_pixel(scene)["linear"], share_of_disc(0.5))

    def test_a_light_casts_shadows_unless_it_or_the_caster_says_not(self):
        scene = close_up(wall(WHITE_MATTE, [HEAD_ON_SUN]))
        scene["entities"].append(card(-1, BLACK_MATTE))
        self.assert_near(self.trace(scene), 0)
        for change in ("lights.0.shadows=false", "entities.1.cast_shadows=false"):
            with self.subTest(change):
                self.assert_near(self.trace(scene, "--set", change), 1, 0.01)

    def test_4096_lights_add_up(self):
        lamps = {"type": "point", "position": [0, 0, -1], "intensity": 0.01, "range": 3,
                 "grid": {"count": [64, 64, 1], "spacing": 0.25}}
        x, y = numpy.meshgrid(*[(numpy.arange(64) - 31.5) * 0.25] * 2)
        squared = 1 + x ** 2 + y ** 2
        expected = (0.01 * numpy.clip(1 - (squared / 9) ** 2, 0, 1) / squared ** 1.5).sum()
        picture = self.trace(wall(WHITE_MATTE, [lamps]), samples=64)
        self.assert_within_share(picture.mean(), expected)
        self.assertLess(picture.std(), 0.05 * expected, "the near ones are to be picked most")

    def test_a_sun_among_many_lamps_is_found_and_keeps_its_color(self):
        lamps = {"type": "point", "position": [0, 0, -2], "color": [0, 0, 1], "intensity": 0.2,
                 "grid": {"count": [10, 1, 1], "spacing": 1e-3}}
        probe = self.trace_pixel(wall(WHITE_MATTE, [lamps, {**HEAD_ON_SUN, "color": [1, 0.5, 0]}]))
        self.assert_within_share(probe["linear"], [1, 0.5, 10 * 0.2 / 4])

    def test_a_lights_ambient_tint_reaches_from_behind(self):
        behind = {"type": "point", "position": [0, 0, 2], "ambient": 0.5}
        for count in (1, 12):
            with self.subTest(count):
                lamps = {**behind, "grid": {"count": [count, 1, 1], "spacing": 1e-3}}
                probe = self.trace_pixel(wall(WHITE_MATTE, [lamps]))
                self.assert_within_share(probe["ambient"], count * 0.5 / 4)


class Sky(TracingCase):
    def test_a_ball_hides_its_share(self):
        radius, distance = 1, 1.6
        for name, environment in (("sky", even_sky(0.8)), ("ambient", {"ambient": 0.8})):
            with self.subTest(name):
                scene = {**close_up(wall(MATTE)), "environment": environment}
                scene["entities"].append({"mesh": "sphere", "scale": 2 * radius,
                                          "position": [0, 0, -distance], "material": BLACK_MATTE})
                expected = MATTE_DIFFUSE * 0.8 * (1 - (radius / distance) ** 2)
                self.assert_within_share(self.trace_pixel(scene, bounces=0)[name], expected)

    def test_a_small_sun_in_a_panorama_is_found_with_few_samples(self):
        texels = numpy.zeros((128, 256, 3))
        texels[40, 20] = 4096
        self.write(radiance.encode(texels), "sky.hdr")
        turn = 50
        scene = {**wall(WHITE_MATTE), "environment": {"sky": "sky.hdr", "sky_rotation": turn}}
        polar, yaw = 40.5 / 128 * math.pi, (20.5 / 256 - 0.5) * 2 * math.pi + math.radians(turn)
        solid_angle = (math.pi / 128) ** 2 * math.sin(polar)
        expected = 4096 * solid_angle * -math.sin(polar) * math.cos(yaw) / math.pi
        picture = self.trace(scene, samples=64)
        self.assert_within_share(picture.mean(), expected)
        self.assertLess(picture.std(), 0.2 * expected)

    def test_the_camera_does_not_see_the_ambient_light(self):
        scene = {**dark_room([]), "environment": {"ambient": 1, "background": 0.25}}
        self.assert_near(self.trace(scene), 0.25, 0.002)

    def test_a_hidden_sky_still_lights_and_an_unlit_one_still_shows(self):
        scene = {**dark_room([card(0, WHITE_MATTE, scale=2)]), "environment": even_sky(0.5)}
        scene["environment"].update(background=0, ambient=0)
        for change, on_card, beside in (("sky_visible", 0.5, 0), ("sky_light", 0, 0.5)):
            with self.subTest(change):
                picture = self.trace(scene, "--set", f"environment.{change}=false")
                self.assert_near([picture[8, 8, 0], picture[0, 0, 0]], [on_card, beside], 0.005)

    def test_the_camera_sees_it_blurred_as_in_the_fixed_frame(self):
        self.assert_matches_fixed_frame({"camera": {"position": [0, 0, -1], "fov": 90},
                                         "environment": {"sky": {}, "sky_blur": 0.7}})


def glowing_room(albedo, glow):
    walls = {"diffuse": albedo, "specular": 0, "emissive": glow, "double_sided": True}
    room = dark_room([{"mesh": "cube", "scale": [3, 2, 4], "material": walls}])
    return {**room, "camera": {"position": [0.3, 0.2, -1], "fov": 100}}


class Glow(TracingCase):
    def test_a_closed_room_sums_every_bounce(self):
        picture = self.trace(glowing_room(0.7, 0.3), side=8, samples=128, bounces=64)
        self.assert_within_share(picture.mean(), 0.3 / (1 - 0.7))

    def test_each_bounce_adds_one_reflection(self):
        for bounces in (0, 1, 4):
            with self.subTest(bounces):
                picture = self.trace(glowing_room(0.8, 0.2), side=8, samples=64, bounces=bounces)
                expected = 0.2 * sum(0.8 ** power for power in range(bounces + 2))
                self.assert_within_share(picture.mean(), expected)

    def lit_by(self, panel, **members):
        """The panel is 0.5 by 0.25, and faces the wall from 1 away."""
        scene = close_up(wall(WHITE_MATTE))
        placing = {"scale": [0.5, 0.25, 1], "rotation": [0, 180, 0], **members}
        scene["entities"].append(card(-1, {**BLACK_MATTE, **panel}, **placing))
        return self.trace(scene, samples=128)[..., 0]

    def test_a_small_panel_is_a_light_of_its_radiance_with_little_noise(self):
        expected = 8 * 0.125 / math.pi * under_rectangle_by_pixel((0.5, 0.25), 1)
        picture = self.lit_by({"emissive": 1, "emissive_intensity": 8})
        self.assert_within_share(picture.mean(), expected.mean())
        self.assert_within_share(picture, expected, 0.1)

    def test_its_map_says_where_it_glows(self):
        self.write_image([[[255] * 3, [0] * 3], [[0] * 3, [255] * 3]])
        whole = self.lit_by({"emissive": 1})
        half = self.lit_by({"emissive": 1, "emissive_map": "t.png", "filter": "point"})
        self.assert_within_share(half.mean(), whole.mean() / 2)

    def test_its_back_is_dark_unless_it_has_two_sides(self):
        self.assert_near(self.lit_by({"emissive": 1}, rotation=[0, 0, 0]), 0)
        from_the_back = self.lit_by({"emissive": 1, "double_sided": True}, rotation=[0, 0, 0])
        self.assert_within_share(from_the_back.mean(), self.lit_by({"emissive": 1}).mean())

    def test_an_unlit_color_counts_as_one_reflection(self):
        scene = wall(WHITE_MATTE)
        scene["entities"].append(card(-20, unlit(0.5), scale=9999, rotation=[0, 180, 0]))
        self.assert_near(self.trace(scene, bounces=0), 0)
        self.assert_within_share(self.trace(scene, bounces=1).mean(), 0.5)

    def test_a_scene_lit_by_glow_alone_gets_no_warning_of_darkness(self):
        scene = {**wall(MATTE), "render": {"method": "trace"}}
        scene["entities"].append(card(-1, {"emissive": 1}))
        self.assert_accepted(scene)


class Probe(TracingCase):
    def test_it_gives_each_lights_direct_and_bounced_share(self):
        """Inside a ball, every point gets the same of what any other reflects."""
        lights = [{"type": "point", "intensity": intensity} for intensity in (4, 1)]
        ball = {"mesh": "sphere", "scale": 4, "material": {**MATTE, "double_sided": True}}
        scene = {**dark_room([ball], lights), "camera": {"position": [0, 0, -1]}}
        probe = self.trace_pixel(scene, bounces=32)
        for light, share in zip(lights, probe["lights"]):
            direct = MATTE_DIFFUSE * light["intensity"] / 2 ** 2
            self.assert_within_share(share["direct"], direct)
            self.assert_within_share(share["bounced"], direct * MATTE_DIFFUSE / (1 - MATTE_DIFFUSE))
        self.assert_within_share(probe["linear"], 5 / 4)

    def test_it_tells_the_two_direct_terms_apart_as_the_fixed_frame_does(self):
        scene = wall({"diffuse": 0.3, "specular": 0.6}, [{**HEAD_ON_SUN, "color": [1, 0.5, 0.2]}])
        fixed, light = self.probe(scene)["lights"][0], self.trace_pixel(scene)["lights"][0]
        for term in ("diffuse", "specular", "direct"):
            self.assert_within_share(light[term], fixed[term], 0.001)

    def test_a_light_in_shadow_may_still_bounce(self):
        scene = close_up(wall(WHITE_MATTE, [HEAD_ON_SUN]))
        scene["entities"].append(card(-1, WHITE_MATTE, scale=1))
        light = self.trace_pixel(scene)["lights"][0]
        self.assertEqual((light["reason"], light["direct"]), ("in shadow", [0, 0, 0]))
        self.assertGreater(light["bounced"][0], 0.05)
        text = self.call("probe", "s.json", 32, 32, "--size", "65x65").stdout
        self.assertRegex(text, r"nothing direct, in shadow.*\n  bounced  0.\d+")

    def test_it_tells_a_surfaces_own_glow_from_that_of_others(self):
        probe = self.trace_pixel(glowing_room(0.5, 0.2), bounces=0)
        self.assert_within_share([probe["emissive"][0], probe["glow"][0]], [0.2, 0.1])
