"""The Windows build's server, under Wine: its pipes are binary, and its paths have drives."""
from urllib.parse import quote, unquote

from support.colors import BLUE, RED
from support.language_server import ServerCase, text_in
from support.scenes import patch
from support.wine import WineWindowCase


class Windows(ServerCase, WineWindowCase):
    def uri(self, name="s.json"):
        return "file:///z%3A" + quote(str(self.folder / name))

    def name_of(self, uri):
        return unquote(uri).lower().removeprefix(unquote(self.uri("")).lower() + "/")

    def test_a_text_with_crlf_is_checked_and_a_name_is_followed_into_an_include(self):
        self.write('{"materials": {"oak": {}}}', "lib/_m.json")
        text = ('{"include": ["lib\\\\_m.json"],\r\n"camera": {"x-😀": 1, "fov": 900},\r\n'
                '"entities": [{"mesh": "cube", "material": "o|ak"}]}')
        self.assertEqual(self.place(self.ask("definition", text)), ("lib/_m.json", 1, '"oak"'))
        found, = self.diagnostics()
        self.assertEqual(text_in(self.texts["s.json"], found["range"]), "900")

    def test_the_preview_runs_on_its_own_thread_and_follows_the_text(self):
        self.write_preferences()
        self.connect("--size=400x400")
        self.type(patch("#f00"))
        self.request("workspace/executeCommand", command="diorama.preview")
        self.assert_shows(RED)
        self.type(patch("#00f"))
        self.assert_shows(BLUE)
