"""How a scene merges with the file that it includes, and how `values` take part."""
from support.case import Case
from support.editing import names
from support.scenes import patch


class MergeCase(Case):
    def entities(self, included, own, *options):
        self.write(included, "b.json")
        return self.dump({"include": ["b.json"], **own}, *options)["entities"]


class Includes(MergeCase):
    def test_a_file_that_is_included_twice_is_read_once(self):
        self.write({"entities": [{}]}, "common.json")
        self.write({"include": ["common.json"]}, "b.json")
        self.assertEqual(len(self.dump({"include": ["b.json", "common.json"]})["entities"]), 1)

    def test_only_a_list_of_scene_files_can_be_included(self):
        self.write("[]", "list.json")
        self.assert_each_refused([({"include": "b.json"}, "a list of scene files"),
                                  ({"include": [1]}, "the path of a scene file"),
                                  ({"include": ["gone.json"]}, "cannot read gone.json"),
                                  ({"include": ["."]}, "it is a folder"),
                                  ({"include": ["list.json"]}, "a scene, which is an object")])


class Items(MergeCase):
    def test_an_item_merges_into_the_earlier_one_of_its_name(self):
        entity, = self.entities({"entities": [{"name": "a", "position": [1, 0, 0]}]},
                                {"entities": [{"name": "a", "mesh": "cube"}]})
        self.assertEqual((entity["mesh"], entity["position"]), ("cube", [1, 0, 0]))

    def test_new_items_are_appended_and_remove_takes_one_away(self):
        entities = self.entities({"entities": [{"name": "a"}, {"name": "b"}]},
                                 {"entities": [{"name": "b", "remove": True}, {"name": "c"}]})
        self.assertEqual(names(entities), ["a", "c"])

    def test_removing_an_item_that_no_earlier_file_has_is_an_error(self):
        self.assert_refused({"entities": [{"name": "a", "remove": True}]}, "nothing to remove")

    def test_set_applies_to_the_merged_scene(self):
        _, entity = self.entities({"entities": [{"name": "a"}]}, {"entities": [{"name": "c"}]},
                                  "--set=entities.1.position=[0,2,0]")
        self.assertEqual((entity["name"], entity["position"]), ("c", [0, 2, 0]))


class Values(MergeCase):
    def test_a_later_value_reaches_the_uses_in_an_include(self):
        entity, = self.entities({"values": {"x": 1}, "entities": [{"position": ["$x", 0, 0]}]},
                                {"values": {"x": 5}})
        self.assertEqual(entity["position"], [5, 0, 0])

    def test_an_error_in_a_value_names_its_definition_its_use_and_the_include(self):
        self.write({"values": {"c": "red"}}, "b.json")
        self.assert_refused({"include": ["b.json"], **patch("$c")},
                            "b.json:3:", "used here", "included here")

    def test_overriding_a_value_called_shape_keeps_the_other_values(self):
        included = {"values": {"shape": "cube", "x": 3},
                    "entities": [{"mesh": "$shape", "position": ["$x", 0, 0]}]}
        entity, = self.entities(included, {"values": {"shape": "sphere"}})
        self.assertEqual((entity["mesh"], entity["position"]), ("sphere", [3, 0, 0]))

    def test_a_value_that_is_used_as_a_mesh_is_replaced_by_one_of_another_shape(self):
        included = {"values": {"m": {"shape": "cube", "size": 2}}, "entities": [{"mesh": "$m"}]}
        entity, = self.entities(included, {"values": {"m": {"shape": "sphere"}}})
        self.assertEqual(entity["mesh"], "sphere")

    def test_so_is_one_that_has_no_use_until_set_gives_it_one(self):
        included = {"values": {"m": {"shape": "sphere", "radius": 2}},
                    "entities": [{"mesh": "cone"}]}
        entity, = self.entities(included, {"values": {"m": {"shape": "cube"}}},
                                "--set=entities.0.mesh=$m")
        self.assertEqual(entity["mesh"], "cube")

    def test_children_merge_by_name_inside_a_value_that_is_used_as_an_entity(self):
        included = {"values": {"e": {"name": "e", "children": [{"name": "a"}, {"name": "b"}]}},
                    "entities": ["$e"]}
        own = {"values": {"e": {"children": [{"name": "b", "position": [0, 1, 0]}]}}}
        positions = {entity["name"]: entity["position"] for entity in self.entities(included, own)}
        self.assertEqual(positions, {"e": [0, 0, 0], "a": [0, 0, 0], "b": [0, 1, 0]})

    def test_a_value_that_is_a_whole_list_is_replaced_by_a_later_one(self):
        entities = self.entities({"values": {"all": [{"name": "a"}]}, "entities": "$all"},
                                 {"values": {"all": [{"name": "b"}]}})
        self.assertEqual(names(entities), ["b"])
