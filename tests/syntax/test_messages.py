"""What a user is told of text that is not JSON, and how their own text is quoted back."""
from support.case import BAD_INPUT, Case


class Mistakes(Case):
    def test_a_habit_from_elsewhere_is_named(self):
        rows = {'{"a": 1.0f}': "suffix",
                '{"a": 1,5}': "decimal comma",
                "{'a': 1}": "single quotes",
                "{“a”: 1}": "curly",
                "{a: 1}": "unquoted",
                "{\n<<<<<<< x\n}": "merge-conflict"}
        for text, cause in rows.items():
            with self.subTest(text):
                self.assert_refused(text, cause)

    def test_a_slip_of_punctuation_is_named(self):
        self.assert_each_refused([('{"a" 1}', "expected : after the key"),
                                  ('{"a": "x" "b": 2}', "a comma is missing"),
                                  ('{"a": "x}', "not closed"),
                                  ('{"a": .5}', "write 0.5"),
                                  ("{} {}", "expected the end of the file")])

    def test_a_bad_escape_is_named(self):
        self.assert_each_refused([(r'{"a": "C:\scenes"}', "in a path, write /"),
                                  (r'{"a": "\u0000"}', "may not hold NUL"),
                                  (r'{"a": "\ud83d"}', "half of a")])

    def test_a_repeated_key_is_shown_both_places(self):
        self.assert_refused('{"camera": {},\n"camera": {}}', "s.json:2:1: error", "s.json:1:",
                            "note: it is first given here")

    def test_another_encoding_is_named(self):
        self.assert_refused("{}".encode("utf-16"), "UTF-8")

    def test_an_empty_file_is_called_so(self):
        self.assert_refused("", "empty")

    def test_nesting_has_a_limit(self):
        self.assert_refused("[" * 100, "limit of 64")


class Excerpts(Case):
    def test_the_caret_allows_for_tabs_and_wide_characters(self):
        # It points at "b". Each of the two Korean letters takes two columns.
        columns_after_the_tab = len('"x-": 1, ') + 2 * 2
        self.assertIn("\n   \t" + " " * columns_after_the_tab + "^",
                      self.check('{\t"x-장면": 1, "b": 1}', status=BAD_INPUT))

    def test_no_escape_character_reaches_the_terminal(self):
        for text in ('{"\\u001b[2J": 1}', '{"x-a": "\x1b[2J"}', '{/* \x1b[2J */ "b": 1}'):
            with self.subTest(text):
                message = self.check(text, status=BAD_INPUT)
                self.assertIn("\\u001b[2J", message)
                self.assertNotIn("\x1b", message)

    def test_a_long_line_is_quoted_only_around_the_mistake(self):
        padding = '"%s"' % ("장" * 5000)
        message = self.check('{"x-a": %s, "oops": 1, "x-b": %s}' % (padding, padding),
                             status=BAD_INPUT)
        self.assertIn('"oops": 1', message)
        self.assertLess(len(message), 1000)
