"""Runs the docs' script on each level and reports what Blender made of it. Usage: observe.py TASK RESULT"""

import json
import sys
import traceback
from pathlib import Path

import bpy
from mathutils import Vector

DOCUMENTED_PATH = '"out/crypt.meta.json"'


def in_gltf_frame(point):
    return [point.x, point.z, -point.y]


def image_behind(socket):
    """The first image upstream of a shader's input."""
    for link in socket.links:
        node = link.from_node
        if node.type == "TEX_IMAGE":
            return {"name": node.image.name, "width": node.image.size[0]}
        for image in filter(None, map(image_behind, node.inputs)):
            return image
    return None


def describe_material(material):
    inputs = next(node for node in material.node_tree.nodes if node.type == "BSDF_PRINCIPLED").inputs
    return {
        "name": material.name,
        "opaque": not inputs["Alpha"].is_linked and inputs["Alpha"].default_value == 1,
        "texture": image_behind(inputs["Base Color"]),
        "normal": image_behind(inputs["Normal"]),
        "roughness": image_behind(inputs["Roughness"]),
        "metal": image_behind(inputs["Metallic"]),
        "glows": inputs["Emission Strength"].default_value * max(inputs["Emission Color"].default_value[:3]) > 0,
    }


def plain(value):
    """A custom property as JSON has it."""
    if hasattr(value, "items"):
        return {key: plain(inner) for key, inner in value.items()}
    return value if isinstance(value, str | int | float) else [plain(inner) for inner in value]


def describe(thing):
    node = {
        "name": thing.name,
        "parent": thing.parent and thing.parent.name,
        "position": in_gltf_frame(thing.matrix_world.translation),
        "light": thing.type == "LIGHT",
        "collections": [own.name for own in thing.users_collection],
        "extras": {key: plain(value) for key, value in thing.items()},
    }
    if thing.type == "MESH" and thing.data.polygons:
        axes = list(
            zip(*(in_gltf_frame(thing.matrix_world @ vertex.co) for vertex in thing.data.vertices), strict=True)
        )
        node["mesh"] = {
            "triangles": len(thing.data.loop_triangles),
            "min": list(map(min, axes)),
            "max": list(map(max, axes)),
            "material": thing.active_material and describe_material(thing.active_material),
        }
    return node


def observe(script, sidecar):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    exec(script.replace(DOCUMENTED_PATH, repr(sidecar)), {"__name__": "__main__"})  # noqa: S102 (our own docs)
    graph = bpy.context.evaluated_depsgraph_get()
    player = bpy.data.objects["Player"].matrix_world.translation
    up = Vector((0, 0, 1))
    hit, ground, normal, *_ = bpy.context.scene.ray_cast(graph, player + up, -up)
    return {
        "nodes": [describe(thing) for thing in bpy.context.scene.objects],
        "player": in_gltf_frame(player),
        "parents": {child.name: own.name for own in bpy.data.collections for child in own.children},
        "ground": in_gltf_frame(ground) if hit and normal.z > 0.99 else None,
    }


def main(task_path, result_path):
    task = json.loads(Path(task_path).read_bytes())
    seen = []
    for sidecar in task["sidecars"]:
        try:
            seen.append(observe(task["script"], sidecar))
        except (RuntimeError, KeyError):
            seen.append({"error": traceback.format_exc()})
    Path(result_path).write_text(json.dumps(seen))


if __name__ == "__main__":
    main(*sys.argv[1:])
