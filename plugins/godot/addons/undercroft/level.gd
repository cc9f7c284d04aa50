## An Undercroft level, ready to play: set [member sidecar_path] and [member player].
##
## Rooms, doors and keys in its signals are the sidecar's own entries.
class_name UndercroftLevel
extends Node3D

signal loaded
## The message has also gone to the debugger.
signal failed(message: String)
signal room_entered(room: Dictionary)
signal room_left(room: Dictionary)
signal key_taken(key: Dictionary)
signal gate_opened(door: Dictionary)
## The player came to a lock without its key, or to the far side of a one-way door.
signal gate_refused(door: Dictionary)
signal exit_reached

# By path, as Godot knows no class names until its editor has opened the project.
const Gate := preload("gate.gd")
const Loader := preload("loader.gd")
const Looks := preload("looks.gd")
const Minimap := preload("minimap.gd")
const Sidecar := preload("sidecar.gd")
const Sight := preload("sight.gd")
const Spaces := preload("spaces.gd")

## A level's .meta.json, in the project or anywhere on disk. Empty: call [method open].
@export_file("*.json") var sidecar_path := ""
## That level's model, if you have put it under this node to edit it. Empty: it is loaded.
@export var edited_model: Node3D
## Its origin is at its feet. It is put at the spawn, takes keys and opens gates.
@export var player: Node3D
## Scenes to put in place of props, by the name of their rule.
@export var scenes: Dictionary[String, PackedScene] = {}
## Metres from which the player takes a key or opens a gate.
@export var reach := 1.5
## Off, a one-way door stays open once the player has come through it.
@export var one_way_shuts_again := false
@export var show_minimap := true

@export_group("Drawing")
## Hides the rooms that the camera can't see into, and all but the nearest lights.
@export var draw_only_near := true
## Metres. No room further off is drawn.
@export var view_distance := 80.0
## The Compatibility renderer draws 32 lights at most, your own among them.
@export var most_lights := 24
## Keeps a DirectionalLight3D with shadows out of rooms that have ceilings.
@export var ceiling_shadows := true

## Empty until a level is open.
var sidecar := {}
## The id of the room that the player was last in, or -1.
var room_id := -1
## The ids of the keys that the player has.
var held_keys: Array[int] = []

var _model: Node3D
## What was added beside the model.
var _added: Node3D
var _nodes: Dictionary[String, Node3D] = {}
var _spaces: Spaces
var _sight: Sight
var _minimap: Minimap
## By the id of their door.
var _gates: Dictionary[int, Gate] = {}
## Those that the player is at.
var _near_gates: Array[Gate] = []
## By the id of their room.
var _keys_in: Dictionary[int, Array] = {}
var _has_reached_exit := false


func _ready() -> void:
	if sidecar_path:
		# Deferred, so that a parent can connect to the signals in its own _ready.
		open.call_deferred(sidecar_path, edited_model)


func _process(delta: float) -> void:
	var camera := get_viewport().get_camera_3d()
	if _sight and camera:
		_sight.update(to_local(camera.global_position), view_distance, most_lights, delta)


func _physics_process(_delta: float) -> void:
	if not _spaces or not is_instance_valid(player):
		return
	var feet := to_local(player.global_position)
	var space := _spaces.find(feet + Vector3.UP * Spaces.OVER_FLOOR)
	if _minimap:
		_minimap.follow(space, feet, global_basis.inverse() * -player.global_basis.z)
	# A listener may close the level or open another, and then the rest is no news.
	var spaces := _spaces
	if space:
		_try_gates(space, feet)
	if space and space.is_room and spaces == _spaces:
		_take_keys(space.id, feet)
	if space and space.is_room and spaces == _spaces:
		_enter(space.id)


## Replaces the level. On a failure the old one stays. `model` is as [member edited_model].
func open(path: String, model: Node3D = null) -> bool:
	var read := Sidecar.read(path)
	if read.error:
		return _fail(read.error)
	if not model:
		var loader := Loader.new()
		model = loader.load_model(path, read.data.model)
		if not model:
			return _fail(loader.error)
	var nodes := Loader.nodes_by_name(model)
	var fault := Sidecar.mismatch(read.data, nodes)
	if model == _model:
		fault = "has been played, so give a new instance of it"
	elif model.get_parent() and not model.global_transform.is_equal_approx(global_transform):
		fault = "has been moved: move the UndercroftLevel instead"
	if fault:
		if not model.get_parent():
			model.free()
		return _fail("the model for %s %s." % [path, fault])
	close()
	sidecar_path = path
	sidecar = read.data
	_model = model
	_nodes = nodes
	_set_up()
	loaded.emit()
	return true


func close() -> void:
	for node: Node3D in [_model, _added]:
		if node:
			node.get_parent().remove_child(node)
			node.queue_free()
	_model = null
	_added = null
	_spaces = null
	_sight = null
	_minimap = null
	sidecar = {}
	_nodes = {}
	room_id = -1
	held_keys = []
	_gates = {}
	_near_gates = []
	_keys_in = {}
	_has_reached_exit = false


