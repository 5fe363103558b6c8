# `koma new` and `koma run DIR`, with a real compiler: a project is made, tested, linked into one
# program, and edited while it runs.
set -eu
scratch=$(mktemp -d)
game=''
trap 'kill $game 2>/dev/null || :; wait; rm -rf "$scratch"' EXIT
trap 'exit 1' HUP INT TERM
cd "$scratch"
export XDG_DATA_HOME="$scratch/data"

fail() {
    echo "FAILED: $*"
    cat log 2>/dev/null
    exit 1
}

# await COUNT WORDS: until the log has that many lines with them. Only a failing test meets the limit.
await() {
    give_up=$(($(date +%s) + 120))
    until [ "$(grep -c "$2" log)" -ge "$1" ]; do
        kill -0 "$game" 2>/dev/null || fail "the game ended before: $2"
        [ "$(date +%s)" -lt "$give_up" ] || fail "never happened: $2"
        sleep 0.05
    done
}

hash_of() { "$@" --headless --ticks 600 --stats stats.json >log 2>&1 && grep state_hash stats.json; }

# edit LINE: puts it at the top of the endless task's loop.
edit() { sed "s|^    for (;;) {\$|& $1|" original.c >"$project/game.c"; }

project="$scratch/星の 旅 (it's #1 & \`more\`)"
"$KOMA" new "$project" >log 2>&1 || fail "koma new"
grep -qF "name = \"星の 旅 (it's #1 & \`more\`)\"" "$project/koma.ini" || fail "the name is not kept"
cp "$project/game.c" original.c
! "$KOMA" new "$project" >log 2>&1 || fail "koma new wrote over a project"

loaded=$(hash_of "$KOMA" run "$project") || fail "koma run"
[ ! -s log ] || fail "the template has warnings"
ctest --test-dir "$project/.koma" --no-tests=error >log 2>&1 || fail "the project's own tests"

cmake --build "$project/.koma" >log 2>&1 || fail "the single program does not build"
program=$(find "$project/.koma" -maxdepth 1 -name '*_program')
[ "$(hash_of "$program")" = "$loaded" ] || fail "the single program plays differently"
cp "$project/koma.ini" original.ini
printf '[settings]\r\nloop.sead = 7\r\n' >>"$project/koma.ini"
! hash_of "$program" || fail "the single program ignores its project file"
grep -q 'koma.ini:[0-9]*: .*did you mean "loop.seed"' log || fail "the typo is not named"
cp original.ini "$project/koma.ini"

# The project's build folder is of no use where it has moved to.
mv "$project" hello
project="$scratch/hello"
edit 'oops;'
! "$KOMA" run hello --headless --ticks 1 >log 2>&1 || fail "a broken project ran"
grep -q 'game.c:[0-9]*:[0-9]*: error' log || fail "the compiler's error is not shown"

edit 'koma_log(k, KOMA_LOG_INFO, "first edition");'
"$KOMA" run hello --headless --fps 60 --watch >log 2>&1 &
game=$!
await 1 'first edition'

edit 'oops;'
await 1 'The build failed. The old code goes on'
await 1 'game.c:[0-9]*:[0-9]*: error'
await $(($(grep -c 'first edition' log) + 1)) 'first edition'

edit '*(volatile int *)16 = 1;'
await 1 'crashed in its task drop_coins.*The old code is back, and paused'
line=$(grep -n volatile hello/game.c | cut -d: -f1)
! command -v addr2line >/dev/null || grep -q "game.c:$line: " log || fail "the crash's line is not named"

edit 'koma_log(k, KOMA_LOG_INFO, "second edition");'
await 1 'kept the state$'
await 1 'second edition'
