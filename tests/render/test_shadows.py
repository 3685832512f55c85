"""Shadows fall where geometry says, whatever the scene's size and place."""
from support.colors import BLACK
from support.drawing import CENTER, DrawingCase, pixel_at
from support.scenes import CAMERA_DISTANCE, FRONT, MATTE, VIEW_HEIGHT, dark_room, wall

SHADOWS_OFF = "--set=lights.0.shadows=false"


class Outlines(DrawingCase):
    def test_each_kind_of_light_casts_the_shadow_that_geometry_gives(self):
        # The caster is halfway from the light to the origin, so a lamp doubles its size.
        caster_side = 0.3
        rows = (("directional", 0.01, caster_side), ("directional", 1000, caster_side),
                ("point", 1, 2 * caster_side), ("spot", 1, 2 * caster_side))
        for kind, scale, shadow_side in rows:
            with self.subTest(kind=kind, scale=scale):
                light = {"type": kind, "position": [-2 * scale, 0, -2 * scale],
                         "direction": [1, 0, 1], "shadows": True}
                things = [{"mesh": "quad", "scale": VIEW_HEIGHT, "material": MATTE},
                          {"mesh": "quad", "scale": caster_side, "position": [-1, 0, -1]}]
                scene = dark_room([{"scale": scale, "children": things}], [light])
                scene["camera"] = {**FRONT, "position": [0, 0, -CAMERA_DISTANCE * scale],
                                   "height": VIEW_HEIGHT * scale}
                shaded = self.render(scene)
                darkened = (self.render(scene, SHADOWS_OFF) - shaded).max(axis=2) > 1
                self.assert_color(shaded[CENTER], BLACK)
                half = shadow_side / 2
                self.assert_extent(darkened, -half, -half, half, half, within_pixels=1.6)

    def test_a_surface_that_faces_a_lamp_from_a_corner_of_its_view_does_not_shade_itself(self):
        lamp = {"type": "point", "position": [-2, 2, -2.2], "intensity": 9, "shadows": True}
        scene = dark_room([{"mesh": "sphere", "scale": 3, "material": MATTE}], [lamp])
        row, column = pixel_at(-0.8, 0.8)
        darkened = self.render(scene, SHADOWS_OFF) - self.render(scene)
        self.assert_color(darkened[row - 4:row + 4, column - 4:column + 4], 0)


class Casters(DrawingCase):
    """The caster is a unit square out of view. Light at 45 degrees puts its shadow mid-wall."""

    def shadow_of(self, **caster):
        scene = wall(MATTE, [{"type": "directional", "direction": [1, 0, 1], "shadows": True}])
        scene["entities"].append({"mesh": "quad", "position": [-5, 0, -5], **caster})
        return self.render(scene)[..., 0] < 100

    def test_a_caster_that_is_out_of_view_casts(self):
        self.assert_extent(self.shadow_of(), -0.5, -0.5, 0.5, 0.5)

    def test_so_does_a_batch_that_is_large_enough_to_be_culled_on_the_gpu(self):
        shadow = self.shadow_of(grid={"count": [1, 1, 5000], "spacing": 1e-6})
        self.assert_extent(shadow, -0.5, -0.5, 0.5, 0.5)

    def test_what_a_mask_cuts_away_casts_nothing(self):
        self.write_image([(255, 255), (255, 0)])  # Grey and alpha: the right half is clear.
        masked = {"diffuse_map": "t.png", "filter": "point", "alpha_mode": "mask"}
        self.assert_extent(self.shadow_of(material=masked), -0.5, -0.5, 0, 0.5)

    def test_a_deform_shader_moves_the_shadow(self):
        self.write("void deform(DeformInput i, inout Vertex v) { v.position.y += 1; }", "up.hlsl")
        self.assert_extent(self.shadow_of(material={"deform_shader": "up.hlsl"}),
                           -0.5, 0.5, 0.5, 1.5)

    def test_a_blended_surface_casts_where_it_is_at_least_half_opaque(self):
        self.assert_extent(self.shadow_of(material={"opacity": 0.6}), -0.5, -0.5, 0.5, 0.5)
        self.assertFalse(self.shadow_of(material={"opacity": 0.4}).any())

    def test_cast_shadows_false_casts_nothing(self):
        self.assertFalse(self.shadow_of(cast_shadows=False).any())


