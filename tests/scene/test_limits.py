"""A scene that passes a limit of docs/scenes.md, or goes round in a circle, is told which."""
from support.case import Case

MILLION_COPIES = {"grid": {"count": [100, 100, 100]}}


class Limits(Case):
    def test_entities(self):
        self.assert_refused({"entities": [{**MILLION_COPIES, "children": [MILLION_COPIES]}]},
                            "20,000,000")

    def test_lights(self):
        self.assert_refused({"lights": [{"type": "point", **MILLION_COPIES}]}, "4,096")

    def test_triangles(self):
        self.assert_refused({"meshes": {"m": {"shape": "plane", "segments": 6000}}}, "50,000,000")

    def test_values_that_multiply_each_other(self):
        values = {f"v{level}": [f"$v{level + 1}"] * 9 for level in range(20)}
        self.assert_refused({"values": {**values, "v20": 1}, "entities": "$v0"}, "8,000,000")

    def test_the_nesting_that_values_add_up_to(self):
        values = {f"v{level}": [f"$v{level + 1}"] for level in range(100)}
        self.assert_refused({"values": {**values, "v100": 1}, "entities": "$v0"}, "limit of 64")

    def test_the_lines_of_the_floor_grid(self):
        self.assert_refused({"guides": {"grid": {"size": 1e6, "spacing": 1}}}, "100,000")

    def test_lights_past_the_sixteenth_that_casts_shadows_are_named(self):
        lamps = {"name": "lamps", "type": "point", "range": 5, "shadows": True,
                 "ring": {"count": 18}}
        self.assert_warned({"lights": [lamps]}, "these do not: lamps[16], lamps[17]")

    def test_the_depth_of_includes(self):
        for depth in range(18):
            self.write({"include": [f"{depth + 1}.json"]}, f"{depth}.json")
        self.assert_refused({"include": ["0.json"]}, "limit of 16")


class Cycles(Case):
    def test_of_values(self):
        self.assert_refused({"values": {"a": "$b", "b": "$a"}, "entities": "$a"}, "$a -> $b -> $a")

    def test_of_materials(self):
        self.assert_refused({"materials": {"a": {"extends": "b"}, "b": {"extends": "a"}}},
                            "a -> b -> a")

    def test_of_includes(self):
        self.write({"include": ["s.json"]}, "b.json")
        self.assert_refused({"include": ["b.json"]}, "s.json -> b.json -> s.json")
