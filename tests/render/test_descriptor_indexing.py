"""Real GPUs have descriptor indexing, which takes vkd3d down another path."""
from pathlib import Path

from support.colors import srgb
from support.drawing import CENTER, DrawingCase
from support.scenes import MATTE, MATTE_DIFFUSE, unlit, wall
from support.vulkan import runs_with_descriptor_indexing, use_descriptor_indexing


class DescriptorIndexing(DrawingCase):
    def test_a_batch_drawn_after_its_culling_is_lit_like_any_other(self):
        use_descriptor_indexing(self)
        count, intensity = 20, 0.2
        lamps = {"type": "point", "position": [0, 0, -3], "intensity": intensity, "range": 1000,
                 "grid": {"count": [count, 1, 1], "spacing": 1e-4}}
        scene = wall(MATTE, [lamps])
        scene["entities"].append({"mesh": "cube", "position": [0, 0, -0.5], "material": MATTE,
                                  "grid": {"count": [33, 33, 1]}})
        distance = 2  # From the lamps to the middle cube's front.
        self.assert_color(self.render(scene)[CENTER],
                          srgb(MATTE_DIFFUSE * count * intensity / distance ** 2))

    def test_plain_and_layered_materials_may_take_turns(self):
        use_descriptor_indexing(self)
        self.write_image([255, 0, 0])
        scene = wall({**MATTE, "diffuse_map": "t.png"}, ambient=1)
        clear = {"shading": "pbr", "diffuse": 1, "transmission": 1, "specular_weight": 0}
        for z, material in ((-1, clear), (-2, unlit([0, 1, 0], opacity=0.5)), (-3, clear)):
            scene["entities"].append({"mesh": "quad", "scale": 4, "position": [0, 0, z],
                                      "material": material})
        self.assert_color(self.render(scene)[CENTER], srgb([MATTE_DIFFUSE / 2, 0.5, 0]))

    def test_a_software_driver_is_spared_it(self):
        use_descriptor_indexing(self)
        del self.env["DIORAMA_TEST_AS_GPU"]
        lavapipe = next(Path("/usr/share/vulkan/icd.d").glob("lvp_icd*.json"))
        self.env.setdefault("VK_ICD_FILENAMES", str(lavapipe))
        self.assertFalse(runs_with_descriptor_indexing(self))
