#!/bin/sh
# The static checks of `./dev lint`, which has configured build-strict. $1 is the number of cores.
set -eu
cores=$1
files() { git ls-files -z "$@"; }

echo "== clang-format"
files '*.c' '*.h' '*.cpp' | xargs -0 clang-format --dry-run -Werror

echo "== shellcheck"
files dev .ci/run '*.sh' | xargs -0 shellcheck --external-sources --source-path=SCRIPTDIR

echo "== one random number to an expression"
files '*.c' '*.h' | xargs -0 awk -f scripts/random-order.awk

echo "== the cheat sheet is current, and links lead somewhere"
files 'include/koma/*.h' | xargs -0 awk -f scripts/api.awk | cmp -s - docs/api.md ||
    { echo "docs/api.md is out of date: run ./dev docs" && exit 1; }
files '*.md' | xargs -0 awk -f scripts/links.awk

echo "== each public header alone, as C11 and C++17"
compile() { "$@" -Iinclude -fsyntax-only -Wall -Wextra -Wconversion -Werror -; }
for header in include/koma/*.h; do
    line="#include <koma/${header##*/}>"
    echo "$line" | compile cc -std=c11 -x c
    echo "$line" | compile c++ -std=c++17 -x c++
    [ "$header" = include/koma/koma.h ] || grep -qF "$line" include/koma/koma.h ||
        { echo "koma.h lacks $line" && exit 1; }
done
c++ -std=c++17 -Iinclude -fsyntax-only -x c++ examples/hello/hello.c

echo "== everything, with warnings as errors"
cmake --build build-strict

echo "== only koma_ symbols"
{ nm -D --defined-only build-strict/lib/libkoma.so && nm -g --defined-only build-strict/lib/libkoma*.a; } |
    awk 'NF == 3 && $3 !~ /^(koma_|main$)/ { print "unprefixed symbol: " $3; found = 1 } END { exit found }'

echo "== clang-tidy"
scripts/tidy.sh "$cores" build-strict .
