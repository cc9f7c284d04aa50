## Stands in for each prop called `ghost`. It follows a player that it has a path to.
extends CharacterBody3D

## Metres a second.
@export var speed := 1.5
## Metres.
@export var notices_within := 9.0

@onready var _agent: NavigationAgent3D = $NavigationAgent3D
@onready var _player: Node3D = get_tree().get_first_node_in_group("player")


func _physics_process(delta: float) -> void:
	if global_position.distance_to(_player.global_position) > notices_within:
		return
	if _agent.target_position.distance_to(_player.global_position) > 0.5:
		_agent.target_position = _player.global_position
	var way := Vector3.ZERO
	if not _agent.is_navigation_finished() and _agent.is_target_reachable():
		way = (_agent.get_next_path_position() - global_position).slide(Vector3.UP).normalized()
	velocity = Vector3(way.x * speed, velocity.y, way.z * speed) + get_gravity() * delta
	move_and_slide()