## The node of a room, door, key or prop of the sidecar. For a swapped prop, its scene.
func node_of(entry: Dictionary) -> Node3D:
	return _nodes[entry.node] if is_instance_valid(_nodes.get(entry.node)) else null


## A point of the sidecar, in the world.
func to_world(point: Dictionary) -> Vector3:
	return to_global(Sidecar.point(point))


func is_shut(door_id: int) -> bool:
	return door_id in _gates and not _gates[door_id].is_open


## Opens it with or without its key.
func open_gate(door_id: int) -> void:
	if is_shut(door_id):
		_gates[door_id].set_open(true)
		gate_opened.emit(sidecar.doors[door_id])


func shut_gate(door_id: int) -> void:
	if door_id in _gates:
		_gates[door_id].set_open(false)


## Opens a secret door that the player is at, and says whether there was one.
func search() -> bool:
	for gate in _near_gates:
		if gate.is_shut_secret():
			open_gate(gate.id)
			return true
	return false


## Gives the player a key, as when a saved game is loaded.
func take_key(key_id: int) -> void:
	if key_id in held_keys:
		return
	held_keys.append(key_id)
	for prop: Dictionary in sidecar.props:
		if prop.key == key_id and prop.door < 0 and node_of(prop):
			node_of(prop).queue_free()
	if node_of(sidecar.keys[key_id]):
		node_of(sidecar.keys[key_id]).hide()
	key_taken.emit(sidecar.keys[key_id])


func _fail(message: String) -> bool:
	push_error("Undercroft: " + message)
	failed.emit(message)
	return false


func _set_up() -> void:
	if not _model.get_parent():
		add_child(_model)
	_added = Node3D.new()
	_added.name = "Added"
	add_child(_added)
	_spaces = Spaces.new(sidecar, _nodes)
	Looks.add_mipmaps(_model)
	if ceiling_shadows:
		Looks.add_ceiling_shadows(_spaces, _nodes, _added)
	if is_instance_valid(player):
		player.global_position = to_world(sidecar.spawn)
	_swap_props()
	_gates = Gate.all_of(sidecar, _nodes, _added)
	for key: Dictionary in sidecar.keys:
		_keys_in.get_or_add(int(key.room), []).append(key)
	Looks.show_bare_keys(sidecar, _nodes)
	if draw_only_near:
		_sight = Sight.new(_spaces, self)
	if show_minimap:
		var layer := CanvasLayer.new()
		_minimap = Minimap.new(self)
		layer.add_child(_minimap)
		_added.add_child(layer)


func _swap_props() -> void:
	for prop: Dictionary in sidecar.props:
		var marker := node_of(prop)
		if not marker or not scenes.get(prop.name):
			continue
		if prop.model and not marker.find_child("*_part", true, false):
			push_warning("Undercroft: %s is merged. Give its rule merge = false." % prop.node)
		var scene: Node3D = scenes[prop.name].instantiate()
		# A body may leave its room, so it isn't hidden with it.
		var moves := scene is CharacterBody3D or scene is RigidBody3D
		var parent: Node3D = _added if moves else marker.get_parent()
		var place := parent.global_transform.affine_inverse() * marker.global_transform
		scene.transform = place.orthonormalized() * scene.transform
		scene.set_meta("extras", marker.get_meta("extras", prop.extras))
		scene.name = marker.name
		marker.free()
		parent.add_child(scene)
		_nodes[prop.node] = scene


func _enter(id: int) -> void:
	if id == room_id:
		return
	var model := _model
	var before := room_id
	room_id = id
	if before >= 0:
		room_left.emit(sidecar.rooms[before])
	if model == _model:
		room_entered.emit(sidecar.rooms[id])
	if model == _model and sidecar.rooms[id].role == "exit" and not _has_reached_exit:
		_has_reached_exit = true
		exit_reached.emit()


func _take_keys(room: int, feet: Vector3) -> void:
	for key: Dictionary in _keys_in.get(room, []):
		if int(key.id) not in held_keys and Sidecar.point(key.position).distance_to(feet) <= reach:
			take_key(int(key.id))
			return


func _try_gates(space: Spaces.Space, feet: Vector3) -> void:
	var before := _near_gates
	_near_gates = []
	for portal in space.portals:
		var gate: Gate = _gates.get(portal.door_id)
		if gate and gate.distance_to(feet) <= reach:
			_near_gates.append(gate)
	for gate in before:
		if one_way_shuts_again and gate.kind == "one_way" and gate not in _near_gates:
			gate.set_open(false)
	var spaces := _spaces
	for gate in _near_gates:
		if spaces != _spaces:
			return
		if gate.yields_to(feet, held_keys):
			open_gate(gate.id)
		elif not gate.is_open and not gate.is_shut_secret() and gate not in before:
			gate_refused.emit(sidecar.doors[gate.id])
