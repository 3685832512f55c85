"""Drawing breaks none of Vulkan's rules, and does not leak."""
from support.drawing import DrawingCase
from support.folders import ROOT
from support.vulkan import ValidationLayer

BRANCHING_SHADERS = """cbuffer Params { float2 k = 1; };
Texture2D t;
void surface(SurfaceInput i, inout Surface s)
{
    [branch] if (k.x > k.y) { s.diffuse = t.SampleLevel(linear_clamp, i.uv, 0).rgb; }
}
void post(PostInput i, inout float3 color)
{
    [loop] for (int n = 0; n < k.x; n++) { color *= k.y; }
}
"""
MIB = 1 << 20


class Resources(DrawingCase):
    def test_a_hundred_more_frames_take_no_more_memory(self):
        self.write(BRANCHING_SHADERS, "m.hlsl")
        scene = {"render": {"post_shader": "m.hlsl", "bloom": 1},
                 "entities": [{"mesh": "cube", "grid": {"count": [26, 26, 26]}},
                              {"mesh": "cube", "material": {"shader": "m.hlsl"}}]}
        self.bench(scene)  # Fills the caches.
        few = self.bench(scene, frames=5)["host_bytes"]
        many = self.bench(scene, frames=105)["host_bytes"]
        self.assertLess(many - few, 8 * MIB)

    def test_the_validation_layer_is_silent_on_the_richest_samples(self):
        layer = ValidationLayer(self.folder)
        for name in ("showcase", "night", "materials"):
            with self.subTest(name):
                done = self.call("probe", ROOT / f"scenes/{name}.json", 32, 40, "--size", "64x64",
                                 **layer.env)
                self.assertEqual(done.stderr, "")
                self.assertRegex(done.stdout, r"(?m)^pixel ")
                self.assertEqual(layer.take_complaints(), [])
