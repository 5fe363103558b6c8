# `koma replay` as people use it. Arguments: the command, and the toy game's library.
program=$1 toy=$2
# shellcheck source=../support/command.sh
. "$(dirname "$0")/../support/command.sh"

record() { expect 0 '' run "$toy" --headless --ticks 300 --set toy.bot=on --record "$@"; }

record good.krec --set toy.bot_saves=on --seed 9
expect 0 'verified 300 ticks' replay "$toy" good.krec --verify
expect 0 '' replay "$toy" good.krec --headless --from 200

# planted FAULT TEXT: the fault is there both when the game is recorded and when it is checked.
planted() {
    record faulty.krec --set "toy.fault=$1"
    expect 1 "$2" replay "$toy" faulty.krec --verify --set "toy.fault=$1"
}

for fault in rand clock static; do
    planted $fault 'tick 100, plugin toy: toy.score is '
    grep -qF 'such as rand(), the clock or a static variable' output
done
planted time 'toy'
grep -qE 'toy.score is|the state of toy differs' output
planted host_data 'tick 100, plugin toy: toy.score is '
grep -qF 'after a snapshot is restored' output
planted latch 'tick 149, plugin toy: toy.score is '
planted draw_write 'tick 100, plugin toy: toy.sparks.items[1].at[1] is '
grep -qF 'drawing writes to the state' output
planted draw_cache 'tick 101, plugin toy: toy.score is '
grep -qF 'a tick reads something that a draw or a cue sets' output
planted draw_random 'tick 100: toy cannot call koma_random_int from a draw'

record plain.krec
for mode in --verify --headless; do
    expect 1 'in ticks 0 to 119: the state of toy differs' \
        replay "$toy" plain.krec $mode --set toy.fault=rules
done

# The game dies in tick 250 without a chance to write anything, and its recording dies there too.
expect 99 '' run "$toy" --headless --ticks 300 --set toy.bot=on --set toy.fault=crash \
    --record crash.krec
expect 99 'between ticks 250 and 359' replay "$toy" crash.krec --headless --set toy.fault=crash
expect 0 'verified 250 ticks' replay "$toy" crash.krec --verify --set toy.fault=crash --ticks 250

expect 0 '' replay "$toy" good.krec --frames frames --from 280 --every 7
[ "$(cd frames && echo *)" = '0.png 1.png 2.png' ]

expect 1 'not a komaloop recording' replay "$toy" frames/0.png --verify
expect 1 'missing.krec: cannot read' replay "$toy" missing.krec
expect 1 'this is a recording of toy, not of chess' \
    replay "$toy" good.krec --verify --set game.name=chess
expect 2 'Usage' replay "$toy"
expect 2 '--every' replay "$toy" good.krec --frames frames --every 0
expect 2 'has only 300 ticks' replay "$toy" good.krec --from 301
expect 2 '--from' replay "$toy" good.krec --from
expect 2 'are for koma run' replay "$toy" good.krec --record good.krec

# Nothing above was a person's game, so none of it touched the user's folder.
[ ! -e "$XDG_DATA_HOME" ]
mkdir user
expect 0 'verified' replay "$toy" good.krec --verify --set game.user_folder=user
[ -z "$(ls user)" ]
