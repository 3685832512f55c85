"""A shadow is drawn again only when it would change. With no culling, it is never kept."""
from support.drawing import DrawingCase
from support.model_files import obj

SIZE = "64x48"
SPOT = {"name": "lamp", "type": "spot", "position": [0, 5, 0], "direction": [0, -1, 0],
        "intensity": 20, "range": 9, "outer_angle": 40, "shadows": True}
FLOOR = {"name": "floor", "mesh": "plane", "scale": 30}
DEFORM = """cbuffer Params { float shift; };
void deform(DeformInput i, inout Vertex v) { v.position.x += shift + i.time; }"""


def room(lights=(SPOT,), **members):
    thing = {"name": "thing", "mesh": {"shape": "cylinder"}, "position": [0, 1.5, 0],
             "material": {"diffuse": 1}, **members}
    return {"camera": {"position": [0, 6, -7]}, "lights": list(lights), "entities": [FLOOR, thing]}


class KeptShadows(DrawingCase):
    def assert_sweep_is_right(self, scene, axis, *options):
        """A sweep draws all its pictures with one device."""
        self.write(scene)
        for name, culling in (("kept.png", "true"), ("fresh.png", "false")):
            self.call("sweep", "s.json", "--size", SIZE, "--vary", axis,
                      "--set=render.culling=" + culling, "-o", name, *options)
        self.assert_same_varied_picture("kept.png", "fresh.png")

    def assert_frames_are_right(self, scene):
        self.write(scene)
        self.call("render", "s.json", "--size", SIZE, "--frames", 3, "--fps", 2, "-o", "kept%d.png")
        self.call("render", "s.json", "--size", SIZE, "--time", 1, "-o", "fresh.png")
        self.assert_same_varied_picture("kept2.png", "fresh.png")

    def test_a_still_one_is_not_drawn_again(self):
        self.assertEqual(self.bench(room())["shadow_triangles"], 0)

    def test_without_culling_it_is(self):
        self.assertGreater(self.bench(room(), "--set=render.culling=false")["shadow_triangles"], 0)

    def test_it_follows_a_caster_that_spins(self):
        self.assert_frames_are_right(room(spin=[0, 0, 70]))

    def test_it_follows_a_caster_whose_parent_spins(self):
        scene = room(position=[1, 1.5, 0])
        scene["entities"][1] = {"spin": 70, "children": [scene["entities"][1]]}
        self.assert_frames_are_right(scene)

    def test_it_follows_a_shader_that_knows_the_time(self):
        self.write(DEFORM, "d.hlsl")
        self.assert_frames_are_right(room(material={"deform_shader": "d.hlsl"}))

    def test_one_tile_is_drawn_again_and_the_rest_are_left_as_they_are(self):
        lamps = [{**SPOT, "name": name, "position": [x, 5, 0], "outer_angle": 25}
                 for name, x in (("left", -2.5), ("right", 2.5))]
        scene = room(lamps, position=[-2.5, 1.5, 0], scale=[0.3, 1, 0.3], spin=[0, 0, 70])
        scene["entities"].append({"mesh": "cube", "position": [2.5, 1.5, 0]})
        self.assert_frames_are_right(scene)

    def test_it_follows_each_kind_of_edit(self):
        self.write_image([[[255, 255, 255, 255], [255, 255, 255, 0]]], "left.png")
        self.write_image([[[255, 255, 255, 0], [255, 255, 255, 255]]], "right.png")
        self.write_image([255, 255, 255], "white.png")
        self.write(obj([(-1, 0, 0), (1, 0, 0), (0, 0, 1)]), "m.obj")
        self.write(DEFORM, "d.hlsl")
        masked = {"alpha_mode": "mask", "diffuse_map": "left.png"}
        rows = (
            ({}, "lights.lamp.position=[0,5,0],[1,5,0]"),
            ({}, "lights.lamp.direction=[0,-1,0],[0.3,-1,0]"),
            ({}, "entities.thing.position=[0,1.5,0],[1,1.5,0]"),
            ({}, "entities.thing.mesh.top_radius=0.5,1"),
            ({}, "entities.thing.cast_shadows=true,false"),
            ({}, "entities.thing.visible=true,false"),
            ({}, "entities.thing.material.wireframe=false,true"),
            ({"mesh": {"file": "m.obj", "fit": 1}}, "entities.thing.mesh.fit=1,2"),
            ({"material": {"opacity": 0.6}}, "entities.thing.material.opacity=0.6,0.4"),
            ({"material": masked}, "entities.thing.material.diffuse_map=left.png,right.png"),
            ({"material": {"height_map": "white.png"}},
             "entities.thing.material.height_scale=0.1,0.6"),
            ({"material": {"deform_shader": "d.hlsl"}}, "entities.thing.material.params.shift=0,1"),
        )
        for members, axis in rows:
            with self.subTest(axis):
                self.assert_sweep_is_right(room(**members), axis)

    def test_it_is_right_when_other_lights_have_had_its_place_in_between(self):
        sun = {"name": "sun", "type": "directional", "intensity": 0.3, "shadows": True}
        self.assert_sweep_is_right(room([sun, SPOT]), "lights.sun.shadows=true,false,true")
