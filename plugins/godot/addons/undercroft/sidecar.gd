## Reads a level's .meta.json, from any release.
extends RefCounted

const FORMAT_VERSION := 1
const LISTS: Array[String] = ["rooms", "corridors", "stairs", "doors", "keys", "props"]


class Reading:
	var data := {}
	## Empty if it was read.
	var error := ""


static func read(path: String) -> Reading:
	var reading := Reading.new()
	var json := JSON.new()
	if not FileAccess.file_exists(path):
		reading.error = (
			"there is no sidecar at %s. Run `undercroft build`, or mend the path." % path
		)
	elif json.parse(FileAccess.get_file_as_string(path)) != OK:
		var place := "%s:%d" % [path, json.get_error_line() + 1]
		reading.error = "%s is not JSON: %s" % [place, json.get_error_message()]
	elif json.data is Dictionary and json.data.get("format_version", 1) > FORMAT_VERSION:
		reading.error = "%s is from a later Undercroft. Run `undercroft plugin godot`." % path
	elif json.data is not Dictionary or not json.data.has_all(LISTS + ["model", "name", "seed"]):
		reading.error = "%s is not a level's sidecar, whose name ends in .meta.json." % path
	else:
		reading.data = json.data
		_add_later_keys(reading.data)
	return reading


## What shows that a model is not this level's, or "". You may have deleted some of its props.
static func mismatch(data: Dictionary, nodes: Dictionary[String, Node3D]) -> String:
	for entry: Dictionary in data.rooms + data.corridors + data.stairs + data.doors:
		if entry.node not in nodes:
			return "has no node %s. Build the level again" % entry.node
	var extras: Dictionary = nodes.level.get_meta("extras", {}) if "level" in nodes else {}
	if extras.get("name", data.name) != data.name or extras.get("seed", data.seed) != data.seed:
		return "is that of %s, from the seed %s" % [extras.name, extras.seed]
	return ""


static func point(entry: Dictionary) -> Vector3:
	return Vector3(entry.x, entry.y, entry.z)


## In metres, with z as its y.
static func area(rect: Dictionary, cell_size: float) -> Rect2:
	return Rect2(Vector2(rect.x, rect.z) * cell_size, Vector2(rect.width, rect.depth) * cell_size)


## Those that the first release didn't write.
static func _add_later_keys(data: Dictionary) -> void:
	for door: Dictionary in data.doors:
		door.get_or_add("kind", "lock" if door.key >= 0 else "open")
	for key: Dictionary in data.keys:
		key.get_or_add("name", "")
	for room: Dictionary in data.rooms:
		room.get_or_add("outlines", [])
