## Walks, jumps, and looks round with the mouse. Its origin is at its feet.
extends CharacterBody3D

## Metres a second.
@export var speed := 4.5
## Metres a second: enough to get out of a pit 1.3 m deep.
@export var jump_speed := 5.3
## Radians a second, with the arrow keys.
@export var turn_speed := 2.5
## Radians a pixel.
@export var mouse_speed := 0.003

@onready var _camera: Camera3D = $Camera3D


func _ready() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_CAPTURED


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventMouseButton:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event is InputEventMouseMotion and Input.mouse_mode == Input.MOUSE_MODE_CAPTURED:
		rotate_y(-event.relative.x * mouse_speed)
		_camera.rotation.x = clampf(_camera.rotation.x - event.relative.y * mouse_speed, -1.4, 1.4)


func _physics_process(delta: float) -> void:
	rotate_y(Input.get_axis("turn_right", "turn_left") * turn_speed * delta)
	var wish := Input.get_vector("walk_left", "walk_right", "walk_forward", "walk_back")
	var walk := basis * Vector3(wish.x, 0, wish.y) * speed
	velocity = Vector3(walk.x, velocity.y, walk.z) + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("jump"):
		velocity.y = jump_speed
	move_and_slide()
