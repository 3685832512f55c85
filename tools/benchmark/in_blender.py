"""Blender runs this to draw an OBJ with Cycles. Its one argument is the job, as JSON.

Nothing is clamped, filtered or stopped early, so the picture converges to the true one.
"""
import json
import math
import sys
from typing import Any

import bpy  # type: ignore[import]


def make_matte(material: Any) -> None:
    """The importer makes a glossy material of an MTL's Kd and Ke. Diorama's is Lambert's."""
    nodes, links = material.node_tree.nodes, material.node_tree.links
    given = nodes["Principled BSDF"].inputs
    diffuse = nodes.new("ShaderNodeBsdfDiffuse")
    diffuse.inputs["Color"].default_value = given["Base Color"].default_value
    glow = nodes.new("ShaderNodeEmission")
    glow.inputs["Color"].default_value = given["Emission"].default_value
    glow.inputs["Strength"].default_value = given["Emission Strength"].default_value
    both = nodes.new("ShaderNodeAddShader")
    links.new(diffuse.outputs[0], both.inputs[0])
    links.new(glow.outputs[0], both.inputs[1])
    links.new(both.outputs[0], nodes["Material Output"].inputs["Surface"])


def remove_doubled_faces() -> None:
    """The original box has some faces twice, and in Cycles each would shade its twin."""
    bpy.context.view_layer.objects.active = bpy.context.selected_objects[0]
    bpy.ops.object.mode_set(mode="EDIT")
    bpy.ops.mesh.select_all(action="SELECT")
    bpy.ops.mesh.remove_doubles()
    bpy.ops.object.mode_set(mode="OBJECT")


def add_camera(scene: Any, job: Any) -> None:
    """The importer turns the OBJ's Y upwards, as Z, and its Z towards the camera, as -Y."""
    location = (0, -job["distance"], job["height"])
    bpy.ops.object.camera_add(location=location, rotation=(math.pi / 2, 0, 0))
    scene.camera = bpy.context.object
    scene.camera.data.angle = math.radians(job["fov"])


def set_up_cycles(scene: Any, job: Any) -> None:
    scene.render.engine = "CYCLES"
    cycles = scene.cycles
    cycles.samples = job["samples"]
    cycles.seed = job["samples"]  # So that no picture shares its noise with the converged one.
    cycles.max_bounces = job["bounces"]
    cycles.diffuse_bounces = job["bounces"]
    cycles.use_adaptive_sampling = False
    cycles.use_denoising = False
    cycles.sample_clamp_indirect = 0
    cycles.light_sampling_threshold = 0
    cycles.pixel_filter_type = "BOX"


def main() -> None:
    job = json.loads(sys.argv[-1])
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.wm.obj_import(filepath=job["model"])
    remove_doubled_faces()
    for material in bpy.data.materials:
        make_matte(material)

    scene = bpy.context.scene
    add_camera(scene, job)
    set_up_cycles(scene, job)
    scene.view_settings.view_transform = "Standard"
    scene.render.dither_intensity = 0
    scene.render.resolution_x = job["side"]
    scene.render.resolution_y = job["side"]
    scene.render.filepath = job["output"]
    bpy.ops.render.render(write_still=True)


main()
