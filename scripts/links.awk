# Finds links in Markdown to a file or a heading that does not exist. Give it every page at once.
#     awk -f links.awk README.md docs/*.md
function tidy(path) {
    while (sub(/[^\/.][^\/]*\/\.\.\//, "", path)) continue
    return path
}

FNR == 1 { folder = FILENAME; sub(/[^\/]*$/, "", folder); fenced = 0 }
/^```/ { fenced = !fenced }
fenced { next }
/^#+ / {
    anchor = tolower($0)
    sub(/^#+ /, "", anchor)
    gsub(/[^a-z0-9_ -]/, "", anchor)
    gsub(/ /, "-", anchor)
    headings[FILENAME "#" anchor]
}
{
    line = $0
    gsub(/`[^`]*`/, "", line)
    for (; match(line, /\]\([^)]+\)/); line = substr(line, RSTART + RLENGTH)) {
        link = substr(line, RSTART + 2, RLENGTH - 3)
        if (link ~ /^https?:/) continue
        links[++count] = link ~ /^#/ ? FILENAME link : tidy(folder link)
        places[count] = FILENAME ":" FNR
    }
}
END {
    for (i = 1; i <= count; i++) {
        link = links[i]
        if (link ~ /#/ ? (link in headings) : link !~ /'/ && !system("test -e '" link "'")) continue
        print places[i] ": nothing is at " link
        broken = 1
    }
    exit broken
}
