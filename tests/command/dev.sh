# ./dev on a pretend system, whose package manager only takes notes. Argument: the command.
root=$(cd "$(dirname "$0")/../.." && pwd)
# shellcheck source=../support/command.sh
. "$root/tests/support/command.sh"

mkdir -p bin tree/build/bin
cp -R "$root/dev" "$root/scripts" tree
program=$scratch/tree/dev
printf '%s\n' 'build cmd:widget widget-dev - - -' 'test cmd:gadget gadget-dev - - -' \
    'fonts cmd:font font-files - - -' >tree/scripts/packages.txt

fake() { printf '#!/bin/sh\n%s\n' "$2" >"$1" && chmod +x "$1"; }
fake bin/cmake :
fake bin/uname 'echo Linux'
fake bin/sudo 'exit 1'
fake bin/apt-get "echo \"\$*\" >>'$scratch/installed'; cp '$scratch/bin/cmake' '$scratch/bin/widget'"
# Ten seconds of play are cut short.
fake tree/build/bin/koma "exec '$1' \"\$@\" --ticks 3"
PATH=$scratch/bin:$PATH
unset DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
exec </dev/null

fake bin/id 'echo 1000'
expect 1 'please install: widget-dev' run
grep -q 'sudo .*apt-get install .* widget-dev' output || fail "the command was not shown"
[ ! -e installed ] || fail "it installed without asking"

fake bin/id 'echo 0'
expect 0 'There is no display' run
[ -s tree/build/screenshot.png ] || fail "there is no screenshot"
grep -q widget-dev installed || fail "it did not install what was missing"
! grep -q 'gadget' installed || fail "it installed more than Breakout needs"

expect 0 '' run --headless --stats here.json
[ -s here.json ] || fail "a relative path did not start from the caller's folder"

# A display that is named, with no way to reach it.
export DISPLAY=gone SDL_VIDEODRIVER=gone
expect 0 'Screenshot: ' run
expect 2 'unknown option' run --nonsense
expect 2 'no target' test --target nonsense

mkdir -p tree/bench/speed tree/build-bench/bin
touch tree/bench/speed/CMakeLists.txt
fake tree/build-bench/bin/bench_speed 'echo "measured $*"'
expect 0 'measured --json' bench speed --json
expect 0 'measured' bench
