"""What the glTF reader says of a file, whole or damaged, with no GPU."""
import json
import struct

from support import gltf, gltf_samples
from support.case import BAD_INPUT, Case
from support.gltf_samples import CORNERS


def changed(model, path, value):
    """`path` is as a message gives it. A value of None takes the member out."""
    *steps, last = (int(step) if step.isdigit() else step
                    for step in path.replace("]", "").replace("[", ".").split("."))
    holder = model.document
    for step in steps:
        holder = holder[step]
    if value is None:
        del holder[last]
    else:
        holder[last] = value
    return model


def triangle_with(path, value):
    return changed(gltf.triangle(CORNERS), path, value)


class FileCase(Case):
    def messages(self, content, status=0, name="m.gltf"):
        self.write(content.as_text() if isinstance(content, gltf.Gltf) else content, name)
        return self.call("check", name, status=status).stderr

    def error(self, content, name="m.gltf"):
        return self.messages(content, BAD_INPUT, name)


class Damage(FileCase):
    def test_the_error_names_the_path_and_the_fault(self):
        rows = (("nodes[0].mesh", 7, "there is no meshes[7]; the file has 1"),
                ("nodes[0].mesh", -1, "expected a whole number"),
                ("nodes[0].children", {}, "expected a list"),
                ("scenes[0].nodes[0]", 1.5, "expected a whole number"),
                ("meshes[0].primitives[0].mode", 9, "expected a mode from 0 to 6"),
                ("meshes[0].primitives[0].attributes.POSITION", 1, "whose type is VEC3"),
                ("accessors[0].componentType", 5124, "5124 is not a type of component"),
                ("accessors[0].type", "VEC9", "expected one of SCALAR"),
                ("bufferViews[0].byteStride", 4, "less than the 12 bytes of an element"),
                ("asset.version", "3.0", 'expected "2.0" or "1.0"'))
        for path, value, fault in rows:
            with self.subTest(path, value=value):
                message = self.error(triangle_with(path, value))
                self.assertIn(f"{path} (line 1): ", message)
                self.assertIn(fault, message)

    def test_a_count_or_an_offset_is_checked_against_its_bytes(self):
        for path, value, fault in (
                ("accessors[0].count", 4_000_000_000, "do not fit in the 36 bytes"),
                ("accessors[0].byteOffset", 4, "3 elements from byte 4 do not fit"),
                ("bufferViews[0].byteLength", 4_000_000_000, "past the 44 of buffers[0]"),
                ("bufferViews[0].byteOffset", 4_294_967_290, "past the 44 of buffers[0]"),
                ("accessors[0].count", 2, "index 2 names vertex 2 of only 2"),
                ("accessors[0].count", None, '"count" is missing')):
            with self.subTest(path, value=value):
                self.assertIn(fault, self.error(triangle_with(path, value)))

    def test_a_count_with_no_bytes_behind_it_meets_the_limit_of_memory(self):
        model = triangle_with("accessors[0].bufferView", None)
        changed(model, "accessors[0].count", 140_000_000)
        changed(model, "meshes[0].primitives[0].indices", None)
        self.assertIn("past its limit of 768 MiB", self.error(model))

    def test_nodes_that_double_at_each_level_meet_it_too(self):
        model = gltf.triangle(CORNERS)
        for level in range(40):
            model.add("nodes", {"children": [level, level]})
        self.assertIn("past its limit", self.error(changed(model, "scenes[0].nodes", [40])))

    def test_each_feature_has_its_own_checks(self):
        rows = ((gltf_samples.sparse, "accessors[0].sparse.count", 9, "do not fit"),
                (gltf_samples.skinned, "skins[0].joints", [2], "names joint 1 of only 1"),
                (gltf_samples.skinned, "nodes[1].children", [2], "among its own descendants"),
                (gltf_samples.instanced, "accessors[3].count", 1, "1 elements, and 2 are needed"),
                (gltf_samples.morphed, "accessors[2].count", 2, "2 elements, and 3 are needed"),
                (gltf_samples.lit, "nodes[1].extensions.KHR_lights_punctual.light", 3,
                 "there is no lights[3]"))
        for make, path, value, fault in rows:
            with self.subTest(path):
                self.assertIn(fault, self.error(changed(make(), path, value)))

    def test_the_line_is_that_of_the_value(self):
        text = json.dumps(json.loads(triangle_with("nodes[0].mesh", 7).as_text()), indent=1)
        line = text[:text.index('"mesh": 7')].count("\n") + 1
        self.assertIn(f"nodes[0].mesh (line {line})", self.error(text))

    def test_a_glb_has_a_path_and_no_line(self):
        message = self.error(triangle_with("nodes[0].mesh", 7).as_glb(), "m.glb")
        self.assertIn("nodes[0].mesh: there is no", message)

    def test_broken_json_has_its_line_and_column(self):
        self.assertIn("line 2, column 10", self.error('{\n"asset": ]}'))

    def test_a_glb_whose_chunk_passes_its_end_is_truncated(self):
        glb = bytearray(gltf.triangle(CORNERS).as_glb())
        struct.pack_into("<I", glb, 12, 0xfffffff0)
        self.assertIn("truncated", self.error(bytes(glb), "m.glb"))

    def test_damaged_draco_data_is_an_error_at_its_path(self):
        self.assertIn("KHR_draco_mesh_compression (line 1): its compressed data is damaged",
                      self.error(gltf.with_draco(b"DRACO and then nothing of use")))

    def test_damaged_meshopt_data_is_an_error_at_its_path(self):
        packing = {"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 3,
                   "mode": "ATTRIBUTES"}
        model = triangle_with("bufferViews[0].extensions", {"EXT_meshopt_compression": packing})
        self.assertIn("EXT_meshopt_compression (line 1): its compressed data", self.error(model))

    def test_a_wrong_value_that_only_changes_the_look_is_a_warning(self):
        self.assertIn("materials[0].emissiveFactor (line 1): expected 3 numbers",
                      self.messages(triangle_with("materials[0].emissiveFactor", "red")))

    def test_a_damaged_clip_costs_only_the_animation(self):
        model = changed(gltf_samples.animated(), "animations[0].samplers[0].output", 0)
        self.assertIn("the animation is left out", self.messages(model))


