# Turns docs/tutorial.md into a shell script, from its second step on. An ```sh block runs as it is.
# A ```c block is an edit, which the sentence before it places. "Save" builds the game and runs it.
/^## / { step++ }
step < 2 { next }
/^```c$/ {
    if (way == "") print "fail 'line " FNR ": no sentence says where this code goes'"
    print "edit '" way "' '" anchor "' <<'END_OF_EDIT'"
    block = "c"
    next
}
/^```sh$/ { block = "sh"; next }
/^```$/ { if (block == "c") print "END_OF_EDIT"; block = way = ""; next }
block != "" { print; next }
/^(Above|Below|In place of) the line with `.*`:$/ { way = $1; split($0, parts, "`"); anchor = parts[2] }
/^Save/ { print "koma run ." }
