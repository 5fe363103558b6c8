#!/bin/sh
# Compiles the C in the manual. $1 is the compiler. tutorial.sh builds the tutorial's.
set -eu
cd "$(dirname "$0")/../.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

blocks=0 status=0
for page in README.md docs/*.md docs/*/*.md examples/README.md examples/*/README.md; do
    [ "$page" != docs/tutorial.md ] || continue
    context=$(basename "$page" .md).h
    [ -f "tests/docs/context/$context" ] && context=context/$context || context=
    rm -f "$scratch"/*.c
    count=$(awk -v out="$scratch/block" -v context="$context" -f tests/docs/blocks.awk "$page" | wc -l)
    [ "$count" -gt 0 ] || continue
    blocks=$((blocks + count))
    "$1" -std=c11 -fsyntax-only -Iinclude -Itests/docs -Wall -Wextra -Wconversion -Werror \
        -Wno-unused-parameter "$scratch"/*.c || status=1
done
[ "$blocks" -gt 0 ] || status=1
echo "$blocks blocks"
exit $status
