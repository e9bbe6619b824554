#!/bin/bash
# SPDX-License-Identifier: MIT
# shellcheck disable=SC2154 # dracut sets the variables.

# 255 leaves the module out unless it is asked for by name.
check() {
	[[ $(/usr/lib/scanout/splash-helper when "$dracutsysrootdir") != never ]] || return 255
}

depends() {
	echo systemd
}

installkernel() {
	/usr/lib/scanout/splash-helper modules | instmods
}

install() {
	local units=/usr/lib/systemd/system

	inst_multiple /usr/bin/scanout /usr/lib/scanout/splash-helper cat ln rm setsid sleep udevadm \
		"$units"/scanout-{initrd,quit}.service{,.d/sandbox.conf} \
		"$units"/scanout-initrd.service.d/screen.conf \
		"$units"/systemd-ask-password-console.service.d/scanout.conf
	[[ -x /usr/sbin/plymouthd ]] || ln -sf /usr/bin/scanout "$initdir/usr/bin/plymouth"
	if [[ $(/usr/lib/scanout/splash-helper when "$dracutsysrootdir") == on-request ]]; then
		inst_simple /usr/lib/scanout/on-request.conf "$units"/scanout-initrd.service.d/on-request.conf
	fi
	# dracut goes on after a module whose install() fails.
	/usr/lib/scanout/splash-helper copy-files "$initdir" || exit 1
	$SYSTEMCTL -q --root "$initdir" add-wants sysinit.target scanout-initrd.service
}
