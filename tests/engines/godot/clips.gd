## Plays clips with the docs' script, and writes down the nodes before and after.
## Arguments: TASK RESULT
extends SceneTree

const Describe := preload("describe.gd")
# The suite copies this out of docs/godot.md.
const LevelClips := preload("level_clips.gd")


func _initialize() -> void:
	var paths := OS.get_cmdline_user_args()
	var task: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(paths[0]))
	var level: Node3D = load(task.model).instantiate()
	root.add_child(level)
	# Long enough for a clip that started by itself to move something.
	await create_timer(task.time).timeout
	var all: AnimationPlayer = level.get_node("AnimationPlayer")
	var seen := {"before": Describe.nodes(level), "missing": []}
	seen.looping = Array(all.get_animation_list()).filter(
		func(clip): return all.get_animation(clip).loop_mode != Animation.LOOP_NONE
	)
	for job: Dictionary in task.clips:
		var clip := "%s__%s_clip" % [job.owner, job.clip]
		if all.has_animation(clip):
			var player := LevelClips.play(level, level.find_child(job.owner), job.clip)
			player.advance(0)
			player.advance(task.time)
		else:
			seen.missing.append(clip)
	seen.after = Describe.nodes(level)
	FileAccess.open(paths[1], FileAccess.WRITE).store_string(JSON.stringify(seen))
	quit()
