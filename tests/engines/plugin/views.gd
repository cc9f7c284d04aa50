## Draws a level through the add-on's node, and counts draw calls. Arguments: TASK RESULT
## TASK is a list of shots. Those in a row with the same `sidecar` and `settings` share a scene.
extends SceneTree

const Level := preload("addons/undercroft/level.gd")
const Stage := preload("stage.gd")

var _view: Stage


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
		_view.aim(shot)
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
	_view = Stage.new(shot)
	var level := Level.new()
	level.show_minimap = false
	for setting: String in shot.settings:
		level.set(setting, shot.settings[setting])
	_view.add_child(level)
	root.add_child(_view)
	level.open(shot.sidecar)
