## Plays one level and writes down what happened. Arguments: TASK RESULT
extends SceneTree

const Describe := preload("describe.gd")
const Walker := preload("walker.gd")
# The suite copies these out of docs/godot.md.
const LevelLoader := preload("level_loader.gd")
const LevelProps := preload("level_props.gd")
const Chaser := preload("chaser.gd")

var _task: Dictionary


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	_task = JSON.parse_string(FileAccess.get_file_as_string(paths[0]))
	await process_frame
	var walker: Walker = _with_capsule(Walker.new())
	root.add_child(walker)
	var loader := LevelLoader.new()
	loader.sidecar_path = _task.sidecar
	loader.player = walker
	root.add_child(loader)
	var spawn := walker.position

	var level := loader.get_child(0)
	var seen := {"nodes": Describe.nodes(level)}
	await walker.stand(30)
	seen.colliders = Describe.prop_colliders(level)
	seen.settled = Describe.list(walker.position)
	var settled := walker.position
	seen.forced = _push(walker, _task.gates)
	walker.position = settled
	seen.swapped = _swap_markers(level)
	for key in int(_task.keys):
		LevelProps.unlock(level, key)
	for prop: String in _task.removable:
		level.find_child(prop).queue_free()
	seen.walked = await _walk(walker)
	for prop in level.find_children("*_prop"):
		prop.free()
	seen.pushed = _push(walker, _task.probes)
	walker.free()
	if _task.landmarks or _task.stops:
		await _navigation_ready(spawn)
		seen.reached = _task.landmarks.map(func(goal): return _path_end(spawn, _point(goal)))
		seen.chased = await _chase(spawn)
	FileAccess.open(paths[1], FileAccess.WRITE).store_string(JSON.stringify(seen, "", false, true))
	quit()


func _point(list: Array) -> Vector3:
	return Vector3(list[0], list[1], list[2])


func _with_capsule(body: CharacterBody3D) -> CharacterBody3D:
	var collider := CollisionShape3D.new()
	collider.shape = CapsuleShape3D.new()
	collider.shape.radius = _task.walker.radius
	collider.shape.height = _task.walker.height
	collider.position.y = _task.walker.height / 2
	body.add_child(collider)
	return body


func _swap_markers(level: Node) -> Array:
	var stand_in := Marker3D.new()
	var scene := PackedScene.new()
	scene.pack(stand_in)
	stand_in.free()
	var scenes := {}
	for rule: String in _task.markers:
		scenes[rule] = scene
	LevelProps.swap_markers(level, scenes)
	return level.find_children("*", "Marker3D", true, false).map(Describe.pose)


func _push(walker: Walker, probes: Array) -> Array:
	return probes.map(func(it): return walker.push(_point(it.from), _point(it.way)))


func _walk(walker: Walker) -> Array:
	var ends := []
	for corners: Array in _task.route:
		var arrived := await walker.follow(corners.map(_point))
		ends.append(Describe.list(walker.position))
		if not arrived:
			break
	return ends


## The map is built on another thread, in real time.
func _navigation_ready(spawn: Vector3) -> void:
	var map := root.world_3d.navigation_map
	for attempt in 3000:
		if NavigationServer3D.map_get_iteration_id(map) > 0:
			if NavigationServer3D.map_get_closest_point_owner(map, spawn).is_valid():
				return
		OS.delay_msec(10)
		await physics_frame


func _path_end(from: Vector3, to: Vector3) -> Variant:
	var path := NavigationServer3D.map_get_path(root.world_3d.navigation_map, from, to, true)
	return Describe.list(path[-1]) if path else null


func _chase(spawn: Vector3) -> Array:
	var chaser := _with_capsule(Chaser.new())
	var agent := NavigationAgent3D.new()
	agent.name = "NavigationAgent3D"
	chaser.add_child(agent)
	chaser.position = spawn
	root.add_child(chaser)
	var ends := []
	for stop: Array in _task.stops:
		chaser.go_to(_point(stop))
		var before := Vector3.INF
		# Until it has stood still for half a second, or is falling.
		while chaser.position.distance_to(before) > 0.05 and chaser.velocity.y > -10:
			before = chaser.position
			await create_timer(0.5, true, true).timeout
		ends.append(Describe.list(chaser.position))
	return ends
