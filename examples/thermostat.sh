#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: thermostat.sh [OPTION...]    Shows the thermostat, and answers its touches and keys.
pad() { shift $((${1#pad.} + 1)) && echo "$1"; }
target=22 typed='' shown=''

scanout draw "${0%.sh}.scene" --data "${0%.sh}.json" --events --listen "$@" | while read -r event x _ name; do
	case $event:$name in down:pad.*) event=key x=$(pad "$name" 1 2 3 4 5 6 7 8 9 backspace 0 enter) ;; esac
	case $event:$x:$name in
	*:slider) target=$((10 + (x + 2) / 5)) ;;
	key:[0-9]:*) typed=${typed#??}$x ;;
	key:backspace:*) typed=${typed%?} ;;
	key:enter:*) case $typed in [12]? | 30) target=$typed ;; esac; typed= ;;
	esac
	# ctl waits for a frame, and a finger moves more often than that.
	[ "$shown" = "$target $typed" ] || scanout ctl set target="$target" typed="$typed"
	shown="$target $typed"
done
