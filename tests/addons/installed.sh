# Installs the build folder $1, and builds the add-ons outside the tree against that alone.
set -eux
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
cmake --install "$1" --prefix engine >/dev/null
cp -R engine/share/koma/examples/addons .
koma=engine/bin/koma

play() { $koma run breakout --headless --ticks 1200 --set breakout.autoplay=true "$@"; }
play --screenshot plain.png
play --screenshot lined.png --with addons/scanlines
if cmp plain.png lined.png; then exit 1; fi

play --record storm.krec --with addons/storm
$koma replay breakout storm.krec --verify --with addons/storm
if $koma replay breakout storm.krec --verify; then exit 1; fi

printf 'qoif\0\0\0\3\0\0\0\1\4\0\302\0\0\0\0\0\0\0\1' >dots.qoi
$koma sprite export dots.qoi --out frames --with addons/qoi
test -s frames/0.png

# The author's guide, followed to the letter: each file is the block that comes after its name.
mkdir clock
awk '/^`clock\/.*`:$/ { file = substr($0, 2, length($0) - 3) }
     /^```/ { inside = !inside; if (!inside) file = ""; next }
     inside && file { print >file }' engine/share/doc/koma/docs/plugins.md
play --screenshot timed.png --with clock
if cmp plain.png timed.png; then exit 1; fi
play --screenshot hidden.png --with clock --set clock.shown=false
cmp plain.png hidden.png
