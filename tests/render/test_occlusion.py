"""What is hidden is not drawn, in the picture or in a shadow, where that saves anything."""
from support.drawing import DrawingCase
from support.scenes import FRONT, dark_room, surface_shader, unlit

CUBE_TRIANGLES = 12
SUN = {"type": "directional", "direction": [0.3, -1, 0.2], "shadows": True}


def scattered(count, size, **members):
    return {"mesh": "cube", "scatter": {"count": count, "size": size},
            "vary": {"tint": ["#f00", "#0ff"]}, **members}


class OcclusionCase(DrawingCase):
    def report(self, scene, *options):
        self.write(scene)
        return self.call_json("bench", "s.json", "--size", "96x96", "--frames", 1, *options)

    def assert_culling_changes_nothing(self, scene, *options):
        """Culling uses what earlier frames saw, so the last of four is compared as well."""
        self.write(scene)
        for name, culling in (("culled%d.png", "true"), ("whole%d.png", "false")):
            self.call("render", "s.json", "--size", "96x96", "--frames", 4, "--fps", 1,
                      "--set=render.culling=" + culling, "-o", name, *options)
        for frame in (0, 3):
            self.assert_same_varied_picture(f"culled{frame}.png", f"whole{frame}.png")


class InThePicture(OcclusionCase):
    BATCHES, EACH = 12, 2000

    def cloud(self, **material):
        return dark_room([scattered(self.EACH, [5, 5, 30], scale=0.3, position=[i / 30, 0, 10 + i],
                                    material=unlit(0.3 + i / 20, **material))
                          for i in range(self.BATCHES)])

    def test_every_batch_is_hidden_by_every_other(self):
        self.assertLess(self.report(self.cloud())["drawn"], self.BATCHES * self.EACH / 5)

    def test_that_changes_no_pixel_where_many_faces_lie_in_one_plane(self):
        scene = self.cloud()
        scene["entities"].append(scattered(3000, [2, 2, 0], scale=0.3, position=[0, 0, -6],
                                           material=unlit()))
        # As it turns, it uncovers some that were hidden.
        scene["entities"].append({"mesh": "cube", "scale": [4, 1, 0.1], "position": [0, 0, -8],
                                  "spin": [0, 0, 50]})
        self.assert_culling_changes_nothing(scene)

    def test_a_shader_that_cuts_holes_hides_nothing_behind_them(self):
        self.write(surface_shader("clip(i.uv.x - 0.5);"), "m.hlsl")
        self.assert_culling_changes_nothing(self.cloud(shader="m.hlsl"))

    def test_where_nothing_is_hidden_nothing_is_drawn_twice(self):
        count = 20000
        report = self.report(dark_room([scattered(count, [3.5, 3.5, 0], scale=0.01)]))
        self.assertEqual(report["triangles"], report["drawn"] * CUBE_TRIANGLES)
        self.assertGreater(report["drawn"], count / 2)

    def test_it_is_taken_up_again_when_things_come_to_be_hidden(self):
        """A door that starts edge on swings shut in front of them."""
        door = {"mesh": "cube", "scale": [16, 16, 0.01], "position": [0, 0, -9],
                "rotation": [0, 90, 0], "spin": -90}
        scene = dark_room([door, scattered(20000, [3.5, 3.5, 0], scale=0.01)])
        scene["camera"] = {**FRONT, "position": [0, 0, -30]}
        self.assertEqual(self.bench(scene, frames=40)["drawn"], 1)

    def test_what_falls_between_the_pixels_is_not_drawn(self):
        specks = {"mesh": "cube", "scale": 0.1, "grid": {"count": [33, 33, 1], "spacing": 1}}
        scene = {**dark_room([specks]), "camera": {**FRONT, "height": 96}, "render": {"msaa": 1}}
        self.assertEqual(self.report(scene)["drawn"], 0)
        self.assertGreater(self.report(scene, "--set=camera.height=90")["drawn"], 0)


class InAShadow(OcclusionCase):
    def test_casters_in_the_shade_of_others_are_not_drawn(self):
        side = 40
        cubes = {"mesh": "cube", "spin": 40, "grid": {"count": [side] * 3, "spacing": 1.1}}
        lamp = {"type": "spot", "position": [5, 90, 9], "direction": [0, -1, 0], "intensity": 5000,
                "outer_angle": 30, "shadows": True}
        # The lamp's is not the first tile of the atlas.
        other = {**lamp, "direction": [0, 1, 0]}
        scene = {"camera": {"position": [50, 60, -70]}, "lights": [other, lamp],
                 "entities": [cubes]}
        self.assertLess(self.report(scene)["shadow_triangles"], side ** 3 * CUBE_TRIANGLES / 3)
        self.assert_culling_changes_nothing(scene)

    def field(self, camera, sun=SUN):
        posts = {"mesh": "cube", "scale": [1, 6, 1], "position": [0, 3, 0], "spin": 30,
                 "grid": {"count": [60, 1, 60], "spacing": 6}}
        return {"camera": camera, "lights": [sun], "render": {"msaa": 1},
                "entities": [{"mesh": "plane", "scale": 400}, posts]}

    def test_a_cascade_leaves_out_what_the_camera_cannot_see_the_shadow_of(self):
        """It looks outward from the middle, so it sees a twelfth of the field."""
        scene = self.field({"position": [3, 9, 3], "target": [3, 8, 13], "fov": 30})
        self.assertLess(self.report(scene)["shadow_triangles"], 60 * 60 * CUBE_TRIANGLES / 7)

    def test_a_cascade_leaves_out_what_a_finer_one_holds(self):
        """So no post is in two, but for those on a border."""
        scene = self.field({"position": [0, 30, -190], "target": [0, 0, -60], "fov": 60})
        self.assertLess(self.report(scene)["shadow_triangles"], 1.2 * 60 * 60 * CUBE_TRIANGLES)

    def test_that_changes_no_pixel(self):
        low_sun = {**SUN, "direction": [1, -0.15, 0.3]}
        rows = (({"position": [0, 9, 0], "target": [0, 7, 10], "fov": 30}, low_sun),
                ({"position": [0, 30, -190], "target": [0, 0, -60], "fov": 60}, SUN),
                ({"position": [0, 90, 0], "target": [27, 0, 18]}, SUN),
                ({"position": [40, 30, -40], "projection": "orthographic", "height": 30}, low_sun))
        for camera, sun in rows:
            with self.subTest(camera):
                self.assert_culling_changes_nothing(self.field(camera, sun))


class AmongManyLights(OcclusionCase):
    def scene(self, light_count):
        lamps = {"type": "point", "position": [0, 0, -3], "range": 9,
                 "grid": {"count": [light_count, 1, 1], "spacing": 0.2}}
        return dark_room([{"mesh": "cube", "rotation": [20, 30, 0]}], [lamps])

    def test_depth_goes_first_so_that_each_pixel_is_lit_once(self):
        self.assertEqual(self.report(self.scene(16))["triangles"], CUBE_TRIANGLES)
        self.assertEqual(self.report(self.scene(17))["triangles"], 2 * CUBE_TRIANGLES)

    def test_that_changes_no_pixel(self):
        """A second cube is in the same place as the first, and a wireframe is around both."""
        scene = self.scene(17)
        cube = scene["entities"][0]
        scene["entities"] += [{**cube, "material": {"diffuse": [1, 0, 0]}},
                              {**cube, "scale": 2, "material": {"wireframe": True}}]
        self.assert_culling_changes_nothing(scene)
