#!/bin/sh
# The tmux plugin: binds prefix + S, or @snakemux-key, to open the game, and fills in
# #{snakemux_status}. It runs on every load of the player's config, so it builds nothing; the first
# press of the key does.
set -eu
root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)

# The tmux in PATH may be of another version than the server, and then cannot talk to it.
server=${TMUX:-}
server=${server%,*}
tmux=/proc/${server##*,}/exe
case $(readlink "$tmux" 2>/dev/null) in
*/tmux*) ;;
*) tmux=tmux ;;
esac

# While tmux is starting, there is no client yet to tell.
complain() {
    (sleep 1 && "$tmux" display-message -d 5000 "snakemux: $1") >/dev/null 2>&1 &
    exit 0
}

# The command stands in an option, where no character of its path means anything to a format.
for option in status-left status-right; do
    line=$("$tmux" -u show-option -gv "$option")
    case $line in
    *'#{snakemux_status}'* | *'#{@snakemux-status}'*) ;;
    *) continue ;;
    esac
    # This version alone prints a backslash before what looks like a variable.
    [ "$("$tmux" display-message -p '#{version}')" != 3.4 ] ||
        line=$(printf %s "$line" | sed 's/\\\(\$[A-Za-z_{]\)/\1/g')
    line=$(printf %s "$line" | sed 's/#{snakemux_status}/#(#{@snakemux-status})/g; $s/;$/\\;/')
    "$tmux" set-option -g @snakemux-status "'$(printf %s "$root" | sed "s/'/'\\\\''/g")/scripts/status'" \; \
        set-option -g -- "$option" "$line"
done

key=$("$tmux" show-option -gqv @snakemux-key | tr -d '\r')
key=$(printf %s "${key:-S}" | sed 's/;$/\\;/')

# Asked about one key, tmux 3.7 to 3.7c print nothing, so this searches the whole list. A key has
# many spellings (c-s, ^S), and binding it for a moment in a table of our own gives the list's.
keys=$("$tmux" bind-key -T snakemux -- "$key" clock-mode \; list-keys \; \
    unbind-key -T snakemux -- "$key" 2>/dev/null) ||
    complain "@snakemux-key takes one of tmux's names of keys, such as S, F5 or C-s"
binding=$(printf '%s\n' "$keys" | awk '
    { sub(/^bind-key +(-r +)?-T +/, "") }
    $1 == "prefix" { bindings[$2] = $0 }
    $1 == "snakemux" { key = $2 }
    END { print bindings[key] }')
case $binding in
'' | *snake.conf*) ;;
*) complain 'its key is already bound; set @snakemux-key to a free key' ;;
esac

# source-file takes a glob pattern.
config=$(printf '%s/conf/snake.conf' "$root" | sed 's/[][*?\\]/\\&/g')
"$tmux" bind-key -N 'Play snakemux' -- "$key" source-file "$config"
