"""Renders a level from above with its ceilings hidden, or from inside a room."""

import argparse
import itertools
import json
import math
from pathlib import Path

import bpy
from mathutils import Vector

BACKDROP = (0.012, 0.014, 0.02, 1)
MOONLIGHT = (0.62, 0.74, 1.0)
LAMPLIGHT = (1.0, 0.76, 0.5)
EYE_HEIGHT = 1.6


def arguments():
    parser = argparse.ArgumentParser(prog="tests/engines/render", description=__doc__)
    parser.add_argument("sidecar", type=Path, help="a .meta.json, built for blender or generic")
    parser.add_argument("picture", type=Path, help="a .jpg or .png to write")
    parser.add_argument("--room", type=int, help="look from inside this room, across its middle")
    parser.add_argument("--eye", type=float, nargs=2, metavar=("X", "Z"), help="with --room, stand here, in metres")
    parser.add_argument("--stairs", type=int, help="look up this flight from beside its foot")
    parser.add_argument("--storey", type=int, help="from above, hide the storeys over this one")
    parser.add_argument("--size", type=int, nargs=2, default=(1408, 768), metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--samples", type=int, default=16)
    parser.add_argument("--turn", type=float, default=12, help="degrees round the level")
    parser.add_argument("--tilt", type=float, default=52, help="degrees above the horizon")
    return parser.parse_args()


def in_blender_frame(point):
    return Vector((point["x"], -point["z"], point["y"]))


def add(data, location):
    thing = bpy.data.objects.new(data.name, data)
    thing.location = location
    bpy.context.scene.collection.objects.link(thing)
    return thing


def aim(thing, way):
    thing.rotation_euler = way.to_track_quat("-Z", "Y").to_euler()


def add_light(kind, color, energy, location):
    light = bpy.data.lights.new(kind, kind)
    light.color, light.energy, light.shadow_soft_size = color, energy, 0.4
    return add(light, location)


def add_lamps(sidecar):
    """For a level with no light of its own: one in each room and each stretch of corridor."""
    cell, storey_height = sidecar["map"]["cell_size"], sidecar["map"]["storey_height"]
    for place in sidecar["rooms"] + sidecar["corridors"]:
        for rect in place.get("rects") or [place["rect"]]:
            x, z = (rect["x"] + rect["width"] / 2) * cell, (rect["z"] + rect["depth"] / 2) * cell
            watts = 5 * rect["width"] * rect["depth"] * cell**2
            add_light("POINT", LAMPLIGHT, watts, (x, -z, place["storey"] * storey_height + 1.9))


def look_from_above(camera, turn, tilt, moonlight):
    for thing in bpy.data.objects:
        thing.hide_render = thing.name.endswith("_ceiling")
    turn, tilt = math.radians(turn), math.radians(tilt)
    aim(camera, Vector((-math.sin(turn) * math.cos(tilt), math.cos(turn) * math.cos(tilt), -math.sin(tilt))))
    camera.data.lens = 60
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [thing for thing in bpy.data.objects if thing.type == "MESH"]
    corners = [value for mesh in meshes for corner in mesh.bound_box for value in mesh.matrix_world @ Vector(corner)]
    camera.location = camera.camera_fit_coords(graph, corners)[0]
    # A margin.
    camera.data.lens = 56
    aim(add_light("SUN", MOONLIGHT, moonlight, (0, 0, 0)), Vector((0.45, 0.3, -1)))


def caster():
    """A function that gives the distance to what a ray hits first, and that thing."""
    scene, graph = bpy.context.scene, bpy.context.evaluated_depsgraph_get()

    def cast(origin, way):
        is_hit, point, _, _, thing, _ = scene.ray_cast(graph, origin, way)
        return ((point - origin).length, thing) if is_hit else (0, None)

    return cast


def heading(degrees, rise=0):
    return Vector((math.cos(math.radians(degrees)), math.sin(math.radians(degrees)), rise)).normalized()


def standpoints(cast, room, cell):
    """Eyes over a room's own bare floor, so in no pillar and no prop, and at arm's length from everything."""
    rect, height = room["rect"], room["center"]["y"] + EYE_HEIGHT
    for column, row in itertools.product(range(1, 12), repeat=2):
        x, z = rect["x"] + rect["width"] * column / 12, rect["z"] + rect["depth"] * row / 12
        eye = Vector((x * cell, -z * cell, height))
        below = cast(eye, Vector((0, 0, -1)))[1]
        is_on_floor = below and below.name == f"{room['node']}_floor"
        if is_on_floor and not any(0 < cast(eye, heading(turn))[0] < 0.4 for turn in range(0, 360, 30)):
            yield eye


def look_from_inside(camera, sidecar, room, spot):
    """From `spot`, or from where a player faces the most of the room's things, with the least in the way."""
    cast, room = caster(), sidecar["rooms"][room]

    def worth(view):
        eye, turn = view
        rays = itertools.product(range(-36, 37, 4), (-0.3, -0.2, -0.1, 0.05, 0.2))
        hits = [cast(eye, heading(turn + aside, rise)) for aside, rise in rays]
        openness = sum(min(distance, 4) for distance, _ in hits) ** 6
        # A model's front is -Y in Blender.
        fronts = {thing.data.name for _, thing in hits if thing and (thing.matrix_world.inverted() @ eye).y < 0}
        return openness * len(fronts)

    center = in_blender_frame(room["center"])
    eyes = standpoints(cast, room, sidecar["map"]["cell_size"])
    if spot:
        eyes = [Vector((spot[0], -spot[1], center.z + EYE_HEIGHT))]
    views = [(eye, math.degrees(math.atan2(center.y - eye.y, center.x - eye.x))) for eye in eyes]
    eye, turn = max(views, key=worth, default=(center + Vector((0, 0, EYE_HEIGHT)), 45))
    camera.data.lens = 20
    camera.location = eye
    aim(camera, heading(turn))


def look_up_flight(camera, flight):
    bottom, top = in_blender_frame(flight["bottom"]), in_blender_frame(flight["top"])
    way = (top - bottom).xy.to_3d().normalized()
    camera.data.lens = 14
    camera.location = bottom + 1.6 * way.cross(Vector((0, 0, 1))) + Vector((0, 0, EYE_HEIGHT))
    aim(camera, (bottom + top) / 2 - camera.location)


def hide_above(sidecar, storey):
    for group in list(bpy.data.objects["level"].children):
        if group.location.z > (storey + 0.5) * sidecar["map"]["storey_height"]:
            bpy.data.batch_remove([group, *group.children_recursive])


def set_sky(scene):
    """The camera sees a dark backdrop, and the level is lit by a brighter sky."""
    scene.world = bpy.data.worlds.new("sky")
    tree = scene.world.node_tree
    mix = tree.nodes.new("ShaderNodeMixRGB")
    mix.inputs["Color1"].default_value = (*(0.3 * channel for channel in MOONLIGHT), 1)
    mix.inputs["Color2"].default_value = BACKDROP
    tree.links.new(tree.nodes.new("ShaderNodeLightPath").outputs["Is Camera Ray"], mix.inputs[0])
    tree.links.new(mix.outputs[0], tree.nodes["Background"].inputs["Color"])


def main():
    chosen = arguments()
    sidecar = json.loads(chosen.sidecar.read_bytes())
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.ops.import_scene.gltf(filepath=str(chosen.sidecar.parent / sidecar["model"]), loglevel=30)
    scene = bpy.context.scene
    scene.render.resolution_x, scene.render.resolution_y = chosen.size
    set_sky(scene)
    if not sidecar["metrics"]["lights"]:
        add_lamps(sidecar)
    scene.camera = add(bpy.data.cameras.new("camera"), (0, 0, 0))
    scene.camera.data.clip_end = 100_000
    if chosen.storey is not None:
        hide_above(sidecar, chosen.storey)
    if chosen.room is not None:
        look_from_inside(scene.camera, sidecar, chosen.room, chosen.eye)
    elif chosen.stairs is not None:
        look_up_flight(scene.camera, sidecar["stairs"][chosen.stairs])
    else:
        look_from_above(scene.camera, chosen.turn, chosen.tilt, 0.9 if sidecar["metrics"]["lights"] else 2.2)

    # Flames are too small to light anything, and sampling them adds noise.
    for material in bpy.data.materials:
        material.cycles.emission_sampling = "NONE"
    scene.render.engine = "CYCLES"
    scene.cycles.samples, scene.cycles.max_bounces, scene.cycles.filter_width = chosen.samples, 3, 1.2
    scene.view_settings.view_transform = "Khronos PBR Neutral"
    scene.render.image_settings.file_format = "PNG" if chosen.picture.suffix == ".png" else "JPEG"
    scene.render.image_settings.quality = 82
    # Blender would write the date and the time taken into the file.
    for setting in dir(scene.render):
        if setting.startswith("use_stamp"):
            setattr(scene.render, setting, False)
    scene.render.filepath = str(chosen.picture.resolve())
    bpy.ops.render.render(write_still=True)


if __name__ == "__main__":
    main()
