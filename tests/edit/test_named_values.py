"""Edits of a place that holds a `$name`, and of `values` itself."""
from support.editing import LAMP, SUN, EditCase

# Both lights take their intensity from one value.
SHARED = {"values": {"k": 2}, "lights": [{**SUN, "intensity": "$k"}, {**LAMP, "intensity": "$k"}]}


def intensities(scene):
    return [light["radiance"][0] for light in scene["lights"]]


def written_intensities(scene):
    return [light["intensity"] for light in scene["lights"]]


class WholeValues(EditCase):
    def test_a_new_value_takes_the_names_place_and_leaves_its_other_uses(self):
        self.write(SHARED)
        self.assertEqual(intensities(self.set_as_previewed("lights.sun.intensity=5")), [5, 2])
        self.assertEqual(self.read_json()["values"], {"k": 2})
        self.assertEqual(written_intensities(self.read_json()), [5, "$k"])

    def test_at_source_the_entry_changes_and_so_does_every_use(self):
        self.write(SHARED)
        self.set("lights.sun.intensity=5", "--at-source")
        self.assertEqual(self.read_json(), {**SHARED, "values": {"k": 5}})
        self.assertEqual(intensities(self.resolved()), [5, 5])

    def test_at_source_a_chain_of_names_is_followed_to_its_end(self):
        self.write({**SHARED, "values": {"k": "$j", "j": 2}})
        self.set("lights.sun.intensity=5", "--at-source")
        self.assertEqual(self.read_json()["values"], {"k": "$j", "j": 5})

    def test_at_source_an_included_entry_changes_in_its_own_file(self):
        self.write_with_include({"values": SHARED["values"]}, lights=SHARED["lights"])
        before = self.read()
        self.set("lights.sun.intensity=5", "--at-source")
        self.assertEqual(self.read_json("b.json"), {"values": {"k": 5}})
        self.assertEqual(self.read(), before)

    def test_setting_an_included_entry_overrides_it_for_every_use(self):
        self.write_with_include(SHARED)
        self.assertEqual(intensities(self.set_as_previewed("values.k=5")), [5, 5])
        self.assertEqual(self.read_json(), {"include": ["b.json"], "values": {"k": 5}})

    def test_a_place_can_be_given_a_name(self):
        self.write({"values": {"k": 7}, "lights": [SUN]})
        self.assertEqual(intensities(self.set_as_previewed("lights.sun.intensity=$k")), [7])
        self.assertEqual(written_intensities(self.read_json()), ["$k"])

    def test_giving_a_place_the_name_that_it_has_changes_nothing_at_the_source(self):
        self.write(SHARED)
        self.set("lights.lamp.intensity=$k", "--at-source")
        self.assertEqual(self.read_json(), SHARED)

    def test_a_name_that_does_not_exist_is_refused(self):
        self.write(SHARED)
        self.assert_set_refused("lights.sun.intensity=$missing", saying='"missing"')

    def test_an_entry_that_one_of_its_uses_cannot_take_is_refused(self):
        self.write(SHARED)
        self.assert_set_refused("values.k=-1", saying="intensity")

    def test_an_item_whose_name_is_a_value_is_found_by_that_name(self):
        self.write({"values": {"n": "key"}, "lights": [{**SUN, "name": "$n"}]})
        self.assertEqual(intensities(self.set_as_previewed("lights.key.intensity=7")), [7])


class InsideValues(EditCase):
    PLACED = {"values": {"p": [1, 2, 3]}, "lights": [{**LAMP, "position": "$p"}]}
    PAINTED = {"values": {"m": {"diffuse": 1, "shininess": 5}},
               "entities": [{"mesh": "cube", "material": "$m"}]}

    def test_a_list_is_copied_to_the_place_and_changed_there(self):
        self.write(self.PLACED)
        self.set_as_previewed("lights.lamp.position.1=9")
        self.assertEqual(self.read_json(),
                         {**self.PLACED, "lights": [{**LAMP, "position": [1, 9, 3]}]})

    def test_at_source_a_list_is_changed_in_its_entry(self):
        self.write(self.PLACED)
        self.set("lights.lamp.position.1=9", "--at-source")
        self.assertEqual(self.read_json(), {**self.PLACED, "values": {"p": [1, 9, 3]}})

    def test_an_object_is_copied_to_the_place_and_changed_there(self):
        self.write(self.PAINTED)
        self.set("entities.0.material.shininess=null", "entities.0.material.opacity=0.5")
        saved = self.read_json()
        self.assertEqual(saved["entities"][0]["material"], {"diffuse": 1, "opacity": 0.5})
        self.assertEqual(saved["values"], self.PAINTED["values"])

    def test_at_source_an_object_loses_and_gains_keys_in_its_entry(self):
        self.write(self.PAINTED)
        self.set("entities.0.material.shininess=null", "entities.0.material.opacity=0.5",
                 "--at-source")
        self.assertEqual(self.read_json(),
                         {**self.PAINTED, "values": {"m": {"diffuse": 1, "opacity": 0.5}}})
