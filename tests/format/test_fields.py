"""How keys and values may be written, and what a user is told of wrong ones."""
from support.case import BAD_INPUT, Case


class Spelling(Case):
    def test_a_file_as_people_save_it_means_the_same(self):
        clean = ('{"entities": [\n'
                 '{"mesh": "cube", "position": [1.5, 0, 0], "cast_shadows": true}]}')
        untidy = ('\ufeff{"Entities": [ // Mine.\r\n'
                  '{"Mesh": "CUBE", "position": ["1.5", 0, 0,], "castShadows": true},]}')
        self.assertEqual(self.dump(untidy), self.dump(clean))

    def test_a_key_is_repeated_however_it_is_spelled(self):
        self.assert_refused('{"render": {"toneMap": "aces", "tone_map": "aces"}}', "repeated")


class Mistakes(Case):
    def test_all_errors_come_in_one_run_each_with_its_line_and_a_suggestion(self):
        messages = self.check('{\n'
                              '"materials": {"gold": {"difuse": 1}},\n'
                              '"lights": [{"type": "point", "color": [255, 128, 0]}],\n'
                              '"entities": [{"mesh": "cube", "material": "glod"}],\n'
                              '"objects": []}', status=BAD_INPUT)
        rows = {"2:24": '"diffuse"\\?', "3:": "#ff8000", "4:": '"gold"\\?', "5:": '"entities"\\?'}
        for place, suggestion in rows.items():
            with self.subTest(suggestion):
                self.assertRegex(messages, f"s.json:{place}.*{suggestion}")

    def test_a_colour_past_white_is_told_which_number_is(self):
        self.assert_refused({"environment": {"ambient": [0.5, 3, 0]}}, "to 1, found 3")

    def test_a_later_version_is_called_newer(self):
        self.assert_refused({"version": 2}, "newer")

    def test_a_value_of_the_wrong_kind_is_told_what_was_expected_and_found(self):
        rows = (({"camera": 5}, "camera", "an object", "5"),
                ({"camera": {"fov": {}}}, "camera.fov", "a number", "an object"),
                ({"camera": {"target": [1, 2]}}, "camera.target", "3 numbers", "a list of 2"),
                ({"render": {"vsync": 1}}, "render.vsync", "true or false", "1"),
                ({"render": {"msaa": 1.5}}, "render.msaa", "a whole number", "1.5"),
                ({"render": {"post_shader": 1}}, "render.post_shader", "path", "1"),
                ({"entities": {}}, "entities", "a list", "an object"),
                ({"materials": []}, "materials", "an object", "a list of 0"))
        for scene, path, expected, found in rows:
            with self.subTest(path):
                self.assertRegex(self.check(scene, status=BAD_INPUT),
                                 f"{path}: expected .*{expected}.*, found {found}")

    def test_a_misspelt_word_is_told_the_right_one(self):
        self.assert_refused({"render": {"tone_map": "nuetral"}}, '"neutral"?')

    def test_a_habit_in_a_quoted_number_is_named(self):
        self.assert_each_refused([({"camera": {"fov": "45.0f"}}, "suffix"),
                                  ({"camera": {"fov": "45,5"}}, "decimal comma")])
