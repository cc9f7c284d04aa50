## A viewport with a world and a camera of its own, black but for a shot's `sun`.
extends SubViewport

var camera := Camera3D.new()


func _init(shot: Dictionary) -> void:
	size = Vector2i(shot.width, shot.height)
	own_world_3d = true
	render_target_update_mode = UPDATE_ALWAYS
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	add_child(camera)
	if shot.get("sun"):
		var sun := DirectionalLight3D.new()
		sun.shadow_enabled = true
		sun.basis = Basis.looking_at(_point(shot.sun))
		add_child(sun)


func aim(shot: Dictionary) -> void:
	camera.look_at_from_position(_point(shot.eye), _point(shot.target))
	camera.force_update_transform()


func _point(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])
