# SPDX-License-Identifier: MIT
# shellcheck shell=sh
# Copy it to ~kiosk/.profile. logind lends X the devices, so the user needs no group for them.
if [ -z "${DISPLAY-}" ] && [ "$(tty)" = /dev/tty1 ]; then
	exec startx /usr/local/bin/kiosk-app -- -background none -nocursor
fi
