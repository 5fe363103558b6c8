# Opens the editor in a window, on a set with a name that is not ASCII, and closes it by a key.
. "$(dirname "$0")/../support/window.sh"

cp -R "$(dirname "$0")/../../examples/duel" "$scratch/決闘"
"$KOMA" edit "$scratch/決闘/hero.anim.json" --set game.scratch=true --with "$KOMA_PROBE" \
    --set "probe.file=$scratch/state" >"$scratch/log" 2>&1 &
game=$!
wait_for frames '>' 0
retry find_window
xdotool getwindowname "$window" | grep -q hero.anim.json || fail "the title does not name the set"
xdotool windowfocus --sync "$window"
window_finish alt+F4
