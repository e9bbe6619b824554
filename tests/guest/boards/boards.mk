# SPDX-License-Identifier: MIT
# What is too slow for CI: ARM guests, drivers that Debian leaves out, and the next Debian.

BOARDS := $(BUILD)/boards
TRIXIE := $(BUILD)/trixie
# There heif-enc, which makes the tests' pictures, has its encoder in a package of its own.
TRIXIE_PACKAGES = $(shell sed -En 's/^(build|test) //p' scripts/packages) build-essential debhelper \
	libheif-plugin-x265
TRIXIE_RENAMED := libpng16-16t64 libunibreak6 systemd-cryptsetup login libavif16 systemd-homed
IN_TRIXIE = tests/guest/boards/make-inside $(TRIXIE)

.PHONY: test-boards test-boards-kernels test-boards-trixie test-boards-trixie-boot

# In turn, so that no guest is starved of time.
test-boards: ## ARM kernels, PL111, simpledrm, vkms and Debian 13, in QEMU
	$(Q)$(MAKE) test-boards-kernels
	$(Q)$(MAKE) test-boards-trixie
	$(Q)$(MAKE) test-boards-trixie-boot

# `make test-boards-kernels BOARD_TESTS='-k vkms'` runs less.
test-boards-kernels: all examples vm-programs arm-commands $(BOARDS)/drivers.made
	$(Q)PYTHONPATH=tests/guest/vm $(PYTEST) tests/guest/boards $(BOARD_TESTS)

$(BOARDS)/fetched: tests/guest/boards/fetch-systems | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)$< $(BOARDS)/systems
	$(Q)touch $@

$(BOARDS)/drivers.made: tests/guest/boards/make-drivers $(BOARDS)/fetched tests/guest/boards/firmware_fb.c.in
	$(call step,KBUILD)
	$(Q)$< $(BOARDS)/systems
	$(Q)touch $@

$(TRIXIE)/root.made: scripts/packages tests/guest/boot/make-root | $(AFTER_SETUP)
	$(call step,ROOT)
	$(Q)RELEASE=trixie tests/guest/boot/make-root $(TRIXIE)/root $(TRIXIE_PACKAGES)
	$(Q)touch $@

test-boards-trixie: $(TRIXIE)/root.made
	$(Q)$(IN_TRIXIE) --keep-going test WERROR=1 QUICK=$(QUICK)

test-boards-trixie-boot: $(TRIXIE)/root.made
	$(Q)$(IN_TRIXIE) deb DEBFULLNAME='$(DEBFULLNAME)' DEBEMAIL='$(DEBEMAIL)'
	$(Q)$(MAKE) test-boot QUICK=1 BOOT=$(TRIXIE)/boot BOOT_RELEASE=trixie BOOT_KERNEL=6.12 \
		BOOT_DEB=$(TRIXIE)/build/deb BOOT_RENAMED='$(TRIXIE_RENAMED)'
