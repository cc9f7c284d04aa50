"""Draws levels with no light but their own. Usage: picture.py TASK, a list of shots"""

import json
import math
import sys
from pathlib import Path

import bpy
from mathutils import Vector
from render import add, aim


def draw(shot):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=shot["model"], loglevel=30)
    eye, target = (Vector((x, -z, y)) for x, y, z in (shot["eye"], shot["target"]))
    scene = bpy.context.scene
    scene.camera = add(bpy.data.cameras.new("camera"), eye)
    scene.camera.data.sensor_fit = "VERTICAL"
    scene.camera.data.angle_y = math.radians(shot["fov"])
    aim(scene.camera, target - eye)
    scene.render.resolution_x, scene.render.resolution_y = shot["width"], shot["height"]
    # Direct light and no tone mapping, as in the other two.
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.use_denoising = 12, 0, False
    scene.view_settings.view_transform = "Standard"
    scene.render.filepath = shot["picture"]
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    for shot in json.loads(Path(sys.argv[1]).read_bytes()):
        draw(shot)
