## Loads a level by its sidecar, and writes down how it was imported. Arguments: SIDECAR RESULT
extends SceneTree


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	var seen := {"meshes": []}
	if FileAccess.file_exists(paths[0]):
		var sidecar: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(paths[0]))
		var level: Node = load(paths[0].get_base_dir().path_join(sidecar.model)).instantiate()
		seen.meshes = level.find_children("*", "MeshInstance3D").map(_mesh)
		level.free()
	FileAccess.open(paths[1], FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()


func _mesh(node: MeshInstance3D) -> Dictionary:
	var material: BaseMaterial3D = node.get_active_material(0)
	var textures := [material.albedo_texture, material.normal_texture].filter(is_instance_valid)
	var has_uv2: bool = node.mesh.surface_get_format(0) & Mesh.ARRAY_FORMAT_TEX_UV2 != 0
	return {
		"name": node.name,
		"mipmaps": textures.map(func(texture): return texture.get_image().has_mipmaps()),
		"takes_lightmap": has_uv2 and node.gi_mode == GeometryInstance3D.GI_MODE_STATIC,
	}
