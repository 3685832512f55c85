"""Models, textures and the user's shaders."""
from concurrent.futures import ThreadPoolExecutor

import numpy
from PIL import Image

from support.harness import FRONT, Case, srgb

SQUARE = "v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 1\nusemtl paint\nf -4/1 -3/1 -2/2 -1/2\n"
MODEL = {"camera": FRONT, "lights": [], "environment": {"ambient": 1, "background": 0},
         "entities": [{"mesh": {"file": "old wall.obj"}}]}


def quad(**material):
    return {"camera": FRONT, "entities": [{"mesh": "quad", "scale": 4, "material": {"shading": "unlit", **material}}]}


class Assets(Case):
    def test_textures_of_any_width_and_kind(self):
        texels = numpy.random.default_rng(1).integers(0, 256, (65, 65, 3), dtype=numpy.uint8)
        grey = Image.fromarray(texels).convert("L")
        for image in (Image.fromarray(texels), Image.fromarray(texels).convert("P"), grey.convert("LA")):
            image.save(self.folder / "t.png")
            self.near(self.render(quad(diffuse_map="t.png", filter="point")), numpy.asarray(image.convert("RGB")))
        Image.fromarray(numpy.asarray(grey).astype(numpy.uint16) * 257).save(self.folder / "t.png")
        self.assertEqual((self.folder / "t.png").read_bytes()[24], 16)
        self.near(self.render(quad(diffuse_map="t.png", filter="point")), numpy.asarray(grey.convert("RGB")))
        Image.fromarray(texels[:1, :3]).save(self.folder / "t.png")
        self.near(self.render(quad(diffuse_map="t.png", filter="point"))[9, [9, 32, 55]], texels[0, :3])

    def test_mipmaps_average_in_linear_light(self):
        for width in (256, 255):  # Even and odd sides are halved by different code.
            stripes = numpy.zeros((256, width, 3), dtype=numpy.uint8)
            stripes[::2] = (255, 128, 0)
            Image.fromarray(stripes).save(self.folder / "t.png")
            half = numpy.array([1, ((128 / 255 + 0.055) / 1.055) ** 2.4, 0]) / 2
            self.near(self.render(quad(diffuse_map="t.png", filter="linear"), size="16x16"), srgb(half))

    def test_bad_files_are_errors_at_the_line(self):
        for name in ("t.png", "t.bmp", "t.tga", "t.jpg"):
            Image.effect_noise((64, 64), 50).convert("RGB").save(self.folder / name)
            self.write((self.folder / name).read_bytes()[:1000], name)
            self.refuses(quad(diffuse_map=name), "s.json:17:", "truncated")
        self.refuses(quad(diffuse_map="none.png"), "there is no file none.png")
        self.write("v 0 0 0\nf 1 2 9\n", "old wall.obj")
        self.refuses(MODEL, "cannot load old wall.obj")

    def test_obj_files_as_exporters_write_them(self):
        Image.new("RGB", (2, 2), (0, 200, 0)).save(self.folder / "Green Paint.png")
        self.write(("\ufeffmtllib old wall.mtl\n" + SQUARE).replace("\n", "\r\n"), "old wall.obj")
        self.write("\ufeffnewmtl paint\r\nKd 1 1 1\r\nNs 0\r\nmap_Kd -s 2 2 1 -clamp on .\\Green Paint.png\r\n",
                   "old wall.mtl")
        self.near(self.render(MODEL)[32, 32], [0, 200, 0])
        self.near(self.render(MODEL, "--set", "entities.0.materials.paint.diffuse=0.5")[32, 32],
                  srgb(numpy.array([0, ((200 / 255 + 0.055) / 1.055) ** 2.4 / 2, 0])))
        for line, warning in (("Tr 1", "fully transparent"), ("map_Kd green paint.png", "green paint.png")):
            self.write("newmtl paint\n" + line + "\n", "old wall.mtl")
            self.assertIn(warning, self.call("check", "old wall.obj").stderr)

    def test_a_concave_face_keeps_its_notch(self):
        self.write("v 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nf 1 2 3 4 5 6\n", "old wall.obj")
        self.assertEqual((self.render(MODEL, size="64x64")[..., 0] > 99).sum(), 3 * 16 * 16)

    def test_shader_params_and_true_error_lines(self):
        Image.new("RGB", (1, 1), (255, 0, 255)).save(self.folder / "t.png")
        source = ('\ufeff#include "surface.hlsli"\ncbuffer Params { float gain = 0.5; float3 glow; };\nTexture2D map;\n'
                  "void surface(SurfaceInput i, inout Surface s) {\n  float a = smoothstep(0, 1, acos(i.uv.x));\n"
                  "  s.diffuse = glow * gain * map.Sample(linear_repeat, i.uv).rgb;\n}\n"
                  "void post(PostInput i, inout float3 color) { color = color.bgr; }\n")
        self.write(source, "m.hlsl")
        scene = quad(shader="m.hlsl", params={"glow": [1, 1, 0], "map": "t.png"})
        self.near(self.render(scene)[32, 32], [srgb(0.5), 0, 0])
        self.near(self.render(scene, "--set", "render.post_shader=m.hlsl")[32, 32], [0, 0, srgb(0.5)])
        self.refuses(quad(shader="m.hlsl", params={"gian": 1}), '"gain"?')
        self.write(source.replace("glow * gain", "glow * oops"), "m.hlsl")
        self.refuses(scene, "m.hlsl:6:22: error")

    def test_a_learners_mistakes_are_found_in_their_own_file(self):
        good = "cbuffer Params { float glow; };\nvoid surface(SurfaceInput i, inout Surface s)\n{\n  float k = 1; // One.\n\n" \
               "  s.diffuse = glow * k;\n}\n"
        scene = quad(shader="m.hlsl", params={"glow": 0.5})
        for old, new, message in (("1;", "1", "m.hlsl:4:14: error: a ; seems"), ("k;\n}", "k;", "m.hlsl:6:24: error: the file"),
                                  ("inout", "", "m.hlsl:2:1: error: expected the function void surface(SurfaceInput i, inout"),
                                  ("inout", "out", "m.hlsl:2:1"), ("void surface", "void shade", "m.hlsl: error: expected the"),
                                  ("SurfaceInput i, inout Surface s", "inout Surface s, SurfaceInput i", "m.hlsl:2:1")):
            self.write(good.replace(old, new), "m.hlsl")
            self.refuses(scene, message)
        self.write(good.replace("glow * k", "k"), "m.hlsl")
        self.assertIn("warning", self.call("check", "s.json").stderr)

    def test_a_shaders_names_do_not_clash_with_the_built_in_ones(self):
        Image.new("RGB", (1, 1), "white").save(self.folder / "t.png")
        self.write("#define largest 2\nstatic const float PI = 3;\nstruct Light { float x; };\nTexture2D diffuse_map;\n"
                   "cbuffer Params { float view_time; };\nfloat3 unit(float3 v) { return v / largest; }\n"
                   "float place(uint2 a) { return 0; }\nvoid deform(DeformInput i, inout Vertex v) { v.position /= PI; }\n"
                   "void surface(SurfaceInput i, inout Surface s) {\n"
                   "  s.diffuse = unit(PI * view_time * diffuse_map.Sample(linear_clamp, i.uv).rgb); }", "m.hlsl")
        picture = self.render(quad(shader="m.hlsl", deform_shader="m.hlsl", params={"view_time": 0.2, "diffuse_map": "t.png"}))
        self.near(picture[32, [32, 10]], [[srgb(0.3)] * 3, [0x1b, 0x1f, 0x27]])

    def test_a_damaged_or_unwritable_cache_is_only_a_miss(self):
        self.write('#include "surface.hlsli"\nvoid surface(SurfaceInput i, inout Surface s) { s.diffuse = 0.5; }', "m.hlsl")
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        self.render(quad(shader="m.hlsl"))
        entry = next(self.folder.glob("cache/diorama/shaders/*.dxbc"))
        entry.write_bytes(entry.read_bytes()[:-40])
        self.near(self.render(quad(shader="m.hlsl"))[32, 32], srgb(0.5))
        self.env["XDG_CACHE_HOME"] = str(self.folder / "m.hlsl")
        self.near(self.render(quad(shader="m.hlsl"))[32, 32], srgb(0.5))

    def test_eight_renders_share_one_empty_cache(self):
        self.write('#include "surface.hlsli"\nvoid surface(SurfaceInput i, inout Surface s) { s.diffuse = 0.5; }', "m.hlsl")
        self.write(quad(shader="m.hlsl"))
        self.env["XDG_CACHE_HOME"] = str(self.folder / "cache")
        with ThreadPoolExecutor(8) as pool:
            runs = list(pool.map(lambda i: self.call("render", "s.json", "--size", "8x8", "-o", f"{i}.png"), range(8)))
        for i, run in enumerate(runs):
            self.assertEqual(run.stderr, "")
            self.near(self.picture(f"{i}.png"), srgb(0.5))
        self.assertEqual({entry.suffix for entry in self.folder.glob("cache/diorama/shaders/*")}, {".dxbc"})

    def test_models_and_textures_reload_on_save(self):
        self.start_display()
        Image.new("RGB", (2, 2), "red").save(self.folder / "t.png")
        self.write("mtllib m.mtl\n" + SQUARE, "old wall.obj")
        self.write("newmtl paint\nmap_Kd t.png\n", "m.mtl")
        self.write(MODEL)
        self.open_window()
        self.shows("ff0000")
        Image.new("RGB", (2, 2), "blue").save(self.folder / "t.png")
        self.shows("0000ff")
        self.write("newmtl paint\nKd 0 1 0\n", "m.mtl")
        self.shows("00ff00")

    def test_six_faces_surround_the_camera_in_order(self):
        colors = [(255, 0, 0), (0, 255, 255), (0, 255, 0), (255, 0, 255), (0, 0, 255), (255, 255, 0)]
        for i, color in enumerate(colors):
            Image.new("RGB", (4, 4), color).save(self.folder / f"{i}.png")
        for i, color in enumerate(colors):
            target = [(axis == i // 2) * (-1) ** i for axis in range(3)]
            self.near(self.render({"camera": {"position": [0, 0, 0], "target": target},
                                   "environment": {"sky": [f"{n}.png" for n in range(6)]}})[32, 32], color)
