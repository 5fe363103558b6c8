#!/bin/sh
# Follows docs/tutorial.md, with the bot for a player. $1 is the koma command.
here=$(cd "$(dirname "$0")" && pwd)
program=$1
# shellcheck source=../support/command.sh
. "$here/../support/command.sh"
export CFLAGS="${CFLAGS:-} -Werror" SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy

# edit Above|Below|In ANCHOR: puts the standard input at the one line that holds ANCHOR.
edit() {
    cat >"$scratch/edit"
    touch output
    [ "$(grep -cF -- "$2" game.c)" = 1 ] || fail "game.c has not exactly one line with $2"
    line=$(grep -nF -- "$2" game.c | cut -d: -f1)
    case $1 in
    Above) before=$((line - 1)) after=$line ;;
    Below) before=$line after=$((line + 1)) ;;
    In) before=$((line - 1)) after=$((line + 1)) ;;
    esac
    { head -n "$before" game.c && cat "$scratch/edit" && tail -n "+$after" game.c; } >"$scratch/edited"
    cp "$scratch/edited" game.c
}

koma() {
    case $* in
    run*) set -- "$@" --headless --ticks 600 --set coins.bot=true --set "game.user_folder=$scratch/user" ;;
    replay*--verify) ;;
    replay*) set -- "$@" --headless ;;
    esac
    expect 0 "" "$@"
    ! grep 'error' output || fail "koma $* complains:"
}

awk -f "$here/steps.awk" "$here/../../docs/tutorial.md" |
    sed -e 's|^dist/.*|& --headless --ticks 60|' -e 's|^ctest.*|& >ctest.log|' >steps
# shellcheck source=/dev/null
. ./steps

grep 'first.*Passed' ctest.log || fail "the recording did not become a test"
ls "$scratch/user/records.ksave" dist/coins-*.tar.gz
# The menu's font goes along, wherever this machine has it.
set -- /usr/share/fonts/*/*/DotGothic16-*
[ ! -e "$1" ] || ls dist/*/fonts/DotGothic16-*
