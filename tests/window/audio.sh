# A key press reaches the audio device, which here is SDL's driver that writes to a file. With no
# device at all the game still runs.
. "$(dirname "$0")/../support/window.sh"

is_heard() { [ "$(tr -d '\0' <"$scratch/heard" | wc -c)" -gt 10000 ]; }

export SDL_DISKAUDIOFILE="$scratch/heard" SDL_AUDIO_DISK_OUTPUT_FILE="$scratch/heard"
audio=disk
window_start piano
retry test -s "$scratch/heard"
! is_heard || fail "there is sound before any key"
xdotool key g
retry is_heard
window_finish Escape

audio=none
window_start piano
xdotool key g
wait_ticks 5
grep -q 'no audio device' "$scratch/log" || fail "the missing device went unmentioned"
window_finish Escape
