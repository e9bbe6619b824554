# SPDX-License-Identifier: MIT
# Building a Debian root takes root. Nothing is installed or enabled outside $(BOOT).

BOOT := $(BUILD)/boot
# Another release has its own build of the package, its own kernel, and other names for some things.
BOOT_RELEASE :=
BOOT_DEB := $(BUILD)/deb
BOOT_KERNEL := 6.1
BOOT_RENAMED := libpng16-16 libunibreak1 libavif15
BOOT_PACKAGES := libdrm-tests cryptsetup cryptsetup-initramfs initramfs-tools-core dracut-core \
	libjpeg62-turbo libgif7 libwebp7 liblcms2-2 libqrencode4 libjson-c5 libvterm0 \
	libharfbuzz0b libfribidi0 libfontconfig1 libevdev2 librsvg2-common libheif1 libtiff6 $(BOOT_RENAMED) \
	weston cage foot xwayland xserver-xorg-core xserver-xorg-input-libinput xinit xterm \
	lightdm lightdm-autologin-greeter libpam-systemd dbus polkitd kbd fontconfig fonts-dejavu-core
# Only the thorough tests run Qt, SDL and Python.
BOOT_PACKAGES += $(if $(QUICK),,python3-pyqt5 python3-pygame)
BOOT_ENVIRONMENT = PYTHONPATH=tests/guest/vm SCANOUT_BOOT=$(abspath $(BOOT)) \
	SCANOUT_BOOT_KERNEL=$(BOOT_KERNEL)
BOOT_PYTHON = $(BOOT_ENVIRONMENT) SCANOUT_BUILD=$(abspath $(BUILD)) $(PYTHON) -B

.PHONY: test-boot

# `make test-boot BOOT_TESTS='-k kiosk' BOOTS=10` repeats the hand-over.
test-boot: $(BOOT)/disk ## the boot splash, in a Debian with systemd in QEMU
	$(Q)SCANOUT_BOOTS=$(BOOTS) $(BOOT_ENVIRONMENT) $(PYTEST) -n 2 tests/guest/boot $(BOOT_TESTS)

# Changes with the list of packages or the script's text, so a fresh checkout keeps its root.
$(BOOT)/root.wanted: FORCE
	@mkdir -p $(@D)
	@{ printf '%s\n' $(sort $(BOOT_PACKAGES)); cat tests/guest/boot/make-root; } >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BOOT)/root.made: $(BOOT)/root.wanted | $(AFTER_SETUP)
	$(call step,ROOT)
	$(Q)RELEASE=$(BOOT_RELEASE) tests/guest/boot/make-root $(BOOT)/root $(BOOT_PACKAGES)
	$(Q)touch $@

$(BOOT)/disk: $(BOOT)/root.made $(BOOT_DEB)/made tests/guest/boot/make_image.py \
		$(wildcard tests/guest/boot/units/* examples/kiosk/*)
	$(call step,IMAGE)
	$(Q)$(BOOT_PYTHON) tests/guest/boot/make_image.py $(BOOT)/root $(BOOT_DEB)/scanout_*.deb \
		$(BOOT_DEB)/scanout-converters_*.deb
