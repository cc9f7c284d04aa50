## Gives the add-on's node a model of its own, and has a listener open another level.
## Arguments: RESULT SIDECAR OTHER_SIDECAR
extends SceneTree

const Level := preload("addons/undercroft/level.gd")

var _events: Array[String] = []


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var level := Level.new()
	var model := _model_of(arguments[1])
	level.player = Node3D.new()
	level.sidecar_path = arguments[1]
	level.edited_model = model
	level.add_child(model)
	root.add_child(level.player)
	root.add_child(level)
	await _ticks()
	var seen := {"plays_edited": model.is_ancestor_of(level.node_of(level.sidecar.rooms[0]))}

	level.failed.connect(func(message: String) -> void: _events.append(message))
	level.open(arguments[1], model)
	var moved := _model_of(arguments[1])
	moved.position.x = 1
	level.add_child(moved)
	level.open(arguments[1], moved)
	seen.refusals = _events.duplicate()

	_events.clear()
	level.room_left.connect(func(_room: Dictionary) -> void: level.open(arguments[2]))
	level.loaded.connect(func() -> void: _events.append("loaded"))
	level.room_entered.connect(func(room: Dictionary) -> void: _events.append(room.role))
	# The other level has a room with this id too.
	var room: Dictionary = level.sidecar.rooms[1 if level.room_id == 0 else 0]
	level.player.global_position = level.to_world(room.center)
	await _ticks()
	seen.events = _events
	FileAccess.open(arguments[0], FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()


func _model_of(sidecar: String) -> Node3D:
	return Level.Loader.new().load_model(sidecar, Level.Sidecar.read(sidecar).data.model)


func _ticks() -> void:
	for tick in 3:
		await physics_frame
