# Plays Breakout with real key presses and a real mouse.
. "$(dirname "$0")/../support/window.sh"

title=0 serve=2
paddle=breakout.paddle.motion.0

window_start breakout --seed 1
expect breakout.phase == $title
xdotool key space
wait_for breakout.phase == $serve
expect breakout.lives == 3

# A held key takes the paddle to the wall.
xdotool keydown Left
wait_for $paddle == 32
xdotool keyup Left keydown d
wait_for $paddle == 288
xdotool keyup d

# In this window the game is three times its size, with bars of 120 pixels at the sides.
xdotool windowmove "$window" 0 0 windowsize --sync "$window" 1200 720
wait_ticks 5
xdotool mousemove --window "$window" 420 300
wait_for $paddle '<' 101
expect $paddle '>=' 100

# A serve always reaches the bricks.
xdotool click 1
wait_for breakout.score '>' 0

xdotool key p
wait_for breakout.paused == 1
clock=$(value breakout.clock)
wait_ticks 10
expect breakout.clock == "$clock"

# With the paddle in the far corner, the ball is soon lost.
xdotool key Return keydown Left
wait_for breakout.lives '<' 3
xdotool keyup Left

# Losing the keyboard pauses the game, and lets go of a key that was held.
wait_for breakout.phase == $serve
xdotool keydown space
wait_for input.players.0.count == 2
xdotool windowunmap --sync "$window"
wait_for breakout.paused == 1
wait_for input.players.0.count == 1 # the pointer alone
xdotool keyup space windowmap --sync "$window" windowfocus --sync "$window"
wait_ticks 5

xdotool key alt+Return
wait_for window.fullscreen == true
expect breakout.paused == 1
xdotool key F11
wait_for window.fullscreen == false

xdotool key Down
wait_for breakout.pause_choice == 1
xdotool key Down
wait_for breakout.pause_choice == 2
xdotool key Return
wait_for breakout.phase == $title
window_finish Escape
