## Draws levels with no light but their own, or a sun. Argument: TASK, a list of shots.
extends SceneTree

# The suite copies this out of docs/godot.md.
const LevelLight := preload("level_light.gd")

var _view: SubViewport
## Kept, as a shader that is freed with its last material must be compiled again for the next level.
var _scenes: Array[PackedScene] = []


func _initialize() -> void:
	var shots: Array = JSON.parse_string(
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	)
	var model := ""
	for shot: Dictionary in shots:
		if shot.model != model:
			model = shot.model
			await _stage(shot)
		var camera := _view.get_camera_3d()
		camera.look_at_from_position(_point(shot.eye), _point(shot.target))
		camera.force_update_transform()
		await RenderingServer.frame_post_draw
		_view.get_texture().get_image().save_png(shot.picture)
	quit()


## Loading is slow, so shots of one model in a row share the first one's size, lens and sun.
func _stage(shot: Dictionary) -> void:
	if _view:
		_view.free()
	_view = SubViewport.new()
	_view.size = Vector2i(shot.width, shot.height)
	_view.own_world_3d = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	_scenes.append(load(shot.model))
	var level := _scenes[-1].instantiate()
	_view.add_child(level)
	if shot.get("sun"):
		var sun := DirectionalLight3D.new()
		sun.shadow_enabled = true
		sun.basis = Basis.looking_at(_point(shot.sun))
		_view.add_child(sun)
	if shot.get("keep_sun_out"):
		LevelLight.keep_sun_out(level)
	var camera := Camera3D.new()
	camera.fov = shot.fov
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	_view.add_child(camera)
	root.add_child(_view)
	await RenderingServer.frame_post_draw


func _point(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])
