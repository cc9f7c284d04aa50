## Draws levels with no light but their own. Argument: TASK, a list of shots.
extends SceneTree


func _initialize() -> void:
	var shots: Array = JSON.parse_string(
		FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0])
	)
	for shot: Dictionary in shots:
		await _draw(shot)
	quit()


func _draw(shot: Dictionary) -> void:
	var view := SubViewport.new()
	view.size = Vector2i(shot.width, shot.height)
	view.own_world_3d = true
	view.render_target_update_mode = SubViewport.UPDATE_ALWAYS
	view.add_child(load(shot.model).instantiate())
	var camera := Camera3D.new()
	camera.fov = shot.fov
	camera.environment = Environment.new()
	camera.environment.background_mode = Environment.BG_COLOR
	camera.look_at_from_position(_point(shot.eye), _point(shot.target))
	view.add_child(camera)
	root.add_child(view)
	for frame in 2:
		await RenderingServer.frame_post_draw
	view.get_texture().get_image().save_png(shot.picture)
	view.free()


func _point(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])
