## The spaces that the player has been in on this storey, with their keys and shut gates.
extends Control

const Spaces := preload("spaces.gd")

## Pixels.
const SIDE := 200.0
const MARGIN := 12.0
const PIXELS_A_METRE := 3.5
const BACKGROUND := Color(0, 0, 0, 0.55)
const FLOOR := Color(0.55, 0.53, 0.5)
const EXIT := Color(0.4, 0.7, 0.45)
const GATE := Color(0.95, 0.3, 0.25)
const KEY := Color(1, 0.85, 0.3)

## An UndercroftLevel.
var _level: Node3D
var _visited: Dictionary[Spaces.Space, bool] = {}
var _storey := 0
var _place := Vector2.ZERO
var _heading := 0.0


func _init(level: Node3D) -> void:
	_level = level
	name = "Minimap"
	clip_contents = true
	mouse_filter = MOUSE_FILTER_IGNORE
	set_anchors_preset(PRESET_TOP_RIGHT)
	offset_left = -SIDE - MARGIN
	offset_right = -MARGIN
	offset_top = MARGIN
	offset_bottom = MARGIN + SIDE


## `space` may be null. Both vectors are in the level's frame.
func follow(space: Spaces.Space, feet: Vector3, forward: Vector3) -> void:
	if space:
		_visited[space] = true
		_storey = space.storey
	_place = Vector2(feet.x, feet.z)
	_heading = Vector2(forward.x, forward.z).angle()
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), BACKGROUND)
	draw_set_transform(size / 2 - _place * PIXELS_A_METRE, 0, Vector2.ONE * PIXELS_A_METRE)
	var view := Rect2(_place - size / 2 / PIXELS_A_METRE, size / PIXELS_A_METRE)
	var shown := _visited.keys().filter(
		func(space: Spaces.Space) -> bool:
			return space.storey == _storey and space.bounds.intersects(view)
	)
	for space: Spaces.Space in shown:
		_draw_floor(space)
	for space: Spaces.Space in shown:
		_draw_marks(space)
	draw_set_transform(size / 2, _heading)
	draw_colored_polygon([Vector2(7, 0), Vector2(-5, 4), Vector2(-5, -4)], Color.WHITE)


func _draw_floor(space: Spaces.Space) -> void:
	var color := EXIT if space.entry.get("role") == "exit" else FLOOR
	var outlines: Array = space.entry.get("outlines", [])
	for outline: Dictionary in outlines:
		var points: Array = outline.points.map(_on_map)
		draw_colored_polygon(points, Color.BLACK if outline.hole else color)
	if outlines.is_empty():
		for area in space.areas:
			draw_rect(area, color)


func _draw_marks(space: Spaces.Space) -> void:
	for portal in space.portals:
		if portal.door_id < 0:
			continue
		var is_shut: bool = _level.is_shut(portal.door_id)
		# A secret stays one. Any other door shows, so that the player sees where to go on.
		if not (is_shut and _level.sidecar.doors[portal.door_id].kind == "secret"):
			draw_line(portal.ends[0], portal.ends[1], GATE if is_shut else FLOOR, 1.4)
	for key: Dictionary in _level.sidecar.keys:
		if space.is_room and key.room == space.id and int(key.id) not in _level.held_keys:
			draw_circle(_on_map(key.position), 1.0, KEY)


func _on_map(point: Dictionary) -> Vector2:
	return Vector2(point.x, point.z)
