"""The Windows build's helper for Draco, WebP and EXR, under Wine."""
from support import exr, gltf, model_files
from support.scenes import wall
from support.wine import WineCase


class Decoders(WineCase):
    def test_it_unpacks_a_draco_mesh(self):
        self.write(model_files.text_ply(color=(1, 2, 3)), "m.ply")
        self.run_tool("draco_encoder", "-i", "m.ply", "-o", "m.drc")
        self.write(gltf.with_draco(self.read_bytes("m.drc")).as_glb(), "m.glb")
        self.assert_accepted({"entities": [{"mesh": {"file": "m.glb"}}]})

    def test_it_decodes_webp_and_exr(self):
        self.write_image([1, 2, 3], "t.webp")
        self.write(exr.encode([[[1, 2, 3]]]), "t.exr")
        self.assert_accepted(wall({"diffuse_map": "t.webp", "emissive_map": "t.exr"}, ambient=1))
