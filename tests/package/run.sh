#!/bin/sh
# Takes the last commit as a stranger would: fetch, install, remove the source, then make and pack a
# game. $1 is a finished build folder, for CPack.
set -eu
here=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export XDG_DATA_HOME="$scratch/data"

fail() { echo "FAILED: $*" && exit 1; }
quietly() { "$@" >"$scratch/log" 2>&1 || { cat "$scratch/log" && fail "$*"; }; }
hash_of() { "$@" --headless --ticks 200 --stats "$scratch/stats" && grep state_hash "$scratch/stats"; }

echo "== CPack"
quietly cpack --config "$1/CPackConfig.cmake" -B "$scratch/cpack"
tar tf "$scratch"/cpack/komaloop-*.tar.gz | grep -q '/bin/koma$' || fail "the package lacks bin/koma"

echo "== FetchContent"
root=$(git -C "$here" rev-parse --show-toplevel)
quietly cmake -S "$here/fetching" -B "$scratch/fetching" -GNinja -DKOMA_INSTALL=ON -DKOMA_EXAMPLES=ON \
    -DURL="file://$root" -DCOMMIT="$(git -C "$root" rev-parse HEAD)"
quietly cmake --build "$scratch/fetching"
quietly "$scratch/fetching/fetched" --headless --ticks 3

echo "== installed, moved, and with its source gone"
quietly cmake --install "$scratch/fetching" --prefix "$scratch/first"
prefix=$scratch/prefix
mv "$scratch/first" "$prefix"
rm -rf "$scratch/fetching"
cd "$scratch"
PATH=$prefix/bin:$PATH
readelf -d "$prefix/lib/libkoma.so" | grep -q 'SONAME.*libkoma.so.0' || fail "no SONAME"
quietly koma run breakout --headless --ticks 100 --set breakout.autoplay=true --screenshot shot.png

echo "== find_package"
quietly cmake -S "$here/finding" -B finding -GNinja -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build finding
for program in engine_koma engine_static pacer; do quietly "finding/$program"; done
! ldd finding/pacer | grep -E 'koma|SDL|libm\.' || fail "the pacer needs more than libc"

echo "== pkg-config"
export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
# shellcheck disable=SC2046 # the flags are several words
quietly cc "$here/finding/pacer.c" $(pkg-config --cflags --libs koma-pacer) -o pacer
# shellcheck disable=SC2046
quietly cc "$here/finding/engine.c" $(pkg-config --cflags --libs koma) -o engine
quietly ./pacer
quietly env LD_LIBRARY_PATH="$prefix/lib" ./engine

echo "== koma new, run and pack"
game="$scratch/my ゲーム"
quietly koma new "$game"
sed -i 's/koma_draw_text(k, koma_xy(4, 4), "Coins/koma_text_draw(k, koma_xy(4, 4), NULL, "コイン/' "$game/game.c"
expected=$(hash_of koma run "$game" --screenshot developed.png)
quietly koma pack "$game"
quietly koma pack "$game"
mkdir friend
tar xf "$game"/dist/*.tar.gz -C friend

echo "== fonts of the project's own, text in any file, and no earlier archive"
sed -i 's/コイン/Coins/' "$game/game.c"
mkdir "$game/fonts"
touch "$game/fonts/OFL.txt"
for words in 'コイン' '\u30b3'; do
    printf 'coin: "%s"\n' "$words" >"$game/art/words.yaml"
    quietly koma pack "$game" --out lettered
    [ "$(ls friend/*/fonts)" = "$(cd lettered/*/fonts && ls -- *.[ot]t[fc])" ] || fail "no font for $words"
done
ls lettered/*/fonts/OFL.txt >/dev/null
cp "$game/koma.ini" koma.ini
sed -i '/^files/d' "$game/koma.ini"
quietly koma pack "$game" --out whole
[ -z "$(find whole -mindepth 2 -name '*.tar.gz')" ] || fail "an earlier release was packed"
mv koma.ini "$game"

echo "== a file that koma.ini leaves out is found by packing"
mkdir "$game/other"
sed -i 's/^files = art/files = other/' "$game/koma.ini"
! koma pack "$game" 2>log || fail "a game with no art was packed"
grep -q 'art/sprites.png' log || fail "the missing file was not named"

echo "== the release, with the engine and the project gone"
rm -rf "$game" "$prefix"
program=$(find friend -maxdepth 2 -type f -perm -u+x)
[ "$(hash_of "$program" --set text.system_fonts=false --screenshot packed.png)" = "$expected" ] ||
    fail "the packed game plays differently"
cmp developed.png packed.png || fail "the packed game looks different"
ldd "$program" | grep libSDL | grep -q friend/ || fail "it does not use its own SDL"
! "$program" --with rewind --headless --ticks 1 2>/dev/null || fail "it has a development plugin"
ls friend/*/licenses/*sdl* friend/*/licenses/fonts-* friend/*/licenses/xxhash.txt >/dev/null
echo "package: 1 passed, 0 failed"
