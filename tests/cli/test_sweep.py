"""`diorama sweep` draws a cell for each value."""
from support.case import BAD_INPUT, WRONG_CALL
from support.colors import BLUE, RED, srgb
from support.drawing import DrawingCase
from support.fonts import LATIN_FONT, only_fonts
from support.scenes import patch

CELL_SIDE = 64
GAP = 4
DIFFUSE = "entities.0.material.diffuse"


def middles(count):
    return [GAP + CELL_SIDE // 2 + index * (CELL_SIDE + GAP) for index in range(count)]


class Sweep(DrawingCase):
    def top_row(self, count, *axes, scene=patch(1), options=()):
        """The colour in the middle of each of its cells."""
        self.write(scene)
        self.call("sweep", "s.json", "--size", f"{CELL_SIDE}x{CELL_SIDE}", "-o", "o.png",
                  *[f"--vary={axis}" for axis in axes], *options)
        return self.picture()[middles(1)[0], middles(count)]

    def test_a_range_is_cut_into_even_steps(self):
        self.assert_color(self.top_row(3, DIFFUSE + "=0:1:3"), srgb([[0], [0.5], [1]]))

    def test_a_list_gives_each_of_its_values(self):
        self.assert_color(self.top_row(2, DIFFUSE + "=#f00,[0,0,1]"), [RED, BLUE])

    def test_an_axis_varies_what_set_has_given(self):
        added = '--set=entities.0.material={"shading": "unlit", "diffuse": "#0f0"}'
        self.assert_color(self.top_row(2, DIFFUSE + "=#f00,#00f", options=[added]), [RED, BLUE])

    def test_a_set_inside_an_axis_refines_each_of_its_values(self):
        axis = 'entities.0.material={"shading": "unlit"},{"shading": "unlit", "diffuse": 0}'
        self.assert_color(self.top_row(2, axis, options=[f"--set={DIFFUSE}=#00f"]), [BLUE, BLUE])

    def test_set_holds_in_every_cell(self):
        row = self.top_row(2, "time=0,1", options=[f"--set={DIFFUSE}=#00f"])
        self.assert_color(row, [BLUE, BLUE])

    def test_an_axis_that_would_replace_the_other_is_a_wrong_call(self):
        self.write(patch(1))
        for second in (DIFFUSE + "=0,1", "entities.0.material={},{}"):
            with self.subTest(second):
                done = self.call("sweep", "s.json", "--vary", DIFFUSE + "=0,1", "--vary", second,
                                 "-o", "o.png", status=WRONG_CALL)
                self.assertIn("would replace the first", done.stderr)

    def test_an_axis_of_sizes_says_that_cells_have_one(self):
        self.write(patch(1))
        done = self.call("sweep", "s.json", "--vary", "render.size=[8,8],[8,16]", "-o", "o.png")
        self.assertIn("every cell has the size of the first", done.stderr)

    def test_an_error_in_an_axis_is_labelled_vary(self):
        self.write(patch(1))
        for axis in ("camera.height=-1,2", "entities.moon.scale=1,2"):
            with self.subTest(axis):
                done = self.call("sweep", "s.json", "--vary", axis, "-o", "o.png", status=BAD_INPUT)
                self.assertRegex(done.stderr, r"\A--vary:")


class Files(DrawingCase):
    def sheet(self, *options):
        self.write(patch("#f00"), "a.json")
        self.write(patch("#00f"), "b.json")
        self.call("sweep", "a.json", "b.json", "--size", f"{CELL_SIDE}x{CELL_SIDE}", "-o", "o.png",
                  *options)
        return self.picture()

    def test_they_need_no_other_axis(self):
        self.assert_color(self.sheet()[middles(1)[0], middles(2)], [RED, BLUE])

    def test_each_is_a_row_under_the_values_of_an_axis(self):
        sheet = self.sheet("--vary", "render.exposure=0,-1")
        second_row = (len(sheet) - GAP) // 2 + middles(1)[0]
        half = srgb(0.5)
        self.assert_color(sheet[middles(1)[0], middles(2)], [RED, [half, 0, 0]])
        self.assert_color(sheet[second_row, middles(2)], [BLUE, [0, 0, half]])


class Labels(DrawingCase):
    def sweep_of(self, name, **env):
        """Two sweeps differ only in their labels. Returns the messages, and the picture."""
        self.write({**patch(1), "materials": {name: {}}})
        done = self.call("sweep", "s.json", "--size", "200x64", "-o", "o.png",
                         "--vary", f"entities.0.material={name}", **env)
        return done.stderr, self.picture()

    def label_width(self, name):
        _, picture = self.sweep_of(name)
        is_lit = (picture[GAP + CELL_SIDE:, :, 0] > 128).any(axis=0)
        return is_lit.nonzero()[0].max()

    def test_korean_japanese_and_chinese_have_their_own_letters(self):
        for first, second in (("나무", "바닥"), ("ゆか", "かべ"), ("地板", "天空")):
            with self.subTest(first):
                messages, picture = self.sweep_of(first)
                self.assertEqual(messages, "")
                self.assertTrue((picture != self.sweep_of(second)[1]).any())

    def test_a_path_that_is_too_long_keeps_a_word_and_not_only_an_index(self):
        def sheet(key):
            self.write({**patch(1), "x-a-name-too-long-for-a-cell": {key: [0]}})
            self.call("sweep", "s.json", "--size", "64x64", "-o", "o.png",
                      "--vary", f"x-a-name-too-long-for-a-cell.{key}.0=1")
            return self.picture()
        self.assertTrue((sheet("up") != sheet("dn")).any())

    def test_narrow_letters_take_less_room(self):
        self.assertLess(self.label_width("iiii") + 10, self.label_width("mmmm"))

    def test_letters_that_no_font_has_are_named(self):
        messages, _ = self.sweep_of("나", **only_fonts(self, LATIN_FONT))
        self.assertIn("warning: no installed font has U+B098", messages)

    def test_a_system_with_no_font_still_gets_labels(self):
        no_font = only_fonts(self)
        first, second = (self.sweep_of(name, **no_font)[1] for name in "ab")
        self.assertTrue((first != second).any())