def still_life(kind="directional", offset=0, far_things=()):
    """Every coordinate is a multiple of 1/16, which a float holds exactly at a million."""
    def moved(*point):
        return [value + offset for value in point]

    lights = {"directional": {"direction": [1, -2, 1.5]},
              "point": {"position": moved(-2, 3, -2), "intensity": 15}}
    floor = {"mesh": "plane", "scale": 6, "position": moved(0, 0, 0)}
    cube = {"mesh": "cube", "position": moved(0.75, 0.5, 0), "rotation": [0, 30, 0]}
    return {"camera": {"position": moved(2.5, 2, -4.5), "target": moved(0, 0.5, 0)},
            "lights": [{"type": kind, "shadows": True, **lights[kind]}],
            "entities": [floor, cube, *far_things]}


class GreatDistances(DrawingCase):
    def shadow(self, scene):
        """The pixels that are plainly darker than without shadows."""
        shaded = self.render(scene, size=(160, 100))
        plain = self.render(scene, SHADOWS_OFF, size=(160, 100))
        return plain[..., 0] - shaded[..., 0] > 40

    def assert_same_shadow(self, scene, ordinary_scene):
        expected = self.shadow(ordinary_scene)
        self.assertGreater(expected.sum(), 50)
        differing = self.shadow(scene) != expected
        self.assertLess(differing.sum(), expected.sum() / 10)

    def test_a_distant_thing_leaves_the_shadows_as_they_were(self):
        speck = {"mesh": "cube", "position": [0, 0, 1e7]}
        mountain = {"mesh": "cube", "position": [0, -1e6, -1e7], "scale": 1e6}
        for kind, thing in (("directional", speck), ("directional", mountain), ("point", speck)):
            with self.subTest(kind=kind, thing=thing):
                self.assert_same_shadow(still_life(kind, far_things=[thing]), still_life(kind))

    def test_a_scene_a_million_units_away_has_the_same_shadows(self):
        for kind in ("directional", "point"):
            with self.subTest(kind):
                self.assert_same_shadow(still_life(kind, offset=1e6), still_life(kind))

    def test_an_orthographic_view_of_a_deep_scene_has_the_same_shadows(self):
        deep = still_life(far_things=[{"mesh": "cube", "position": [0, 0, 3e4]}])
        shallow = still_life()
        for scene in (deep, shallow):
            scene["camera"].update(projection="orthographic", height=5)
        self.assert_same_shadow(deep, shallow)

    def test_a_vast_floor_does_not_shadow_itself(self):
        floor = {"mesh": "plane", "scale": 1e6, "rotation": [0, 33, 0], "position": [12345, 0, 777]}
        self.assertFalse(self.shadow({**still_life(), "entities": [floor]}).any())

    def test_nor_does_it_under_a_light_that_has_a_size(self):
        floor = {"mesh": "plane", "scale": 1e6, "rotation": [0, 33, 0], "position": [5000, 0, -900]}
        bulb = {"type": "point", "position": [0, 0.3, 0], "radius": 0.1, "shadows": True}
        scene = {**still_life(), "lights": [bulb], "entities": [floor]}
        self.assert_color(self.render(scene, size=(160, 100)),
                          self.render(scene, SHADOWS_OFF, size=(160, 100)), 2)

    def test_a_soft_shadow_is_the_same_a_million_units_away(self):
        far, near = still_life("point", offset=1e6), still_life("point")
        for scene in (far, near):
            scene["lights"][0]["radius"] = 0.5
        self.assert_same_shadow(far, near)

    def test_a_soft_shadow_is_the_same_in_an_orthographic_view_of_a_deep_scene(self):
        deep = still_life(far_things=[{"mesh": "cube", "position": [0, 0, 3e4]}])
        shallow = still_life()
        for scene in (deep, shallow):
            scene["camera"].update(projection="orthographic", height=5)
            scene["lights"][0]["angle"] = 10
        self.assert_same_shadow(deep, shallow)
        expected = self.render(shallow, size=(160, 100))
        sharp = self.render(shallow, "--set=lights.0.angle=0", size=(160, 100))
        error = abs(self.render(deep, size=(160, 100)) - expected).mean()
        self.assertLess(error, abs(sharp - expected).mean() / 2)
