## A plain CharacterBody3D with its origin at its feet: it can't jump or step up.
extends CharacterBody3D

const SPEED := 6.0
## Metres from a corner of a path at which it turns to the next.
const NEAR := 0.12


func stand(frames: int) -> void:
	for frame in frames:
		await _step(Vector3.ZERO)


## Returns false if it is blocked or falls.
func follow(corners: Array) -> bool:
	var rate := Engine.physics_ticks_per_second
	for corner: Vector3 in corners:
		var frames_left := int(3.0 * rate * position.distance_to(corner) / SPEED) + rate
		while _towards(corner).length() > NEAR:
			frames_left -= 1
			if frames_left < 0:
				return false
			await _step((_towards(corner) * rate).limit_length(SPEED))
		if position.y < corner.y - 0.5:
			return false
	return true


## How far it gets in ten frames of walking from a spot.
func push(from: Vector3, way: Vector3) -> float:
	position = from + Vector3.UP * 0.02
	for frame in 10:
		move_and_collide(way * SPEED / Engine.physics_ticks_per_second)
	return (position - from).dot(way)


func _towards(corner: Vector3) -> Vector3:
	return (corner - position).slide(Vector3.UP)


func _step(pace: Vector3) -> void:
	await get_tree().physics_frame
	velocity = Vector3(pace.x, velocity.y, pace.z)
	if not is_on_floor():
		velocity += get_gravity() * get_physics_process_delta_time()
	move_and_slide()
