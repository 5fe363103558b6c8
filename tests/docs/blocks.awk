# Writes each ```c block of one page as a file to compile, and prints the files' names.
#     awk -v out=FOLDER/PAGE -v context=HEADER -f blocks.awk PAGE.md
#
# A block with an #include is a whole file. Any other is a fragment: it follows the page's header,
# or instead the declarations in a `<!-- context: ... -->` just before it, and its loose statements
# go into a function. `k`, `g` and `t` are the engine, the `game` and the running task.
function place() { return "#line " FNR " \"" FILENAME "\"\n" }

function write_block(file) {
    if (!is_whole) {
        print "#include \"fragment.h\"" >file
        print (own != "" ? own : context != "" ? "#include \"" context "\"" : "") >file
    }
    printf "%s", outer >file
    if (inner != "") printf "int fragment(void) {\n%sreturn 0;\n}\n", inner >file
    close(file)
    print file
}

!inside && /^<!-- context:/ { own = place(); in_comment = 1; sub(/^<!-- context:/, "") }
in_comment { in_comment = !sub(/-->.*/, ""); own = own $0 "\n"; next }
/^```c$/ { inside = 1; outer = inner = ""; is_whole = depth = in_definition = 0; next }
inside && /^```$/ { write_block(out "-" FNR ".c"); inside = 0 }
!inside { if (NF) own = ""; next }
{
    if (/^#include/) is_whole = 1
    code = $0
    gsub(/"([^"\\]|\\.)*"|'([^'\\]|\\.)*'/, "", code)
    sub(/ *\/\/.*/, "", code)
    if (!depth && (code ~ /^(#|static |typedef |enum |struct |KOMA_(TYPE|GAME|PLUGIN)\()/ ||
                   code ~ /^[a-z_0-9 ]+ \**[a-z_0-9]+\(.*[,{]$/ && code !~ /^(else|return) /))
        in_definition = 1
    if (in_definition || is_whole) outer = outer place() $0 "\n"
    else if (code != "") inner = inner place() $0 "\n"
    depth += gsub(/[({]/, "&", code) - gsub(/[)}]/, "&", code)
    if (!depth && code !~ /[=,\\]$/) in_definition = 0
}
