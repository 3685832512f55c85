"""Real GPUs have descriptor indexing, which takes vkd3d down another path."""
from support.harness import FRONT, Case, srgb
from support.vulkan import use_descriptor_indexing


class DescriptorIndexing(Case):
    def test_a_batch_drawn_after_its_culling_is_lit_like_any_other(self):
        use_descriptor_indexing(self)
        lamps = {"type": "point", "position": [0, 0, -3], "intensity": 0.2, "range": 1000,
                 "grid": {"count": [20, 1, 1], "spacing": 1e-4}}
        matte = {"diffuse": 0.5, "specular": 0}
        scene = {"camera": FRONT, "environment": {"ambient": 0}, "lights": [lamps], "entities": [
            {"mesh": "quad", "scale": 4, "material": matte},
            {"mesh": "cube", "position": [0, 0, -0.5], "material": matte,
             "grid": {"count": [33, 33, 1]}}]}
        self.near(self.render(scene)[32, 32], srgb(0.5 * 20 * 0.2 / 2 ** 2))
