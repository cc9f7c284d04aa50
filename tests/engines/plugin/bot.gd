## Plays the game that `undercroft plugin godot` wrote, with its controls, and says what happened.
## Argument: RESULT. It tries each gate as soon as it can get to it, then takes keys, then leaves.
extends SceneTree

const Level := preload("addons/undercroft/level.gd")

## Metres from a door at which it stands to try it: out of the add-on's reach.
const RUN_UP := 2.0
## Frames without getting nearer after which it gives up.
const PATIENCE := 120

var _game: Node3D
var _level: Level
var _player: CharacterBody3D
var _map: RID
## What has happened in the level that is open.
var _seen := {}
var _played: Array[Dictionary] = []


func _initialize() -> void:
	# Or the map would change a varying number of frames after a gate does.
	ProjectSettings.set_setting("navigation/world/region_use_async_iterations", false)
	_map = root.world_3d.navigation_map
	NavigationServer3D.map_set_use_async_iterations(_map, false)
	_game = load(ProjectSettings.get_setting("application/run/main_scene")).instantiate()
	_level = _game.get_node("Level")
	_player = _game.get_node("Player")
	_level.loaded.connect(_on_loaded)
	for kind: String in ["room_entered", "key_taken", "gate_opened", "gate_refused"]:
		_level.connect(kind, func(entry: Dictionary) -> void: _seen.events.append([kind, entry.id]))
	_level.exit_reached.connect(func() -> void: _seen.events.append(["exit_reached", -1]))
	root.add_child(_game)
	await _wait(1)
	var number := 0
	while number < _played.size():
		number += 1
		await _play()
		# The game takes a moment to go on.
		await _wait(120)
	FileAccess.open(OS.get_cmdline_user_args()[0], FileAccess.WRITE).store_string(
		JSON.stringify(_played)
	)
	quit()


func _on_loaded() -> void:
	_seen = {
		"name": _level.sidecar.name,
		"events": [],
		"tries": [],
		"reach": [],
		"stuck": [],
		"dip": 0.0,
		"is_imported": _level.find_child("level", true, false).owner.scene_file_path != "",
	}
	_played.append(_seen)


func _play() -> void:
	var sidecar := _level.sidecar
	var tried := {}
	while _seen.stuck.is_empty():
		await _wait(4)
		_note_reach()
		var gate := _next_gate(tried)
		var keys: Array = sidecar.keys.filter(_can_take)
		if gate:
			await _try(gate.door, gate.side)
		elif keys:
			await _walk_to(_level.to_world(keys[0].position), _level.reach - 0.2)
			if _can_take(keys[0]):
				_seen.stuck.append("key %d was not taken" % keys[0].id)
		else:
			break
	var exit: Dictionary = sidecar.rooms[sidecar.main_path[-1]]
	await _walk_to(_nearest(_level.to_world(exit.center)), 0.5, exit.id)


func _can_take(key: Dictionary) -> bool:
	var place := _nearest(_level.to_world(key.position))
	return int(key.id) not in _level.held_keys and _has_path(_player.global_position, place)


## A shut gate and a side of it, 1 for its room's, that it hasn't tried with the keys that it has.
func _next_gate(tried: Dictionary) -> Dictionary:
	for door: Dictionary in _level.sidecar.doors:
		for side: int in [1, -1] if _level.is_shut(door.id) else []:
			var attempt := [door.id, side, int(door.key) in _level.held_keys]
			if attempt not in tried and _has_path(_player.global_position, _beside(door, side)):
				tried[attempt] = true
				return {"door": door, "side": side}
	return {}


func _beside(door: Dictionary, side: int) -> Vector3:
	var forward := Vector3(door.forward.x, 0, door.forward.z)
	return _nearest(_level.to_world(door.position) + forward * (1.0 if side > 0 else -1.2))


