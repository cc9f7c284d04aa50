## A door that can be shut: a box that stops bodies, its piece of navmesh, and what is seen of it.
extends RefCounted

const Looks := preload("looks.gd")
const Self := preload("gate.gd")
const Sidecar := preload("sidecar.gd")

## Metres, for a level with no walls.
const PLAIN_HEIGHT := 3.0
const LEAST_THICKNESS := 0.1

var id: int
## As in the sidecar. An open door is a gate too if a solid prop stands in it.
var kind: String
var is_open := false

var _key: int
## From the level's frame to the door's, in which +Z leads into its room.
var _to_door: Transform3D
var _opening: AABB
## They are hidden and stop no body while it is open.
var _parts: Array[Node3D] = []
var _region: NavigationRegion3D


## By the id of their door, all shut. Their boxes go under `parent`.
static func all_of(
	sidecar: Dictionary, nodes: Dictionary[String, Node3D], parent: Node3D
) -> Dictionary[int, Self]:
	var props_on: Dictionary[int, Array] = {}
	for prop: Dictionary in sidecar.props:
		props_on.get_or_add(int(prop.door), []).append(prop)
	var gates: Dictionary[int, Self] = {}
	for door: Dictionary in sidecar.doors:
		var props: Array = props_on.get(int(door.id), [])
		if door.kind != "open" or props.any(func(prop: Dictionary) -> bool: return prop.solid):
			gates[int(door.id)] = Self.new(door, props, nodes, parent)
	if (
		"navmesh" in nodes
		and gates.values().any(func(own: Self) -> bool: return own.kind != "open")
	):
		push_warning("Undercroft: paths lead through shut gates. Add gates = true to [navmesh].")
	return gates


func _init(
	door: Dictionary, props: Array, nodes: Dictionary[String, Node3D], parent: Node3D
) -> void:
	id = int(door.id)
	kind = door.kind
	_key = int(door.key)
	var facing := Basis.looking_at(Sidecar.point(door.forward), Vector3.UP, true)
	var place := Transform3D(facing, Sidecar.point(door.position))
	_to_door = place.affine_inverse()
	var height: float = door.height if door.height > 0 else PLAIN_HEIGHT
	var size := Vector3(door.width, height, maxf(door.thickness, LEAST_THICKNESS))
	_opening = AABB(Vector3(-size.x / 2, 0, -size.z), size)

	var names := props.map(func(prop: Dictionary) -> String: return prop.node)
	for name: String in names + [door.node + "_leaf", door.node + "_panel"]:
		if is_instance_valid(nodes.get(name)):
			_parts.append(nodes[name])
	var box := _box()
	box.name = door.node + "_gate"
	box.transform = place.translated_local(_opening.get_center())
	if _parts.is_empty():
		var slab := BoxMesh.new()
		slab.size = size
		box.add_child(Looks.plain_shape(slab, Color.DARK_RED if kind == "lock" else Color.DIM_GRAY))
	parent.add_child(box)
	_parts.append(box)
	_region = nodes.get("navmesh_" + door.node)
	set_open(false)


func set_open(value: bool) -> void:
	is_open = value
	if _region:
		_region.enabled = is_open
	for part in _parts:
		if is_instance_valid(part):
			part.visible = not is_open
			for shape in part.find_children("*", "CollisionShape3D", true, false):
				shape.set_deferred("disabled", is_open)


func is_shut_secret() -> bool:
	return kind == "secret" and not is_open


## Metres from a point in the level's frame.
func distance_to(point: Vector3) -> float:
	var own := _to_door * point
	return own.distance_to(own.clamp(_opening.position, _opening.end))


## Whether it opens for a player who comes up to it.
func yields_to(feet: Vector3, keys: Array[int]) -> bool:
	match kind:
		"lock":
			return _key in keys
		"one_way":
			return (_to_door * feet).z < _opening.get_center().z
		"secret":
			return false
	return true


func _box() -> StaticBody3D:
	var shape := BoxShape3D.new()
	shape.size = _opening.size
	var collider := CollisionShape3D.new()
	collider.shape = shape
	var body := StaticBody3D.new()
	body.add_child(collider)
	return body
