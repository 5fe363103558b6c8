#!/bin/sh
# tidy.sh CORES BUILD-FOLDER PATTERN [COMPILER FLAG...]: clang-tidy on that build's own C files
# whose paths match.
set -eu
cores=$1 folder=$2 pattern=$3
shift 3
# Handles and registers are integers that stand for pointers, and newlib names no parameters.
[ $# = 0 ] || others=-performance-no-int-to-ptr,-readability-inconsistent-declaration-parameter-name
[ $# = 0 ] || set -- "$@" -Wno-unknown-attributes
set -- "$@" -Wno-unknown-warning-option -Wno-ignored-optimization-argument \
    -Wno-unused-command-line-argument -fno-caret-diagnostics
for flag; do
    shift
    set -- "$@" "--extra-arg=$flag"
done
sed -n 's/^ *"file": "\(.*\.c\)",*$/\1/p' "$folder/compile_commands.json" | grep -v "/$folder/" |
    grep -E "$pattern" | sort -u | tr '\n' '\0' |
    xargs -0 -P "$cores" -n 4 clang-tidy --quiet --checks="${others:-}" -p "$folder" "$@"
