#!/bin/sh
# Any X program on the grid: snakemux run --dots -- sh x11.sh WIDTHxHEIGHT PROGRAM [ARG]...
# Xvfb is its screen, ffmpeg films that, and xdotool works its keys and mouse.
set -eu
screen=${1:?give the size of the X screen, such as 320x240, and then a program}
wide=${screen%x*} high=${screen#*x}
shift
for tool in Xvfb xauth mcookie ffmpeg xdotool "$1"; do
    command -v "$tool" >/dev/null || { echo "x11.sh: install $tool" >&2; exit 1; }
done

folder=$(mktemp -d) server='' film='' watcher='' key='' presses=0
trap 'trap "" TERM; kill -KILL $film $watcher 2>/dev/null || :
    kill $server || :; rm -r "$folder"; wait $server' EXIT
trap exit TERM

# Xvfb picks a free display, complaining of each that is taken, and lets in only those who have the
# cookie.
export XAUTHORITY="$folder/cookie" DISPLAY
unset WAYLAND_DISPLAY
cookie=$(mcookie)
touch "$XAUTHORITY"
xauth add :0 . "$cookie"
mkfifo "$folder/number"
Xvfb -displayfd 3 -screen 0 "${screen}x24" -auth "$XAUTHORITY" -nolisten tcp -noreset \
    3>"$folder/number" >"$folder/server" 2>&1 &
server=$!
DISPLAY=:$(cat "$folder/number")
[ "$DISPLAY" != : ] || { cat "$folder/server" >&2; exit 1; }
xauth add "$DISPLAY" . "$cookie"

printf 'mouse on\ntext %s\n' "$1"
# What the program and xdotool print is shown only if the program fails by itself.
{ "$@" >>"$folder/log" 2>&1 || cat "$folder/log" >&2; kill $$; } &
watcher=$!
ffmpeg -v error -probesize 32 -f x11grab -draw_mouse 0 -framerate 35 -i "$DISPLAY" \
    -threads 1 -c:v ppm -f image2pipe -flush_packets 1 - &
film=$!

# Prints X's name for one of tmux's.
keysym() {
    case $1 in
    C-?*) echo "ctrl+$(keysym "${1#C-}")" ;;
    M-?*) echo "alt+$(keysym "${1#M-}")" ;;
    S-?*) echo "shift+$(keysym "${1#S-}")" ;;
    Enter) echo Return ;;
    Space) echo space ;;
    BSpace) echo BackSpace ;;
    IC) echo Insert ;;
    DC) echo Delete ;;
    PPage) echo Prior ;;
    NPage) echo Next ;;
    [[:punct:]]) printf '0x%x\n' "'$1" ;;
    *) echo "$1" ;;
    esac
}

# From here on, what is printed is a command for xdotool.
mkfifo "$folder/commands"
xdotool - <"$folder/commands" >>"$folder/log" 2>&1 &
exec >"$folder/commands"
while read -r kind what x y button; do
    case $kind in
    size) # The picture is centred, and shrinks to fit or grows by a whole number.
        columns=$what rows=$x
        scale=$((1000 * columns / wide < 1000 * rows / high ? 1000 * columns / wide : 1000 * rows / high))
        scale=$((scale > 1000 ? scale / 1000 * 1000 : scale)) ;;
    key) # A terminal tells of no release, so a key is held until the next, or for 0.15 s.
        presses=$((presses + 1))
        echo $presses >"$folder/presses"
        held=$key key=$(keysym "$what")
        echo "${held:+keyup --delay 0 $held} keydown --delay 0 $key"
        { sleep 0.15; grep -qsx $presses "$folder/presses" && echo "keyup --delay 0 $key"; } & ;;
    mouse)
        x=$((wide / 2 + (2 * x + 1 - columns) * 500 / scale))
        y=$((high / 2 + (2 * y + 1 - rows) * 500 / scale))
        case $what$button in
        wheelup) set -- click 4 ;;
        wheeldown) set -- click 5 ;;
        drag*) set -- ;;
        *) set -- "mouse$what" "$button" ;;
        esac
        echo mousemove $((x < 0 ? 0 : x)) $((y < 0 ? 0 : y)) "$@" ;;
    esac
done
