"""What the server says of a text as a whole or at a place: hover, outline, colours and format."""
from support.colors import srgb
from support.language_server import ServerCase, edited, text_in


class Hover(ServerCase):
    def hover(self, text, name="s.json"):
        contents = self.ask("hover", text, name)["contents"]
        self.assertEqual(contents["kind"], "plaintext")
        return contents["value"]

    def test_a_key_has_its_range_its_help_its_default_and_its_value(self):
        self.assertEqual(self.hover('{"x-😀": 1, "environment": {"fog": {"st|art": 1.50}}}'),
                         "start: a number of 0 or more (m)\n"
                         "Distance from the camera where the fade begins.\nDefault: 0\n\n"
                         "environment.fog.start = 1.5")

    def test_a_named_value_is_followed_to_its_end(self):
        self.write('{\n"values": {"wide": "$eighty",\n"eighty": 80}}', "_v.json")
        self.assertRegex(self.hover('{"include": ["_v.json"], "camera": {"fov": "$wi|de"}}'),
                         r"camera.fov = 80  \(_v.json:3\)$")

    def test_an_included_value_shows_what_overrides_it(self):
        self.write('{"include": ["_l.json"],\n"lights": [{"name": "sun", "intensity": 3}]}')
        self.write("{}", "_l.json")
        words = self.hover('{"lights": [{"name": "sun", "type": "point", "intensity": |1}]}',
                           "_l.json")
        self.assertRegex(words, r"lights.sun.intensity = 3  \(s.json:2\)$")

    def test_a_name_shows_what_it_stands_for(self):
        self.assertIn('materials.oak = {"shininess": 4}', self.hover(
            '{"materials": {"oak": {"shininess": 4}}, "entities": [{"material": "o|ak"}]}'))

    def test_an_unnamed_item_has_its_index_after_the_included_ones(self):
        self.write({"entities": [{}, {}]}, "_e.json")
        self.assertIn("entities.3.position = [1, 2, 3]", self.hover(
            '{"include": ["_e.json"], "entities": [{}, {"position": [1, |2, 3]}]}'))

    def test_a_space_has_none(self):
        self.assertIsNone(self.ask("hover", '{"camera": {  |  }}'))


class Outline(ServerCase):
    def names(self, symbols):
        return {symbol["name"]: self.names(symbol.get("children", [])) for symbol in symbols}

    def test_it_has_sections_things_and_children(self):
        text = ('{"camera": {"fov": 9}, "materials": {"😀": {}}, "entities": ['
                '{"name": "a", "children": [{"name": "b", "mesh": "cone"}]}, {"mesh": "cu')
        symbols = self.ask("documentSymbol", text)
        self.assertEqual(self.names(symbols), {"camera": {}, "materials": {"😀": {}},
                                               "entities": {"a": {"b": {}}, "1": {}}})
        child = symbols[2]["children"][0]["children"][0]
        self.assertEqual(child["detail"], "cone")
        self.assertEqual(text_in(text, child["range"]), '{"name": "b", "mesh": "cone"}')
        self.assertEqual(text_in(text, child["selectionRange"]), '"b"')

    def test_it_is_as_deep_as_the_scene(self):
        symbol, = self.ask("documentSymbol", '{"entities": [' + '{"children": [' * 30)
        depth = 0
        while "children" in symbol:
            symbol, depth = symbol["children"][0], depth + 1
        self.assertEqual(depth, 30)


class Colors(ServerCase):
    def swatches(self, text):
        return {text_in(text, found["range"]): [found["color"][channel] * 255 for channel in
                                                ("red", "green", "blue", "alpha")]
                for found in self.ask("documentColor", text)}

    def test_hex_is_as_written_and_numbers_are_linear(self):
        found = self.swatches('{"materials": {"😀": {"diffuse": "#ff800040", "specular": 0.5, '
                              '"emissive": [0.2, 0, 1]}}}')
        self.assert_near(list(found.values()), [[255, 128, 0, 64], [srgb(0.5)] * 3 + [255],
                                                [srgb(0.2), 0, 255, 255]], within=0.1)

    def test_keys_ranges_values_and_params_have_them_and_nothing_else_does(self):
        found = self.swatches("""{
          "values": {"used": [1, 0, 0], "unused": "#001", "place": [0, 1, 0]},
          "render": {"params": {"glow": "#002"}},
          "entities": [{"name": "#003", "position": "$place", "tint": "$used"},
                       {"tint": {"keys": [[0, 0.25], [1, "#004"]]}, "scale": [1, 1, 1],
                        "vary": {"tint": [0.75, "#005"]}}]}""")
        self.assertEqual(list(found), ["[1, 0, 0]", '"#001"', '"#002"', "0.25", '"#004"', "0.75",
                                       '"#005"'])

    def test_the_picker_keeps_the_form_that_is_written(self):
        color = {"red": 1, "green": float(srgb(0.5)) / 255, "blue": 0, "alpha": 1}
        for written, labels in (('"#000"', ['"#ffbc00"', "[1, 0.5, 0]"]),
                                ("0", ["[1, 0.5, 0]", '"#ffbc00"'])):
            swatch, = self.ask("documentColor", '{"environment": {"ambient": %s}}' % written)
            spellings = self.request("textDocument/colorPresentation", color=color,
                                     textDocument={"uri": self.uri()}, range=swatch["range"])
            self.assertEqual([spelling["label"] for spelling in spellings], labels)


class Formatting(ServerCase):
    def test_its_edits_give_what_fmt_does(self):
        for text in ('{"camera":{"fov":9},/* 😀 */"x-가":1,\r\n\r\n\r\n"x-😁":[1,\r\n2]}',
                     '{\n"camera": {},\n  "x-a":1\n}\n\n\n', "{}",
                     '{\n  "camera": {}\r\n}\r\n'):
            with self.subTest(text):
                self.write(text, "copy.json")
                self.call("fmt", "copy.json")
                self.assertEqual(edited(text, self.ask("formatting", text)), self.read("copy.json"))

    def test_a_tidy_text_gets_no_edit(self):
        self.assertEqual(self.ask("formatting", '{\n  "camera": {}\n}\n'), [])

    def test_a_broken_text_is_refused_with_its_line(self):
        self.type('{"camera":\n{"fov": }}')
        error = self.reply_to("textDocument/formatting", **self.at_cursor)["error"]
        self.assertIn("line 2", error["message"])