class AsPeopleSaveThem(FileCase):
    def test_each_feature_loads_with_no_warning(self):
        self.write_image([128, 128, 255])
        for make in set(gltf_samples.EVERY_FEATURE) - {gltf_samples.animated}:
            with self.subTest(make.__name__):
                self.assertEqual(self.messages(make()), "")

    def test_a_byte_order_mark_and_windows_line_ends_change_nothing(self):
        text = json.dumps(json.loads(gltf.triangle(CORNERS).as_text()), indent=1)
        self.assertEqual(self.messages("\ufeff" + text.replace("\n", "\r\n")), "")

    def test_either_kind_may_have_the_others_extension(self):
        model = gltf.triangle(CORNERS)
        self.assertEqual(self.messages(model.as_glb(), name="m.gltf"), "")
        self.assertEqual(self.messages(model.as_text(), name="m.glb"), "")

    def test_an_empty_default_scene_is_said_to_be_one_of_several(self):
        self.assertIn("default one of its 2 scenes",
                      self.error(triangle_with("scenes", [{}, {"nodes": [0]}])))

    def test_a_git_lfs_pointer_is_called_one(self):
        self.assertIn("git lfs pull", self.error("version https://example.com/spec/v1\n", "m.glb"))

    def test_a_chain_of_20000_nodes_loads(self):
        model = gltf.triangle(CORNERS)
        for index in range(20000):
            model.add("nodes", {"children": [index]})
        self.assertEqual(self.messages(changed(model, "scenes[0].nodes", [20000])), "")


class NeverInSilence(FileCase):
    def test_an_unknown_extension_is_a_warning_that_names_it(self):
        for path, value in (("extensionsUsed", ["VENDOR_fur"]),
                            ("nodes[0].extensions", {"VENDOR_fur": {}})):
            with self.subTest(path):
                self.assertIn("the extension VENDOR_fur is not shown",
                              self.messages(triangle_with(path, value)))

    def test_one_that_is_required_is_an_error(self):
        self.assertIn("requires the extension VENDOR_fur",
                      self.error(triangle_with("extensionsRequired", ["VENDOR_fur"])))

    def test_a_ktx2_texture_is_a_warning(self):
        model = gltf.square(gltf.textured())
        model.add("images", {"uri": "t.ktx2"})
        model.add("textures", {"extensions": {"KHR_texture_basisu": {"source": 0}}})
        self.assertIn("textures[0] (line 1): this KTX2 texture", self.messages(model))

    def test_an_animation_is_shown_and_so_is_no_warning(self):
        self.assertEqual(self.messages(gltf_samples.animated()), "")

    def test_a_third_set_of_coordinates_is_a_warning(self):
        self.write_image([0, 0, 0])
        model = gltf.square({name: {"index": 0, "texCoord": number} for number, name in
                             enumerate(("emissiveTexture", "normalTexture", "occlusionTexture"))})
        model.add_texture("t.png")
        self.assertIn("TEXCOORD_2 is a third", self.messages(model))

    def test_so_are_rare_maps_that_wrap_in_different_ways(self):
        self.write_image([0, 0, 0])
        model = gltf.square({"extensions": {"KHR_materials_clearcoat": {
            "clearcoatTexture": {"index": 0}, "clearcoatRoughnessTexture": {"index": 1}}}})
        model.add_texture("t.png")
        model.add_texture("t.png", wrapS=gltf.CLAMP)
        self.assertIn("wrap or filter in different ways", self.messages(model))

    def test_a_files_text_cannot_steer_the_terminal(self):
        message = self.messages(triangle_with("extensionsUsed", ["\x1b[2Jfur"]))
        self.assertIn("fur", message)
        self.assertNotIn("\x1b", message)


class Names(Case):
    """Scenes use them, so they are those that version 1.0 gave."""

    def names(self, model):
        self.write(model.as_text(), "m.gltf")
        return self.call_json("dump", "m.gltf")["models"][0]

    def test_a_node_with_no_name_has_its_index_and_several_have_a_root(self):
        model = gltf.triangle(CORNERS)
        model.add_node(mesh=0)
        self.assertEqual(self.names(model)["parts"], ["ROOT", "part", "nodes[1]"])

    def test_materials_with_no_name_are_numbered_by_first_use_with_children_first(self):
        model = gltf.triangle(CORNERS)
        unnamed = model.add("materials", {})
        mesh = model.add("meshes", {"primitives": [{**model.primitive, "material": unnamed}]})
        model.node["children"] = [model.add("nodes", {"mesh": mesh})]
        self.assertEqual(self.names(model)["materials"], ["material 0", "paint", "material 2"])

    def test_a_camera_has_its_nodes_name(self):
        model = gltf.triangle(CORNERS)
        model.add("cameras", {"name": "lens", "type": "perspective", "perspective": {"yfov": 1}})
        model.add_node(camera=0)
        self.assertEqual(self.names(model)["cameras"], ["nodes[1]"])
