## Draws levels with no light but their own, or a sun. Argument: TASK, a list of shots.
extends SceneTree

# The suite copies this out of docs/godot.md.
const LevelLight := preload("level_light.gd")
const Stage := preload("stage.gd")

var _view: Stage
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
		_view.aim(shot)
		await RenderingServer.frame_post_draw
		_view.get_texture().get_image().save_png(shot.picture)
	quit()


## Loading is slow, so shots of one model in a row share the first one's size, lens and sun.
func _stage(shot: Dictionary) -> void:
	if _view:
		_view.free()
	_view = Stage.new(shot)
	_view.camera.fov = shot.fov
	_scenes.append(load(shot.model))
	var level := _scenes[-1].instantiate()
	_view.add_child(level)
	if shot.get("keep_sun_out"):
		LevelLight.keep_sun_out(level)
	root.add_child(_view)
	await RenderingServer.frame_post_draw
