# Packs Breakout with this machine's own command, plays the release, and checks its
# recording on this machine.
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

wine breakout-windows-x86_64/breakout.exe --ticks 150 --set breakout.autoplay=true \
    --set game.scratch=true --record played.krec
"$root/build/bin/koma" replay breakout played.krec --verify
