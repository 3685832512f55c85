"""Whatever has happened to the cache of compiled shaders, the picture is right."""
from concurrent.futures import ThreadPoolExecutor

from support.colors import srgb
from support.drawing import CENTER, DrawingCase
from support.scenes import surface_shader, unlit, wall

GREY = 0.5
SCENE = wall(unlit(shader="m.hlsl"))


class ShaderCache(DrawingCase):
    def setUp(self):
        super().setUp()
        self.write(surface_shader(f"s.diffuse = {GREY};"), "m.hlsl")
        self.cache = self.use_empty_shader_cache()

    def test_an_entry_that_is_cut_short_is_only_a_miss(self):
        self.draw(SCENE)
        entries = list(self.cache.glob("*.dxbc"))
        self.assertTrue(entries)
        for entry in entries:
            entry.write_bytes(entry.read_bytes()[:-40])
        self.assert_color(self.render(SCENE)[CENTER], srgb(GREY))

    def test_a_folder_that_cannot_be_made_is_only_a_miss(self):
        self.env["XDG_CACHE_HOME"] = str(self.folder / "m.hlsl")
        self.assert_color(self.render(SCENE)[CENTER], srgb(GREY))

    def test_eight_renders_share_one_empty_cache(self):
        self.write(SCENE)
        outputs = [f"{number}.png" for number in range(8)]

        def render_to(output):
            return self.call("render", "s.json", "--size", "8x8", "-o", output).stderr

        with ThreadPoolExecutor(len(outputs)) as pool:
            self.assertEqual(set(pool.map(render_to, outputs)), {""})
        for output in outputs:
            self.assert_color(self.picture(output), srgb(GREY))
        self.assertEqual({entry.suffix for entry in self.cache.iterdir()}, {".dxbc"})
