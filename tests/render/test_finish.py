"""What happens to light after it is shaded: blending, edges, tone mapping and the background."""
from support.colors import DEFAULT_BACKGROUND, srgb
from support.drawing import CENTER, DrawingCase, set_options
from support.scenes import VIEW_HEIGHT, dark_room, patch, unlit


class Blending(DrawingCase):
    def test_panes_blend_from_back_to_front_in_linear_light(self):
        near = {"mesh": "quad", "material": unlit("#f00", opacity=0.5)}
        far = {"mesh": "quad", "position": [0, 0, 1], "material": unlit("#0f0", opacity=0.5)}
        for name, panes in (("near first", [near, far]), ("far first", [far, near])):
            with self.subTest(name):
                self.assert_color(self.render(dark_room(panes))[CENTER], srgb([0.5, 0.5 * 0.5, 0]))

    def test_a_surface_with_no_depth_test_is_drawn_over_a_nearer_one(self):
        behind = {"mesh": "quad", "position": [0, 0, 1], "material": unlit(0.5, depth_test=False)}
        scene = dark_room([behind, {"mesh": "quad", "material": unlit()}])
        self.assert_color(self.render(scene)[CENTER], srgb(0.5))


class Edges(DrawingCase):
    SIDE = 64
    EDGE_COLUMN = SIDE // 2

    def levels_across_the_edge(self, *options):
        """Of a white quad that ends halfway across a column: before it, in it and after it."""
        half_a_pixel = VIEW_HEIGHT / self.SIDE / 2
        quad = {"mesh": "quad", "scale": 2, "position": [half_a_pixel - 1, 0, 0],
                "material": unlit()}
        picture = self.render(dark_room([quad]), *options, size=(self.SIDE, self.SIDE))
        return picture[self.SIDE // 2, self.EDGE_COLUMN - 1:self.EDGE_COLUMN + 2].T

    def test_a_half_covered_pixel_has_half_the_light(self):
        # Any exposure at all makes the frame use a linear target.
        for exposure in (0, 1e-9):
            with self.subTest(exposure=exposure):
                levels = self.levels_across_the_edge(f"--set=render.exposure={exposure}")
                self.assert_color(levels, srgb([1, 0.5, 0]), within=0.5)

    def test_raw_levels_are_averaged_as_they_are(self):
        levels = self.levels_across_the_edge("--set=render.color_space=raw")
        self.assert_color(levels, [255, 255 / 2, 0])


def aces(light):
    """Narkowicz, "ACES Filmic Tone Mapping Curve"."""
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14)


def neutral(light):
    """Khronos PBR Neutral, for a grey that is bright enough to be compressed."""
    toe_offset, compression_start = 0.04, 0.76
    headroom = 1 - compression_start
    return 1 - headroom ** 2 / (light - toe_offset + headroom - compression_start)


class ToneMaps(DrawingCase):
    GREY, STOPS = 0.5, 2
    EXPOSED = GREY * 2 ** STOPS
    RESULTS = {"none": 1, "aces": aces(EXPOSED), "neutral": neutral(EXPOSED)}

    def tone_mapped(self, name):
        options = set_options(f"render.exposure={self.STOPS}", f"render.tone_map={name}")
        return self.render(patch(self.GREY), *options)

    def test_each_one_maps_the_exposed_light_by_its_formula(self):
        for name, light in self.RESULTS.items():
            with self.subTest(name):
                self.assert_color(self.tone_mapped(name)[CENTER], srgb(light))

    def test_the_background_shows_as_written(self):
        for name in self.RESULTS:
            with self.subTest(name):
                self.assert_color(self.tone_mapped(name)[0, 0], DEFAULT_BACKGROUND, 0)

    def test_an_hdr_output_is_exposed_but_not_tone_mapped(self):
        options = set_options(f"render.exposure={self.STOPS}", "render.tone_map=aces")
        self.assert_near(self.render_light(patch(self.GREY), *options)[CENTER], self.EXPOSED, 0.02)


class Transparency(DrawingCase):
    def test_a_transparent_background_has_no_alpha_and_a_surface_has_all(self):
        self.draw(patch(1), "--set=render.transparent=true")
        self.assertEqual(self.alpha()[0, 0], 0)
        self.assertEqual(self.alpha()[CENTER], 255)
