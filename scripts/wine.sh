# shellcheck shell=sh
# with_wine COMMAND...: runs it with a Windows and a display of its own, and then shuts both down.
# Wine's desktop stays on the display where it began, so all the tests share this one.
with_wine() (
    place=$(mktemp -d)
    export WINEPREFIX="$place/wine" WINEDEBUG=-all KOMA_SHARED_DISPLAY=yes
    # No .NET, no browser and no entries in the user's menus.
    export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
    export LC_ALL=C.UTF-8 # how Wine spells names on disk
    Xvfb -displayfd 3 -screen 0 1280x960x24 -nolisten tcp -noreset 3>"$place/display" 2>/dev/null &
    server=$!
    trap 'wineserver --kill; wineserver --wait; kill $server; rm -rf "$place"' EXIT
    trap 'exit 1' HUP INT TERM
    while [ ! -s "$place/display" ] && kill -0 $server; do sleep 0.05; done
    DISPLAY=:$(cat "$place/display")
    export DISPLAY

    mkdir "$WINEPREFIX"
    wineserver --persistent
    # Its services would hold open the output of whichever test started them.
    wine wineboot >"$place/log" 2>&1 || { cat "$place/log" && exit 1; }
    "$@"
)
