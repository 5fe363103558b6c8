# Rewinds Breakout, quits, continues in a new process, and watches the first run's recording.
. "$(dirname "$0")/../support/window.sh"

serve=1
paddle=breakout.match.paddle.motion.0
user="game.user_folder=$scratch/user"

# From the pause menu to the title, and out.
leave() {
    wait_for scene.now.depth == 2
    xdotool key Up
    wait_for menu.cursors.1 == 2
    xdotool key Return
    wait_for scene.now.depth == 1
    window_finish Escape
}

window_start breakout --seed 1 --set "$user" --record "$scratch/run.krec"
xdotool key space
wait_for breakout.match.phase == $serve
xdotool keydown Right
wait_for $paddle == 346
xdotool keyup Right keydown BackSpace
wait_for koma.tick == 0
expect breakout.match.lives == 0
xdotool keyup BackSpace
wait_ticks 2
xdotool key space keydown Left
wait_for breakout.match.phase == $serve
wait_for $paddle == 42
xdotool keyup Left key p
leave
"$KOMA" replay breakout "$scratch/run.krec" --verify || fail "the rewound run does not verify"

window_start breakout --set "$user"
xdotool key space
wait_for breakout.match.phase == $serve
expect $paddle == 42
xdotool key p
leave

subcommand=replay
window_start breakout "$scratch/run.krec"
xdotool key End
wait_for loop.paused == true
expect $paddle == 42
last=$(value koma.tick)
xdotool key comma
wait_for koma.tick == $((last - 1))
xdotool key Home period
wait_for koma.tick == 1
eval "$(xdotool getwindowgeometry --shell "$window")"
xdotool mousemove --window "$window" $((WIDTH / 2)) $((HEIGHT - 12)) click 1
wait_for koma.tick '>=' $((last / 2 - 1))
expect koma.tick '<=' $((last / 2 + 1))
xdotool key Up space
wait_for koma.tick == "$last"
expect loop.speed == 2
window_finish Escape