## Walks into it, and notes whether the body and a ghost's path get through.
func _try(door: Dictionary, side: int) -> void:
	var attempt := {"door": door.id, "side": side}
	attempt.path_before = await _ghost_gets_through(door, side)
	await _walk_to(_beside(door, side), 0.3)
	attempt.has_key = int(door.key) in _level.held_keys
	attempt.passed = await _push(door, side)
	if door.kind == "secret":
		Input.action_press("search")
		await _wait(2)
		Input.action_release("search")
		attempt.passed_after_search = await _push(door, side)
	attempt.path_after = await _ghost_gets_through(door, side)
	_seen.tries.append(attempt)


func _push(door: Dictionary, side: int) -> bool:
	var way := Vector3(door.forward.x, 0, door.forward.z) * -side
	var beyond: Vector3 = _level.to_world(door.position) + way * (door.thickness if side > 0 else 0)
	for frame in 40:
		await _step(beyond + way * 0.5)
		if (_player.global_position - beyond).dot(way) > 0.1:
			break
	Input.action_release("walk_forward")
	return (_player.global_position - beyond).dot(way) > 0


## Whether the game's own enemy, on the far side, has a short path to this one.
func _ghost_gets_through(door: Dictionary, side: int) -> bool:
	var ghost: Node3D = load("res://game/ghost.tscn").instantiate()
	ghost.notices_within = 0
	ghost.position = _beside(door, -side)
	_game.add_child(ghost)
	var agent: NavigationAgent3D = ghost.get_node("NavigationAgent3D")
	agent.target_desired_distance = 0.1
	agent.target_position = _beside(door, side)
	await _wait(4)
	var is_through := agent.is_target_reachable()
	var path := agent.get_current_navigation_path()
	ghost.free()
	return is_through and Array(path).all(_is_near.bind(_level.to_world(door.position)))


func _is_near(point: Vector3, door: Vector3) -> bool:
	return point.distance_to(door) < RUN_UP


## The gates that are shut, and the rooms that the navmesh then leads to.
func _note_reach() -> void:
	var rooms := []
	for room: Dictionary in _level.sidecar.rooms:
		if _has_path(_player.global_position, _nearest(_level.to_world(room.center))):
			rooms.append(room.id)
	var shut := range(_level.sidecar.doors.size()).filter(_level.is_shut)
	_seen.reach.append({"shut": shut, "rooms": rooms})


func _nearest(point: Vector3) -> Vector3:
	return NavigationServer3D.map_get_closest_point(_map, point)


func _has_path(from: Vector3, to: Vector3) -> bool:
	var path := NavigationServer3D.map_get_path(_map, from, to, true)
	return path.size() > 0 and path[-1].distance_to(to) < 0.05


## It stops early on entering the room `until`.
func _walk_to(goal: Vector3, within: float, until := -2) -> void:
	var path := NavigationServer3D.map_get_path(_map, _player.global_position, goal, true)
	for corner in path:
		var best := INF
		var idle := 0
		while _flat_distance(corner) > 0.1 and idle < PATIENCE:
			if _player.global_position.distance_to(goal) < within or _level.room_id == until:
				Input.action_release("walk_forward")
				return
			await _step(corner)
			idle = 0 if _flat_distance(corner) < best - 0.01 else idle + 1
			best = minf(best, _flat_distance(corner))
		if idle == PATIENCE:
			_seen.stuck.append("at %s, on the way to %s" % [_player.global_position, goal])
			break
	Input.action_release("walk_forward")


func _flat_distance(point: Vector3) -> float:
	return (point - _player.global_position).slide(Vector3.UP).length()


func _step(towards: Vector3) -> void:
	var way := towards - _player.global_position
	_player.rotation.y = atan2(-way.x, -way.z)
	Input.action_press("walk_forward")
	await physics_frame
	_seen.dip = maxf(_seen.dip, -_player.global_position.y)


func _wait(frames: int) -> void:
	for frame in frames:
		await physics_frame
