## Loads a level's model: as the editor imported it, or else from its file, with the same result.
extends RefCounted

## Why the last load failed.
var error := ""


static func nodes_by_name(model: Node3D) -> Dictionary[String, Node3D]:
	var nodes: Dictionary[String, Node3D] = {}
	for node: Node3D in model.find_children("*", "Node3D", true, false):
		nodes[node.name] = node
	return nodes


## Null if it fails.
func load_model(sidecar_path: String, file: String) -> Node3D:
	var path := sidecar_path.get_base_dir().path_join(file)
	var model: Node3D
	if _has_current_import(path):
		model = (load(path) as PackedScene).instantiate()
	elif not FileAccess.file_exists(path):
		error = "%s names the model %s, which is missing. Run `undercroft build`."
		error %= [sidecar_path, path]
		return null
	else:
		model = _read(path)
		if not model:
			error = "%s can't be read as glTF. Run `undercroft build` to write it again." % path
			return null
		_follow_hints(model)
	if _make_marked_solid(model):
		var warning := "Undercroft: %s was built for another engine, so its lights, props and"
		push_warning((warning + " navmesh won't suit Godot. Build with `--engine godot`.") % path)
	return model


## A build since the editor last looked leaves an import that doesn't match the sidecar.
func _has_current_import(path: String) -> bool:
	if not path.begins_with("res://") or not ResourceLoader.exists(path):
		return false
	var settings := ConfigFile.new()
	# An exported game has only the import.
	if not FileAccess.file_exists(path) or settings.load(path + ".import") != OK:
		return true
	var imported: String = settings.get_value("remap", "path", "")
	var record := ConfigFile.new()
	if record.load(imported.get_basename() + ".md5") != OK:
		return false
	return record.get_value("", "source_md5", "") == FileAccess.get_md5(path)


func _read(path: String) -> Node3D:
	var document := GLTFDocument.new()
	var state := GLTFState.new()
	if document.append_from_file(path, state) != OK:
		return null
	return document.generate_scene(state)


## Does what the editor's importer does for the ending of a node's name.
func _follow_hints(model: Node3D) -> void:
	var occluders: Array[MeshInstance3D] = []
	for node: MeshInstance3D in model.find_children("*-*", "MeshInstance3D", true, false):
		var plain := node.name.get_slice("-", 0)
		var made: Node3D
		match node.name.get_slice("-", 1):
			"col":
				node.name = plain
				node.add_child(_body(node.mesh.create_trimesh_shape()))
				continue
			"colonly":
				made = _body(node.mesh.create_trimesh_shape())
			"convcolonly":
				made = _body(node.mesh.create_convex_shape())
			"navmesh":
				made = _region(node.mesh)
			"occonly":
				occluders.append(node)
				continue
			_:
				continue
		made.name = plain
		made.transform = node.transform
		node.replace_by(made)
		node.free()
	if occluders:
		model.add_child(_joined_occluder(occluders))
	for node in occluders:
		node.free()


## For other engines, extras mark what is solid. Says whether any did.
func _make_marked_solid(model: Node3D) -> bool:
	var is_marked := false
	for node: Node3D in model.find_children("*", "Node3D", true, false):
		var extras: Dictionary = node.get_meta("extras", {})
		# On a prop or a room it may be the user's own key.
		if extras.size() == 1 and extras.get("solid") is bool and not node.name.ends_with("_part"):
			is_marked = true
			for part: Node in [node] + node.get_children():
				if part is MeshInstance3D:
					part.add_child(_body(part.mesh.create_trimesh_shape()))
	return is_marked


func _body(shape: Shape3D) -> StaticBody3D:
	var body := StaticBody3D.new()
	var collider := CollisionShape3D.new()
	body.name = "StaticBody3D"
	collider.name = "CollisionShape3D"
	collider.shape = shape
	body.add_child(collider)
	return body


func _region(mesh: Mesh) -> NavigationRegion3D:
	var region := NavigationRegion3D.new()
	var navmesh := NavigationMesh.new()
	navmesh.create_from_mesh(mesh)
	region.navigation_mesh = navmesh
	return region


func _joined_occluder(nodes: Array[MeshInstance3D]) -> OccluderInstance3D:
	var vertices := PackedVector3Array()
	var indices := PackedInt32Array()
	for node in nodes:
		var arrays := node.mesh.surface_get_arrays(0)
		for index: int in arrays[Mesh.ARRAY_INDEX]:
			indices.append(vertices.size() + index)
		vertices.append_array(node.transform * arrays[Mesh.ARRAY_VERTEX])
	var shape := ArrayOccluder3D.new()
	shape.set_arrays(vertices, indices)
	var occluder := OccluderInstance3D.new()
	occluder.name = "OccluderInstance3D"
	occluder.occluder = shape
	return occluder
