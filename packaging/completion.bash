# SPDX-License-Identifier: MIT
# shellcheck shell=bash
# Verbs, options and their choices all come from the command's own help.

_scanout() {
	local scanout=$1 word=$2 previous=$3 verb=${COMP_WORDS[1]} words

	if ((COMP_CWORD == 1)) || [[ $verb == help ]]; then
		words="help --help --version $("$scanout" --help | sed -n '/^Examples/q; s/^  \([a-z]\+\) .*/\1/p')"
	elif [[ $word == -* ]]; then
		words=$("$scanout" "$verb" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
	elif [[ $previous == --device ]]; then
		words="memory window"
	elif [[ $previous == --connector ]]; then
		words=$(cd /sys/class/drm 2>/dev/null && compgen -G 'card*-*' | cut -d- -f2-)
	elif [[ $previous == --* ]]; then
		words=$("$scanout" "$verb" --help 2>/dev/null |
			awk -v option="$previous" '$1 == option && $2 ~ /[|]/ && $2 !~ /[A-Z]/ { print $2 }' | tr '|' ' ')
	elif [[ $verb == ctl && $previous == power ]]; then
		words="off on"
	elif [[ $previous == ctl || $previous == plymouth ]]; then
		words=$("$scanout" "$previous" --help | sed -n '/^Options\|^Examples/q; s/^  \([a-z][a-z-]*\).*/\1/p')
	fi
	mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _scanout scanout
