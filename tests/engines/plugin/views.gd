## Draws a level through the add-on's node, and counts draw calls. Arguments: TASK RESULT
## TASK is a list of shots. Those in a row with the same `sidecar` and `settings` share a scene.
extends SceneTree

const Level := preload("addons/undercroft/level.gd")

var _view: SubViewport


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var staged := []
	var calls: Array[int] = []
	await process_frame
	for shot: Dictionary in JSON.parse_string(FileAccess.get_file_as_string(arguments[0])):
		if staged != [shot.sidecar, shot.settings]:
			staged = [shot.sidecar, shot.settings]
			_stage(shot)
		_view.debug_draw = (
			Viewport.DEBUG_DRAW_UNSHADED if shot.get("unshaded") else Viewport.DEBUG_DRAW_DISABLED
		)
		_view.get_camera_3d().look_at_from_position(_point(shot.eye), _point(shot.target))
		for frame in 2:
			await RenderingServer.frame_post_draw
		_view.get_texture().get_image().save_png(shot.picture)
		calls.append(
			_view.get_render_info(
				Viewport.RENDER_INFO_TYPE_VISIBLE, Viewport.RENDER_INFO_DRAW_CALLS_IN_FRAME
			)
		)
	FileAccess.open(arguments[1], FileAccess.WRITE).store_string(JSON.stringify(calls))
	quit()


## Occlusion culling is off, so that the add-on alone keeps the draw calls down.
func _stage(shot: Dictionary) -> void:
	if _view:
		_view.free()
	_view = SubViewport.new()
	_view.size = Vector2i(shot.width, shot.height)
	_view.own_world_3d = true
	_view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	var level := Level.new()
	level.show_minimap = false
	for setting: String in shot.settings:
		level.set(setting, shot.settings[setting])
	var camera := Camera3D.new()
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	_view.add_child(level)
	_view.add_child(camera)
	if shot.get("sun"):
		var sun := DirectionalLight3D.new()
		sun.shadow_enabled = true
		sun.basis = Basis.looking_at(_point(shot.sun))
		_view.add_child(sun)
	root.add_child(_view)
	level.open(shot.sidecar)


func _point(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])
