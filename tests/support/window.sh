# Plays a game in a real window on a private X server, with real input. Source it from a script in
# tests/window:
#
#     window_start breakout --seed 1     # arguments of `koma run`
#     xdotool key space
#     wait_for breakout.match.lives == 3
#     window_finish Escape
#
# Nothing waits for a fixed time. The probe plugin publishes the game's state after every frame, and
# the test waits until that says what it expects.

set -eu
for program in Xvfb xdotool; do
    command -v "$program" >/dev/null || { echo "skipped: $program is not installed"; exit 77; }
done

# Xlib and D-Bus keep memory to the end. Tests on tests/support/rig.h find the engine's own leaks.
export ASAN_OPTIONS="${ASAN_OPTIONS:-}:detect_leaks=0"

scratch=$(mktemp -d)
server='' game=''
trap 'kill $game $server 2>/dev/null || :; wait; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM

fail() {
    echo "FAILED: $*"
    cat "$scratch/log" "$scratch/state" 2>/dev/null
    exit 1
}

# retry COMMAND...: until it succeeds. The limit only matters to a test that is failing.
retry() {
    give_up=$(($(date +%s) + 30))
    until "$@"; do
        [ -z "$game" ] || kill -0 "$game" 2>/dev/null || fail "the game ended before: $*"
        [ "$(date +%s)" -lt "$give_up" ] || fail "never happened: $*"
        sleep 0.02
    done
}

# value NAME: `frames`, a setting, or a described field such as scene.now.depth or koma.tick. The
# numbers of a vector or an array are NAME.0, NAME.1 and so on.
value() { awk -v name="$1" '$1 == name { print $2 }' "$scratch/state"; }

# holds NAME OPERATOR VALUE, with one of awk's comparisons.
holds() {
    awk -v name="$1" -v wanted="$3" "\$1 == name && \$2 $2 wanted { ok = 1 } END { exit !ok }" \
        "$scratch/state" 2>/dev/null
}

wait_for() { retry holds "$@"; }
expect() { holds "$@" || fail "expected $*"; }
wait_ticks() { wait_for koma.tick '>=' $(($(value koma.tick) + $1)); }

find_window() { window=$(xdotool search --onlyvisible --pid "$game" | tail -n 1) && [ "$window" ]; }

# Starts the game, and gives the keyboard to its window, whose id is then in $window.
# $subcommand may name another than `run`.
window_start() {
    if [ -z "$server${KOMA_SHARED_DISPLAY:-}" ]; then
        Xvfb -displayfd 3 -screen 0 1280x960x24 -nolisten tcp -noreset 3>"$scratch/display" \
            2>"$scratch/log" &
        server=$!
        retry test -s "$scratch/display"
        DISPLAY=:$(cat "$scratch/display")
        export DISPLAY
    fi
    rm -f "$scratch/state"
    SDL_VIDEODRIVER=x11 SDL_AUDIODRIVER=${audio:-dummy} SDL_AUDIO_DRIVER=${audio:-dummy} \
        "$KOMA" "${subcommand:-run}" "$@" --set game.scratch=true --with "$KOMA_PROBE" \
        --set "probe.file=$scratch/state" >"$scratch/log" 2>&1 &
    game=$!
    wait_for frames '>' 1
    retry find_window
    xdotool windowfocus --sync "$window"
    wait_for frames '>' $(($(value frames) + 2))
}

# window_finish KEY: presses the key that quits, and expects a clean exit with no error in the log.
window_finish() {
    xdotool key "$1"
    wait "$game" || fail "the game's exit status is $?"
    game=''
    ! grep -q 'error' "$scratch/log" || fail "the game logged an error"
}
