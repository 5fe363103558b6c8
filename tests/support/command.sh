# Runs a program as people do, in a scratch folder. Set $program to it, and source this.
set -eu
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_DATA_HOME="$scratch/data"

fail() {
    echo "FAILED: $*"
    cat output
    exit 1
}

# expect STATUS TEXT ARGUMENT...: runs the program, which must exit so and print the text.
expect() {
    wanted=$1 text=$2 status=0
    shift 2
    "${program:?}" "$@" >output 2>&1 || status=$?
    [ "$status" = "$wanted" ] && { [ -z "$text" ] || grep -qF -- "$text" output; } && return
    fail "${program##*/} $* gave status $status, not $wanted with \"$text\":"
}
