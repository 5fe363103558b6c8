# The console, typed in with a real keyboard.
. "$(dirname "$0")/../support/window.sh"

window_start hello
xdotool key grave
wait_ticks 2
xdotool type 'loop.spe'
xdotool key Tab
xdotool type '0.5'
xdotool key Return
wait_for loop.speed == 0.5

xdotool key Up BackSpace 7 5 Return
wait_for loop.speed == 0.75

xdotool key F9
retry grep -q 're-ran .* Nothing differs' "$scratch/log"
xdotool type quit
window_finish Return
