"""A diffuse map as it is drawn: each kind of file, its mipmaps, and what lies outside it."""
import numpy
from PIL import Image

from support import exr, radiance
from support.colors import BLUE, GREEN, RED, WHITE, linear, srgb
from support.drawing import MIDDLE, SIDE, DrawingCase
from support.scenes import unlit, wall

# As large as the picture, so that each texel is one pixel.
NOISE = numpy.random.default_rng(1).integers(0, 256, (SIDE, SIDE, 3), dtype=numpy.uint8)


def showing(name, **material):
    return wall(unlit(diffuse_map=name, **{"filter": "point", **material}))


class Files(DrawingCase):
    def test_each_lossless_kind_of_file_shows_texel_for_texel(self):
        rows = (("t.png", "RGB"), ("t.png", "P"), ("t.png", "LA"), ("t.bmp", "RGB"),
                ("t.tga", "RGB"), ("t.webp", "RGB"))
        for name, mode in rows:
            with self.subTest(name=name, mode=mode):
                image = Image.fromarray(NOISE).convert(mode)
                image.save(self.folder / name, lossless=True)
                self.assert_color(self.render(showing(name)), numpy.asarray(image.convert("RGB")))

    def test_a_png_of_16_bits_shows_the_same_levels(self):
        grey = NOISE[..., 0]
        Image.fromarray(grey.astype(numpy.uint16) * (0xffff // 0xff)).save(self.folder / "t.png")
        bit_depth_offset = 24
        self.assertEqual(self.read_bytes("t.png")[bit_depth_offset], 16)
        self.assert_color(self.render(showing("t.png")), grey[..., numpy.newaxis])

    def test_a_jpeg_shows_its_color(self):
        color = (200, 100, 50)
        self.write_image(color, "t.jpg")
        self.assert_color(self.render(showing("t.jpg")), color, within=3)

    def test_an_hdr_file_is_linear_and_may_be_above_one(self):
        light = (4, 2, 0.5)
        self.write(radiance.encode([[light]]), "t.hdr")
        self.assert_near(self.render_light(showing("t.hdr")), light, 0.04)

    def test_an_exr_file_shows_its_light_texel_for_texel(self):
        self.write(exr.encode(linear(NOISE)), "t.exr")
        self.assert_color(self.render(showing("t.exr")), NOISE)

    def test_a_texture_may_be_three_texels_wide(self):
        self.write_image([RED, GREEN, BLUE])
        middles_of_thirds = [SIDE // 6, MIDDLE, SIDE * 5 // 6]
        self.assert_color(self.render(showing("t.png"))[0, middles_of_thirds], [RED, GREEN, BLUE])


class Sampling(DrawingCase):
    def test_mipmaps_average_in_linear_light(self):
        color = (255, 128, 0)
        for width in (256, 255):  # Even and odd sides are halved by different code.
            with self.subTest(width=width):
                stripes = numpy.zeros((256, width, 3))
                stripes[::2] = color
                self.write_image(stripes)
                picture = self.render(showing("t.png", filter="linear"), size=(16, 16))
                self.assert_color(picture, srgb(linear(color) / 2))

    def test_wrap_says_what_lies_past_the_edge(self):
        self.write_image([RED, GREEN, BLUE, WHITE])
        rows = {"repeat": [BLUE, WHITE, RED, GREEN], "clamp": [BLUE, WHITE, WHITE, WHITE],
                "mirror": [BLUE, WHITE, WHITE, BLUE]}
        for wrap, stripes in rows.items():
            with self.subTest(wrap):
                picture = self.render(showing("t.png", wrap=wrap, uv_offset=[0.5, 0]))
                self.assert_color(picture[MIDDLE, SIDE // 8::SIDE // 4], stripes)
