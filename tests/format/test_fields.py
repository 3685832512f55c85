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

    def test_a_later_version_is_called_newer(self):
        self.assert_refused({"version": 2}, "newer")
