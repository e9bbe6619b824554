#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: thermostat.sh [OPTION...]    Shows the thermostat, and answers its touches and keys.
target=22 typed='' shown=''

scanout draw "${0%.sh}.scene" --data "${0%.sh}.json" --events --listen "$@" | while read -r event x _ name; do
	case $event:$name:$x in
	*:slider:*) target=$((10 + (x + 2) / 5)) ;;
	down:[0-9]:* | key::[0-9]) typed=${typed#??}${name:-$x} ;;
	down:backspace:* | key::backspace) typed=${typed%?} ;;
	down:enter:* | key::enter) case $typed in [12]? | 30) target=$typed ;; esac; typed= ;;
	esac
	# ctl waits for a frame, and a finger moves more often than that.
	[ "$shown" = "$target $typed" ] || scanout ctl set target="$target" typed="$typed"
	shown="$target $typed"
done
