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
