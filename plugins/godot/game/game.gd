## Plays the levels of a manifest, one after another. This game is yours to change.
extends Node3D

const Level := preload("../addons/undercroft/level.gd")
const CONTROLS := "WASD and the mouse to walk. Space jumps, E searches a wall, Esc frees the mouse."

@export_file("*.json") var manifest_path := "res://out/manifest.json"

var _levels: Array = []
var _number := 0

@onready var _level: Level = $Level
@onready var _player: CharacterBody3D = $Player
@onready var _message: Label = $Message


func _ready() -> void:
	_level.failed.connect(_say)
	_level.room_entered.connect(_on_room_entered)
	_level.key_taken.connect(_on_key_taken)
	_level.gate_refused.connect(_on_gate_refused)
	_level.exit_reached.connect(_on_exit_reached)
	_player.set_physics_process(false)
	if FileAccess.file_exists(manifest_path):
		_levels = JSON.parse_string(FileAccess.get_file_as_string(manifest_path)).levels
	if _levels:
		_play(0)
	else:
		_say("%s lists no level. Run `undercroft build` in this folder." % manifest_path)


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("search"):
		_say("The wall gives way." if _level.search() else "Nothing here.")
	# With no walls, there is an edge to fall from.
	if _level.sidecar and _player.position.y < _level.sidecar.bounds.min.y - 10:
		_player.global_position = _level.to_world(_level.sidecar.spawn)


func _play(number: int) -> void:
	_number = number
	if _level.open(manifest_path.get_base_dir().path_join(_levels[number].sidecar)):
		_player.set_physics_process(true)
		_face_a_door()
		_say("%s, level %d of %d\n%s" % [_level.sidecar.name, number + 1, _levels.size(), CONTROLS])


func _face_a_door() -> void:
	var start: Array = _level.sidecar.main_path.slice(0, 1)
	for door: Dictionary in _level.sidecar.doors:
		if door.room in start and door.kind == "open":
			var way := _level.to_world(door.position) - _player.global_position
			_player.rotation.y = atan2(-way.x, -way.z)


func _on_room_entered(room: Dictionary) -> void:
	if room.role != "start":
		_say("" if room.role == "normal" else room.role.capitalize())


func _on_key_taken(key: Dictionary) -> void:
	_say("You take %s." % _key_name(key))


func _on_gate_refused(door: Dictionary) -> void:
	if door.kind == "lock":
		_say("It needs %s." % _key_name(_level.sidecar.keys[door.key]))
	else:
		_say("It doesn't open from this side.")


func _on_exit_reached() -> void:
	if _number + 1 == _levels.size():
		_say("That was the last level.")
		return
	_say("The way out!")
	await get_tree().create_timer(1.5).timeout
	_play(_number + 1)


func _key_name(key: Dictionary) -> String:
	return "the %s key" % key.name if key.name else "key %d" % key.id


func _say(text: String) -> void:
	_message.text = text
