# Packs Breakout with this machine's own command, and plays the release.
. "$(dirname "$0")/../support/window.sh"

root=$(cd "$(dirname "$0")/../.." && pwd)
cp -R "$root/examples/breakout" "$scratch/project"
"$root/build/bin/koma" pack "$scratch/project" --target windows --out "$scratch/out"
rm -r "$scratch/project"
mkdir "$scratch/プレイヤー"
cd "$scratch/プレイヤー"
cmake -E tar xf "$scratch"/out/breakout-windows-x86_64.zip
for licence in komaloop sdl zlib cjson xxhash; do
    test -s breakout-windows-x86_64/licenses/$licence.txt || fail "the release lacks the licence of $licence"
done

set -- --ticks 120 --seed 3 --set breakout.autoplay=true --set game.scratch=true --stats
wine breakout-windows-x86_64/breakout.exe "$@" windows.json
"$root/build/bin/koma" run breakout --headless "$@" linux.json
[ "$(grep state_hash windows.json)" = "$(grep state_hash linux.json)" ] ||
    fail "the release plays differently"
