## What Godot's defaults leave out of a level's picture.
extends RefCounted

const Spaces := preload("spaces.gd")

## Metres that a ceiling's slab reaches past it, and half its thickness.
const SLAB := 0.15


## Of all the meshes at and under `node`, in the frame of `level`.
static func bounds_of(node: Node3D, level: Node3D) -> AABB:
	var to_level := level.global_transform.affine_inverse()
	var boxes: Array[AABB] = []
	for part: Node in [node] + node.find_children("*", "MeshInstance3D", true, false):
		if part is MeshInstance3D:
			boxes.append(to_level * part.global_transform * part.get_aabb())
	if boxes.is_empty():
		return AABB()
	return boxes.reduce(func(all: AABB, box: AABB) -> AABB: return all.merge(box))


## For a gate or a key that the spec gave no model, so that a greybox can be played.
static func plain_shape(mesh: PrimitiveMesh, color: Color) -> MeshInstance3D:
	var material := StandardMaterial3D.new()
	material.albedo_color = color
	material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	mesh.material = material
	var shape := MeshInstance3D.new()
	shape.name = "PlainShape"
	shape.mesh = mesh
	return shape


static func show_bare_keys(sidecar: Dictionary, nodes: Dictionary[String, Node3D]) -> void:
	var dressed := {}
	for prop: Dictionary in sidecar.props:
		if prop.door < 0:
			dressed[prop.key] = true
	for key: Dictionary in sidecar.keys:
		if key.id not in dressed and key.node in nodes:
			var mesh := PrismMesh.new()
			mesh.size = Vector3.ONE * 0.4
			var shape := plain_shape(mesh, Color.GOLD)
			shape.position.y = 1
			nodes[key.node].add_child(shape)


## Godot imports an image in a file of its own as it would a sprite, and distant floors shimmer.
static func add_mipmaps(model: Node3D) -> void:
	var materials: Dictionary[Material, bool] = {}
	for node: MeshInstance3D in model.find_children("*", "MeshInstance3D", true, false):
		for surface in node.mesh.get_surface_count() if node.mesh else 0:
			if node.mesh.surface_get_material(surface) is BaseMaterial3D:
				materials[node.mesh.surface_get_material(surface)] = true
	var mended: Dictionary[Texture2D, Texture2D] = {}
	for material: BaseMaterial3D in materials:
		for slot in BaseMaterial3D.TEXTURE_MAX:
			var texture := material.get_texture(slot)
			if texture:
				if texture not in mended:
					mended[texture] = _with_mipmaps(texture)
				material.set_texture(slot, mended[texture])


## A ceiling has only an underside, so a sun shines through it. This lays an unseen slab on each.
static func add_ceiling_shadows(
	spaces: Spaces, nodes: Dictionary[String, Node3D], parent: Node3D
) -> void:
	var boxes: Array[AABB] = []
	for space in spaces.all:
		var name: String = space.entry.node
		var roof: Node3D = nodes.get(name + "_ceiling", nodes.get(name + "_model"))
		if not roof:
			continue
		# Over the crown, so that a vault or a cave's roof isn't inside it.
		var bounds := bounds_of(roof, parent)
		var whole := Rect2(bounds.position.x, bounds.position.z, bounds.size.x, bounds.size.z)
		for area: Rect2 in [whole] if space.is_room else space.areas:
			var corner := Vector3(area.position.x, bounds.end.y + SLAB + 0.01, area.position.y)
			boxes.append(AABB(corner, Vector3(area.size.x, 0, area.size.y)).grow(SLAB))
	if boxes.is_empty():
		return
	var slabs := MultiMeshInstance3D.new()
	slabs.name = "CeilingShadows"
	slabs.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_SHADOWS_ONLY
	slabs.multimesh = MultiMesh.new()
	slabs.multimesh.transform_format = MultiMesh.TRANSFORM_3D
	slabs.multimesh.mesh = BoxMesh.new()
	slabs.multimesh.instance_count = boxes.size()
	for index in boxes.size():
		var place := Transform3D(Basis.from_scale(boxes[index].size), boxes[index].get_center())
		slabs.multimesh.set_instance_transform(index, place)
	parent.add_child(slabs)


static func _with_mipmaps(texture: Texture2D) -> Texture2D:
	var image := texture.get_image()
	if not image or image.has_mipmaps():
		return texture
	image = image.duplicate()
	if image.decompress() != OK and image.is_compressed() or image.generate_mipmaps() != OK:
		return texture
	return ImageTexture.create_from_image(image)
