## Lists an imported level's nodes in the form that lib/scene.js reads.
extends RefCounted


static func nodes(level: Node) -> Array:
	return level.find_children("*", "Node3D", true, false).map(_node)


## By prop: the bounds of its shape, if the physics engine finds its body in the middle of them.
static func prop_colliders(level: Node3D) -> Dictionary:
	var colliders := {}
	var space := level.get_world_3d().direct_space_state
	for prop in level.find_children("*_prop"):
		for shape: CollisionShape3D in prop.find_children("*", "CollisionShape3D"):
			var box := _bounds(shape.global_transform * shape.shape.points)
			var query := PhysicsPointQueryParameters3D.new()
			query.position = box.get_center()
			if space.intersect_point(query).any(
				func(hit): return hit.collider == shape.get_parent()
			):
				colliders[prop.name] = {"min": list(box.position), "max": list(box.end)}
	return colliders


static func pose(node: Node3D) -> Dictionary:
	return {"at": list(node.global_position), "front": list(node.global_basis.z)}


static func list(point: Vector3) -> Array:
	return [point.x, point.y, point.z]


static func _node(node: Node3D) -> Dictionary:
	var entry := {
		"name": node.name,
		"class": node.get_class(),
		"parent": node.get_parent().name,
		"position": list(node.global_position),
		"light": node is OmniLight3D,
		"extras": node.get_meta("extras", {}),
	}
	if node is MeshInstance3D and node.is_visible_in_tree():
		if node.mesh.surface_get_primitive_type(0) == Mesh.PRIMITIVE_TRIANGLES:
			entry.mesh = _mesh(node)
	return entry


static func _mesh(node: MeshInstance3D) -> Dictionary:
	var corners := node.global_transform * node.mesh.get_faces()
	var box := _bounds(corners)
	var entry := {
		"triangles": corners.size() / 3.0, "min": list(box.position), "max": list(box.end)
	}
	var vertices: PackedVector3Array = node.mesh.surface_get_arrays(0)[Mesh.ARRAY_VERTEX]
	entry.vertices = Array(node.global_transform * vertices).map(list)
	var material := node.get_active_material(0) as BaseMaterial3D
	if material:
		entry.material = {
			"name": material.resource_name,
			"opaque": material.transparency == BaseMaterial3D.TRANSPARENCY_DISABLED,
			"texture": _image(material.albedo_texture),
			"normal": _image(material.normal_texture if material.normal_enabled else null),
			"roughness": _image(material.roughness_texture),
			"metal": _image(material.metallic_texture),
			"glows": material.emission_enabled and material.emission.get_luminance() > 0,
		}
	return entry


static func _bounds(points: PackedVector3Array) -> AABB:
	var box := AABB(points[0], Vector3.ZERO)
	for point in points:
		box = box.expand(point)
	return box


static func _image(texture: Texture2D) -> Variant:
	if not texture:
		return null
	return {"name": texture.resource_path.get_file(), "width": texture.get_width()}
