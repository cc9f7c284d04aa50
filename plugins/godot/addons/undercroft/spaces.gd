## A level's rooms and corridors, the openings between them, and which of them holds a point.
extends RefCounted

const Sidecar := preload("sidecar.gd")

## Metres. A body's feet may be a little under its floor.
const OVER_FLOOR := 0.1
## Cells on a side of the squares that spaces are filed in.
const SQUARE := 16


class Space:
	var is_room: bool
	var id: int
	## Its place in `all`.
	var index: int
	var entry: Dictionary
	var storey: int
	var floor_height: float
	## Metres, with z as their y.
	var areas: Array[Rect2] = []
	var bounds: Rect2
	var node: Node3D
	var portals: Array[Portal] = []


## A door or a flight, as it is left from one space.
class Portal:
	## The index of the space beyond.
	var to: int
	## -1 for a flight.
	var door_id := -1
	var node: Node3D
	## Of a door: its ends, and the way through it.
	var ends: PackedVector2Array
	var way: Vector2


## Rooms, then corridors.
var all: Array[Space] = []
## From under the top of a wall, other spaces are seen only through doors and flights.
var is_enclosed: bool

var _storey_height: float
var _storeys: int
var _square_size: float
## By x, storey and z.
var _squares: Dictionary[Vector3i, Array] = {}


func _init(sidecar: Dictionary, nodes: Dictionary[String, Node3D]) -> void:
	_storey_height = sidecar.map.storey_height
	_storeys = sidecar.map.storeys
	_square_size = SQUARE * sidecar.map.cell_size
	is_enclosed = _is_enclosed(sidecar, nodes)
	for room: Dictionary in sidecar.rooms:
		_add(room, [room.rect], sidecar.map.cell_size, nodes[room.node]).is_room = true
	for corridor: Dictionary in sidecar.corridors:
		_add(corridor, corridor.rects, sidecar.map.cell_size, nodes[corridor.node])
	for door: Dictionary in sidecar.doors:
		var corridor: int = sidecar.rooms.size() + door.corridor
		var inward := Vector2(door.forward.x, door.forward.z)
		_add_door(door, corridor, int(door.room), inward, nodes[door.node])
		_add_door(door, int(door.room), corridor, -inward, nodes[door.node])
	for flight: Dictionary in sidecar.stairs:
		for end in 2:
			var portal := Portal.new()
			portal.to = flight.rooms[1 - end]
			portal.node = nodes[flight.node]
			all[int(flight.rooms[end])].portals.append(portal)


## The space that a point in the level's frame is in or over, or null.
func find(point: Vector3) -> Space:
	var ground := Vector2(point.x, point.z)
	var square := Vector2i((ground / _square_size).floor())
	var storey := clampi(floori(point.y / _storey_height), 0, _storeys - 1)
	for space: Space in _squares.get(Vector3i(square.x, storey, square.y), []):
		for area in space.areas:
			if area.has_point(ground):
				return space
	return null


func _is_enclosed(sidecar: Dictionary, nodes: Dictionary[String, Node3D]) -> bool:
	if "corridor_0_ceiling" in nodes:
		return true
	# With no ceilings, a higher room or a storey above shows over the walls.
	var heights := {}
	for room: Dictionary in sidecar.rooms:
		heights[room.get("height")] = true
	return "corridor_0_walls" in nodes and _storeys == 1 and heights.size() == 1


func _add(entry: Dictionary, rects: Array, cell_size: float, node: Node3D) -> Space:
	var space := Space.new()
	space.id = entry.id
	space.index = all.size()
	space.entry = entry
	space.storey = entry.storey
	space.floor_height = space.storey * _storey_height
	space.node = node
	space.bounds = Sidecar.area(rects[0], cell_size)
	for rect: Dictionary in rects:
		space.areas.append(Sidecar.area(rect, cell_size))
		space.bounds = space.bounds.merge(space.areas[-1])
	var first := Vector2i(space.bounds.position / _square_size)
	var last := Vector2i(space.bounds.end / _square_size)
	for x in range(first.x, last.x + 1):
		for z in range(first.y, last.y + 1):
			_squares.get_or_add(Vector3i(x, space.storey, z), []).append(space)
	all.append(space)
	return space


func _add_door(door: Dictionary, from: int, to: int, way: Vector2, node: Node3D) -> void:
	var middle := Vector2(door.position.x, door.position.z)
	var half: Vector2 = way.orthogonal() * door.width / 2
	var portal := Portal.new()
	portal.to = to
	portal.door_id = door.id
	portal.node = node
	portal.ends = [middle + half, middle - half]
	portal.way = way
	all[from].portals.append(portal)
