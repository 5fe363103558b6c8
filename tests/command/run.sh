# The options of `koma run`, with good and bad values. Argument: the command.
program=$1
# shellcheck source=../support/command.sh
. "$(dirname "$0")/../support/command.sh"

# With no --ticks, a refusal that waited for the end of the run would never come.
refuses() {
    wanted=$1 text=$2
    shift 2
    expect "$wanted" "$text" run hello --headless "$@"
}

refuses 2 'loop.ticks: "1.5"' --ticks 1.5
refuses 2 'loop.fps: "nan"' --fps nan
refuses 2 'loop.seed' --seed 18446744073709551616
refuses 2 'NAME=VALUE' --set loop.fps
refuses 2 'did you mean "loop.speed"' --set loop.speeed=2
refuses 2 'did you mean --ticks' --tick 1
refuses 2 'did you mean stats' --without stat
refuses 2 '--headless takes no value' --headless=1
refuses 2 '--ticks takes N' --ticks
refuses 2 '--screenshot takes FILE.png' --screenshot --ticks=1
refuses 2 '--stats takes FILE.json' --ticks 1 --stats ''
refuses 2 'cannot also be headless' --with sdl
refuses 1 'no such file' --with nothing
refuses 1 'needs draw' --without draw
for option in --stats --screenshot; do
    refuses 1 'there is no folder nowhere' "$option" nowhere/file
    refuses 1 'it is a folder' "$option" "$scratch"
done

play() {
    expect 0 '' run breakout --headless --ticks 500 --set breakout.autoplay=true --stats stats "$@"
    grep -q '"draws":.500,' stats || fail "not every tick was drawn"
    hash=$(grep state_hash stats)
}
play --seed 1 --screenshot=--odd.png
[ -s ./--odd.png ] || fail "there is no screenshot"
first=$hash
play --seed 1 --without keys --without tempo
[ "$hash" = "$first" ] || fail "one seed gave two games"
play --seed 2
[ "$hash" != "$first" ] || fail "two seeds gave one game"

# A background job would ignore Ctrl+C; `timeout` passes it on to a child that does not.
command -v timeout >/dev/null || exit 0
timeout 60 "$program" run hello --headless --fps 60 --trace trace --stats last >output 2>&1 &
until grep -qs '"frame"' trace; do
    kill -0 $! || fail "the game ended early"
    sleep 0.02
done
kill -INT $!
status=0
wait $! || status=$?
[ $status = 130 ] || fail "Ctrl+C gave status $status"
grep -q state_hash last || fail "Ctrl+C lost the statistics"
