# Plays Breakout with real key presses, and has its recording checked.
. "$(dirname "$0")/../support/window.sh"

window_start breakout --seed 1 --record "$scratch/played.krec"
xdotool key space
wait_for breakout.match.lives == 3
wait_ticks 10
start=$(value breakout.match.paddle.motion.0)
xdotool keydown Left
wait_for breakout.match.paddle.motion.0 '<' "$start"
xdotool keyup Left

xdotool key alt+Return
wait_for window.fullscreen == true
xdotool key F11
wait_for window.fullscreen == false
window_finish alt+F4
"$KOMA" replay breakout "$scratch/played.krec" --verify
