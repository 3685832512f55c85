"""Reading each image format, whole or damaged, with no GPU. render/test_textures.py draws them."""
import numpy
from PIL import Image

from support import exr, radiance
from support.case import Case

NOISE = numpy.random.default_rng(1).integers(0, 256, (64, 64, 3))
LARGEST_SIDE = 16384


def scene_with(name):
    """Names the image at line 2, column 29."""
    return '{"entities": [{"mesh": "quad",\n"material": {"diffuse_map": "%s"}}]}' % name


class Images(Case):
    def write_each_format(self):
        """Returns the files' names."""
        names = ["t.png", "t.bmp", "t.tga", "t.jpg", "t.webp"]
        for name in names:
            self.write_image(NOISE, name)
        self.write(radiance.encode(NOISE + 1), "flat.hdr")
        self.write(radiance.encode(NOISE + 1, packed=True), "packed.hdr")
        self.write(exr.encode(NOISE), "t.exr")
        return [*names, "flat.hdr", "packed.hdr", "t.exr"]

    def test_each_format_loads_as_a_texture(self):
        for name in self.write_each_format():
            with self.subTest(name):
                self.assert_accepted(scene_with(name))

    def test_each_format_loads_as_a_panorama_and_as_six_faces(self):
        for name in self.write_each_format():
            for sky in (name, [name] * 6):
                with self.subTest(sky=sky):
                    self.assert_accepted({"environment": {"sky": sky, "sky_light": False}})

    def test_a_panorama_loads_as_a_sky_that_gives_light(self):
        self.write(radiance.encode(NOISE + 1), "sky.hdr")
        self.assert_accepted({"environment": {"sky": "sky.hdr"}})

    def test_a_file_that_is_cut_short_is_an_error_at_the_line(self):
        for name in self.write_each_format():
            with self.subTest(name):
                self.write(self.read_bytes(name)[:1000], name)
                self.assert_refused(scene_with(name), "s.json:2:29: error", "truncated")

    def test_a_missing_file_is_an_error_at_the_line(self):
        self.assert_refused(scene_with("none.png"), "s.json:2:29", "there is no file none.png")

    def test_a_file_that_is_no_image_is_told_the_formats(self):
        for content in ("", "Some words."):
            with self.subTest(content):
                self.write(content, "t.png")
                self.assert_refused(scene_with("t.png"), "is not a PNG, JPEG, WebP, TGA, BMP, HDR")

    def test_a_ktx2_file_is_known_by_its_content(self):
        self.write(b"\xabKTX 20\xbb\r\n\x1a\n" + bytes(100), "t.png")
        self.assert_refused(scene_with("t.png"), "is a KTX2 image")

    def test_an_animated_webp_is_told_to_be_still(self):
        red, blue = (Image.new("RGB", (4, 4), color) for color in ("red", "blue"))
        red.save(self.folder / "t.webp", save_all=True, append_images=[blue])
        self.assert_refused(scene_with("t.webp"), "is an animated WebP image")

    def test_a_side_may_reach_the_limit_and_no_more(self):
        Image.new("RGB", (LARGEST_SIDE, 1)).save(self.folder / "widest.png")
        Image.new("RGB", (LARGEST_SIDE + 1, 1)).save(self.folder / "wider.png")
        self.assert_accepted(scene_with("widest.png"))
        self.assert_refused(scene_with("wider.png"), "limit of 16,384")

    def test_an_exr_file_has_the_same_limit(self):
        self.write(exr.encode(numpy.zeros((1, LARGEST_SIDE + 1, 3))), "wider.exr")
        self.assert_refused(scene_with("wider.exr"), "limit of 16,384")

    def test_a_skys_faces_must_be_squares_of_one_size(self):
        self.write_image(NOISE, "large.png")
        self.write_image(NOISE[:8, :8], "small.png")
        self.assert_refused({"environment": {"sky": ["large.png"] * 5 + ["small.png"]}},
                            "squares of one size; this is 8 by 8")
