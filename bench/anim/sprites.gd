# Prints the nanoseconds that Godot 3 spends on each playing AnimatedSprite in a frame, over an
# empty scene. No script steers or moves them, which is Godot at its cheapest.
extends SceneTree

const WARM_UP: int = 6
const PER_PARENT: int = 100

var count: int = int(OS.get_environment("ACTORS"))
var frames: int = int(OS.get_environment("FRAMES"))
var frame: int = 0
var started: int = 0
var empty_usec: int = -1


func populate() -> void:
	var clips := SpriteFrames.new()
	clips.set_animation_speed("default", 10)
	for _i in 6:
		clips.add_frame("default", ImageTexture.new())
	for _group in count / PER_PARENT:
		var parent := Node2D.new()
		for _i in PER_PARENT:
			var sprite := AnimatedSprite.new()
			sprite.frames = clips
			sprite.playing = true
			parent.add_child(sprite)
		root.add_child(parent)


func _initialize() -> void:
	OS.low_processor_usage_mode_sleep_usec = 0


func _idle(_delta: float) -> bool:
	frame += 1
	if frame == WARM_UP:
		started = OS.get_ticks_usec()
	if frame < WARM_UP + frames:
		return false
	var usec: int = OS.get_ticks_usec() - started
	if empty_usec < 0:
		empty_usec = usec
		frame = 0
		populate()
		return false
	printerr("ns ", 1000.0 * (usec - empty_usec) / frames / count)
	OS.kill(OS.get_process_id())  # freeing the scene would take longer than the measurement
	return false
