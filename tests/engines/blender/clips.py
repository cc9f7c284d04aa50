"""Plays clips with the docs' script, and reports the objects before and after. Usage: clips.py TASK RESULT"""

import json
import sys
from pathlib import Path

import bpy
from observe import describe


def nodes_at(frame):
    bpy.context.scene.frame_set(frame)
    return [describe(thing) for thing in bpy.context.scene.objects]


def observe(play_clip, level):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=level["model"])
    frame = round(level["time"] * bpy.context.scene.render.fps)
    before, missing = nodes_at(frame), []
    for job in level["clips"]:
        name = f"{job['owner']}__{job['clip']}_clip"
        if name in bpy.data.actions:
            play_clip(bpy.data.objects[job["owner"]], job["clip"])
        else:
            missing.append(name)
    return {"before": before, "after": nodes_at(frame), "missing": missing}


def main(task_path, result_path):
    task, script = json.loads(Path(task_path).read_bytes()), {}
    exec(task["script"], script)  # noqa: S102 (our own docs)
    Path(result_path).write_text(json.dumps([observe(script["play_clip"], level) for level in task["levels"]]))


if __name__ == "__main__":
    main(*sys.argv[1:])
