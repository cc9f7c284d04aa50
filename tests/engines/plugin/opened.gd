## Opens each sidecar with the add-on's node, and describes the scene. Arguments: RESULT SIDECAR...
extends SceneTree

const Level := preload("addons/undercroft/level.gd")


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	var level := Level.new()
	level.draw_only_near = false
	level.scenes = {"ghost": load("res://game/ghost.tscn")}
	var player := Node3D.new()
	player.add_to_group("player")
	root.add_child(player)
	root.add_child(level)
	await process_frame
	var seen: Array[Dictionary] = []
	level.failed.connect(func(message: String) -> void: seen.append({"error": message}))
	for path in arguments.slice(1):
		if level.open(path):
			seen.append(_describe(level))
	FileAccess.open(arguments[0], FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()


func _describe(level: Level) -> Dictionary:
	var nodes := {}
	var model := level.find_child("level", true, false)
	var flat_textures := 0
	for node: OccluderInstance3D in level.find_children("*", "OccluderInstance3D", true, false):
		var bounds := AABB(node.occluder.vertices[0], Vector3.ZERO)
		for vertex: Vector3 in node.occluder.vertices:
			bounds = bounds.expand(vertex)
		nodes["occluder"] = str([node.occluder.indices.size(), bounds.size.snappedf(0.01)])
	for node: Node3D in model.find_children("*", "Node3D", true, false):
		var facts := [node.get_class(), node.global_position.snappedf(0.01)]
		if node is OmniLight3D:
			facts += [snappedf(node.light_energy, 0.001), node.omni_range, node.omni_attenuation]
		if node is NavigationRegion3D:
			facts += [node.enabled, node.navigation_mesh.get_polygon_count()]
		if node is MeshInstance3D:
			var texture: Texture2D = node.mesh.surface_get_material(0).albedo_texture
			flat_textures += int(texture != null and not texture.get_image().has_mipmaps())
		nodes[str(model.get_path_to(node))] = str(facts)
	var ghosts: Array = level.sidecar.props.filter(
		func(prop: Dictionary) -> bool:
			var node := level.node_of(prop)
			return (
				node is CharacterBody3D
				and node.position.is_equal_approx(level.to_world(prop.position))
			)
	)
	return {
		"nodes": nodes,
		"flat_textures": flat_textures,
		"ghosts": ghosts.size(),
		"shut": range(level.sidecar.doors.size()).filter(level.is_shut),
		"plain_shapes": level.find_children("PlainShape", "", true, false).size(),
		"is_imported": model.owner.scene_file_path != "",
	}
