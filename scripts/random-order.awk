# Finds two random numbers taken in one expression, whose order C leaves to the compiler.
#     awk -f random-order.awk game.c ...
# && || ?, the next declarator and the end of a condition are sequence points, so each starts a new count.
FNR == 1 { calls = depth = 0; condition = -1 }
{
    line = $0
    gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/, "", line)
    sub(/\/\/.*/, "", line)
    if (line ~ /^#/ && line !~ /^#define/) next
    gsub(/koma_(random_(int|float|chance)|rng_(next|int|float)) *\(/, "@(", line)
    gsub(/(^|[^A-Za-z0-9_])(if|while|switch) *\(/, "$(", line)
    gsub(/&&|\|\||\?|, [a-z_]+ = /, ";", line)
    # A brace after a parenthesis opens a block; any other may hold a list of initialisers.
    gsub(/\) \{/, ");", line)
    for (i = 1; i <= length(line); i++) {
        c = substr(line, i, 1)
        if (c == "$") condition = depth
        else if (c == "(") depth++
        else if (c == ")" && --depth == condition) { calls = 0; condition = -1 }
        else if (c == ";") calls = 0
        else if (c == "@" && ++calls == 2) {
            print FILENAME ":" FNR ": two random numbers in one expression; take each in a statement of its own"
            found = 1
        }
    }
}
END { exit found }
