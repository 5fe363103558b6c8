#!/bin/sh
# Runs each bundled example headless, and finds it in examples/README.md. $1 is the koma command.
examples=$(cd "$(dirname "$0")/../../examples" && pwd)
program=$1
shift
# shellcheck source=../support/command.sh
. "$examples/../tests/support/command.sh"

[ $# -gt 0 ]
for name; do
    expect 0 "" run "$name" --headless --ticks 240 --screenshot "$name.png"
    ! grep -qE 'error|warning' output || fail "$name complains:"
done
: >output
for folder in "$examples"/*/; do
    name=$(basename "$folder")
    grep -qF "[$name]($name" "$examples/README.md" || fail "examples/README.md lacks $name"
done
