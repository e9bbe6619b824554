#!/bin/sh
# SPDX-License-Identifier: MIT
# Usage: status.sh [FRAMES] | scanout draw -
# Sends the scene once, and then only the values that change.
set -eu

frames=${1:--1}
loads=

# Quoted, so that a value is only ever text.
put() {
	printf 'set %s "%s"\n' "$1" "$(printf %s "$2" | tr '\n' ' ' | sed 's/[\\"$]/\\&/g')"
}

cat "$(dirname "$0")/status.scene"
while :; do
	address=$(hostname -I 2>/dev/null | cut -d ' ' -f 1)
	load=$(cut -d ' ' -f 1 /proc/loadavg)
	loads=$(echo "$load ${loads:-$load}" | cut -d ' ' -f 1-60)

	put host "$(uname -n)"
	put address "${address:-no network}"
	put url "${address:+http://$address/}"
	put uptime "$(awk '{ printf "%d days, %d hours", $1 / 86400, $1 % 86400 / 3600 }' /proc/uptime)"
	put load "$load"
	put loads "$(echo "$loads" | tr ' ' '\n' | tac)"
	put memory "$(awk '/^MemTotal/ { all = $2 } /^MemAvailable/ { printf "%d", 100 - 100 * $2 / all }' /proc/meminfo)"
	put disk "$(df -P / | awk 'NR == 2 { printf "%d", $5 }')"
	echo present

	frames=$((frames - 1))
	[ "$frames" -ne 0 ] || break
	sleep 2
done
