# Plays Breakout with real key presses and a real mouse.
. "$(dirname "$0")/../support/window.sh"

serve=1
match=breakout.match
paddle=$match.paddle.motion.0
depth=scene.now.depth
user="game.user_folder=$scratch/user"

# press KEY...: each in a tick of its own.
press() {
    for key; do
        xdotool key "$key"
        wait_ticks 3
    done
}

window_start breakout --seed 1 --set "$user"
expect $match.lives == 0
xdotool key space
wait_for $match.phase == $serve
expect $match.lives == 3

# A held key takes the paddle to the wall.
xdotool keydown Left
wait_for $paddle == 42
xdotool keyup Left keydown d
wait_for $paddle == 346
xdotool keyup d

# In this window the game is twice its size, with bars of 120 pixels at the sides.
xdotool windowmove "$window" 0 0 windowsize --sync "$window" 1200 720
wait_ticks 5
xdotool mousemove --window "$window" 320 300
wait_for $paddle '<' 101
expect $paddle '>=' 100

# This serve reaches the bricks.
xdotool click 1
wait_for $match.score '>' 0

# Losing the keyboard pauses the game.
xdotool windowunmap --sync "$window"
wait_for $depth == 2
clock=$(value $match.clock)
xdotool windowmap --sync "$window" windowfocus --sync "$window"
wait_ticks 10
expect $match.clock == "$clock"

# The mouse opens the options and changes the language; the keys rebind "move left".
xdotool mousemove --window "$window" 500 386 click 1
wait_for $depth == 3
xdotool mousemove --window "$window" 740 350 click 1
wait_for breakout.language == ja
press Down Down Down Return Return
wait_for menu.listening_ticks '>' 0
press j Escape Escape
expect $depth == 2

xdotool key alt+Return
wait_for window.fullscreen == true
expect $depth == 2
xdotool key F11
wait_for window.fullscreen == false

score=$(value $match.score)
press Down Return
wait_for $depth == 1
window_finish Escape

# The next run has the language, the key and the game.
window_start breakout --set "$user"
expect breakout.language == ja
xdotool key Return
wait_for $match.score '>=' "$score"
xdotool keydown j
wait_for $paddle == 42
xdotool keyup j
press p Up Return
wait_for $depth == 1
window_finish Escape
