# Writes docs/api.md: each function and macro of the public headers, with the first sentence of the
# comment above it.
#     awk -f api.awk include/koma/*.h
function first_sentence(text) {
    if (match(text, /[^.]\. /)) text = substr(text, 1, RSTART + 1)
    sub(/:$/, ".", text)
    gsub(/\|/, "\\|", text)
    gsub(/_\*/, "_\\*", text)
    return text
}

function row(signature, remark) {
    gsub(/KOMA_API |KOMA_EXPORT |static inline | *KOMA_PRINTF\(.*\)/, "", signature)
    gsub(/ +/, " ", signature)
    gsub(/\( /, "(", signature)
    sub(/\((const )?koma_engine \*k/, "(k", signature)
    if (!rows++) {
        title = FILENAME
        sub(/.*\//, "", title)
        index_line = index_line " [" title "](#" substr(title, 1, length(title) - 2) "h)"
        index_line = index_line (++headers % 4 ? "" : "\n")
        page = page "\n## " title "\n\n" first_sentence(purpose)
        page = page " [Reference](../include/koma/" title ")\n\n| Call | Notes |\n| --- | --- |\n"
    }
    page = page "| `" signature "` | " first_sentence(remark != "" ? remark : comment) " |\n"
    comment = ""
}

FNR == 1 { purpose = comment = declaration = ""; rows = private = continued = 0; opening = 1 }
opening && /^\/\/ / { purpose = purpose (FNR > 1 ? " " : "") substr($0, 4); next }
{ opening = 0 }
/What the macros above are made of/ || /#define KOMA_API/ { private = 1 }
private { next }

# The body of a macro.
continued { continued = /\\$/; next }
/^\/\/ (    |----|clang-format)/ { next }
/^\/\/ / { comment = comment (comment != "" ? " " : "") substr($0, 4); next }
/^\/\/$/ { next }
/^#define / {
    continued = /\\$/
    if (!/_OPTIONS\(/ && match($0, /^#define [A-Za-z_0-9]+\([^)]*\)|^#define KOMA_ON_[A-Z_]+/))
        row(substr($0, 9, RLENGTH - 8), index($0, " // ") ? substr($0, index($0, " // ") + 4) : "")
    comment = ""
    next
}
declaration != "" || /^(KOMA_API|static inline) / {
    declaration = declaration (declaration != "" ? " " : "") $0
    if (!match(declaration, /;| \{/)) next
    remark = index($0, " // ") ? substr($0, index($0, " // ") + 4) : ""
    row(substr(declaration, 1, RSTART - 1), remark)
    declaration = ""
    next
}
{ comment = "" }

END {
    print "# API cheat sheet\n"
    print "Every function, macro and hook, generated from the headers by `./dev docs`. `k` is the"
    print "`koma_engine *`. A note may also cover the rows below it. The headers say the rest: ownership,"
    print "failure, and which [world](game.md#three-worlds) may make each call.\n"
    gsub(/\n /, "\n", index_line)
    sub(/\n$/, "", index_line)
    printf "%s\n%s", substr(index_line, 2), page
}
