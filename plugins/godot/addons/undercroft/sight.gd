## Shows only the spaces that a camera can see into, and lights only the nearest of their lights.
##
## From the camera's space it looks through each door, and beyond it through those doors that lie
## within the first one's angle. Heights, bends and gates are ignored, so it errs towards drawing.
## In the spaces that it finds, only the props within such an angle are drawn.
## A camera that is outside the level, or over its walls, gets all that is within its distance.
extends RefCounted

const Looks := preload("looks.gd")
const Spaces := preload("spaces.gd")

## Metres that the camera moves before it looks again. Each door counts as that much wider.
const STEP := 0.25

## Seconds in which a light comes on.
const FADE := 0.3


class Lamp:
	var light: Light3D
	var energy: float
	var place: Vector3


## A model of a prop, and the circle on the ground that holds it.
class Detail:
	var node: Node3D
	var center: Vector2
	var radius: float


var _spaces: Spaces
## By the index of their space.
var _lamps: Array[Array] = []
var _details: Array[Array] = []
var _tops: PackedFloat32Array = []
var _eye := Vector3.INF
var _distance: float
## The windows that each space is seen through, by its index.
var _seen: Dictionary[int, Array] = {}
var _shown: Array[Node3D] = []
## How far each lamp that is on has come up, from 0 to 1.
var _lit: Dictionary[Lamp, float] = {}


func _init(spaces: Spaces, level: Node3D) -> void:
	_spaces = spaces
	for space in spaces.all:
		space.node.hide()
		for portal in space.portals:
			portal.node.hide()
		_tops.append(Looks.bounds_of(space.node, level).end.y)
		_lamps.append(_take_lamps(space.node, level))
		_details.append(_details_of(space.node, level))


## `eye` is in the level's frame.
func update(eye: Vector3, distance: float, most_lights: int, delta: float) -> void:
	if eye.distance_to(_eye) >= STEP:
		var has_jumped := eye.distance_to(_eye) > 10 * STEP
		_eye = eye
		_distance = distance
		_look()
		_show()
		_light(most_lights, 1.0 if has_jumped else 0.0)
	for lamp in _lit:
		if _lit[lamp] < 1.0 and is_instance_valid(lamp.light):
			_lit[lamp] = minf(_lit[lamp] + delta / FADE, 1.0)
			lamp.light.light_energy = lamp.energy * _lit[lamp]


## Puts them out. One that is off already stays the user's.
func _take_lamps(group: Node3D, level: Node3D) -> Array[Lamp]:
	var lamps: Array[Lamp] = []
	for light: Light3D in group.find_children("*", "Light3D", true, false):
		if light.visible:
			var lamp := Lamp.new()
			lamp.light = light
			lamp.energy = light.light_energy
			lamp.place = level.to_local(light.global_position)
			light.hide()
			lamps.append(lamp)
	return lamps


func _details_of(group: Node3D, level: Node3D) -> Array[Detail]:
	var details: Array[Detail] = []
	for prop in group.find_children("*_prop", "Node3D", false, false):
		for part: Node3D in prop.find_children("*__*", "Node3D", false, false):
			var bounds := Looks.bounds_of(part, level)
			var detail := Detail.new()
			detail.node = part
			detail.center = Vector2(bounds.get_center().x, bounds.get_center().z)
			# Twice its size, as a clip may swing it about its edge.
			detail.radius = Vector2(bounds.size.x, bounds.size.z).length() + STEP
			if part.visible:
				details.append(detail)
	return details


func _look() -> void:
	_seen = {}
	var home := _spaces.find(_eye)
	if home and _spaces.is_enclosed and _eye.y < _tops[home.index]:
		# Their lights reach round corners.
		for portal in home.portals:
			_seen[portal.to] = []
		_see_through(home, PackedVector2Array(), 0, [home.index])
		return
	for space in _spaces.all:
		if _is_in_range(space):
			_seen[space.index] = [PackedVector2Array()]


func _is_in_range(space: Spaces.Space) -> bool:
	var nearest := Vector2(_eye.x, _eye.z).clamp(space.bounds.position, space.bounds.end)
	return _eye.distance_to(Vector3(nearest.x, space.floor_height, nearest.y)) <= _distance


## `window` is the first and the last direction in view, or empty for all round.
## A line of sight only goes up or down: `climb` is which, once that is known.
func _see_through(
	space: Spaces.Space, window: PackedVector2Array, climb: int, passed: Array[int]
) -> void:
	_seen.get_or_add(space.index, []).append(window)
	var eye := Vector2(_eye.x, _eye.z)
	for portal in space.portals:
		var beyond := _spaces.all[portal.to]
		if portal.to in passed or not _is_in_range(beyond):
			continue
		var onward := passed.duplicate()
		onward.append(portal.to)
		var rise := beyond.storey - space.storey
		if rise != 0:
			if rise != -climb:
				_see_through(beyond, window, rise, onward)
			continue
		var ahead := portal.way.dot(portal.ends[0] - eye)
		if absf(ahead) <= STEP:
			if window.is_empty():
				_see_through(beyond, window, climb, onward)
		elif ahead > 0:
			var slack := portal.way.orthogonal() * STEP
			var through := _narrowed(
				window, portal.ends[0] + slack - eye, portal.ends[1] - slack - eye
			)
			if through:
				_see_through(beyond, through, climb, onward)


## What of a window lies between two directions. Empty if nothing does.
func _narrowed(window: PackedVector2Array, first: Vector2, last: Vector2) -> PackedVector2Array:
	if window.is_empty():
		return [first, last]
	var from := first if _lies_between(first, window[0], window[1]) else window[0]
	var to := last if _lies_between(last, window[0], window[1]) else window[1]
	if _lies_between(from, first, last) and _lies_between(to, first, last):
		return [from, to]
	return []


func _lies_between(direction: Vector2, first: Vector2, last: Vector2) -> bool:
	return (
		direction in [first, last] or (first.cross(direction) >= 0 and direction.cross(last) >= 0)
	)


func _show() -> void:
	var wanted: Dictionary[Node3D, bool] = {}
	for index in _seen:
		wanted[_spaces.all[index].node] = true
		for detail: Detail in _details[index]:
			if is_instance_valid(detail.node):
				detail.node.visible = _seen[index].any(_shows.bind(detail))
		for portal in _spaces.all[index].portals:
			wanted[portal.node] = true
	for node in _shown:
		node.visible = node in wanted
	_shown = wanted.keys()
	for node in _shown:
		node.show()


func _shows(window: PackedVector2Array, detail: Detail) -> bool:
	if window.is_empty():
		return true
	var way := detail.center - Vector2(_eye.x, _eye.z)
	var inside := minf(window[0].normalized().cross(way), way.cross(window[1].normalized()))
	return inside >= -detail.radius


## Those that come on start at the share `first` of their energy.
func _light(most: int, first: float) -> void:
	var lamps: Array[Lamp] = []
	for index in _seen:
		lamps.append_array(_lamps[index])
	lamps = lamps.filter(func(lamp: Lamp) -> bool: return is_instance_valid(lamp.light))
	lamps.sort_custom(_is_nearer)
	var before := _lit
	_lit = {}
	for lamp: Lamp in lamps.slice(0, most):
		_lit[lamp] = before.get(lamp, first)
		if lamp not in before:
			lamp.light.light_energy = lamp.energy * first
			lamp.light.show()
	for lamp in before:
		if lamp not in _lit and is_instance_valid(lamp.light):
			lamp.light.hide()


func _is_nearer(a: Lamp, b: Lamp) -> bool:
	return a.place.distance_squared_to(_eye) < b.place.distance_squared_to(_eye)
