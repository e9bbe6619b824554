# SPDX-License-Identifier: MIT
# The raster suites, built for ARM and run under qemu-user. They need no library but CUnit.

CROSS_TARGETS := test-cross-arm64 test-cross-armhf
arm64_CC := aarch64-linux-gnu-gcc
arm64_QEMU := qemu-aarch64
armhf_CC := arm-linux-gnueabihf-gcc
armhf_QEMU := qemu-arm

.PHONY: test-cross test-emulated $(CROSS_TARGETS)

test-cross: $(CROSS_TARGETS) ## the raster suites on arm64 and armhf, under qemu-user

$(BUILD)/cross/%/cunit/libcunit.a: | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)tests/unit/cross/fetch-packages $* $(@D) libcunit1-dev
	$(Q)cp $(@D)/usr/lib/*/*.a $(@D)

$(BUILD)/cross/%/pixman/libpixman-1.a: | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)tests/unit/cross/fetch-packages $* $(@D) libpixman-1-dev
	$(Q)cp $(@D)/usr/lib/*/*.a $(@D)

$(CROSS_TARGETS): test-cross-%: $(BUILD)/cross/%/cunit/libcunit.a
	$(Q)$(MAKE) --no-print-directory test-emulated BUILD=$(BUILD)/cross/$* WERROR=1 \
		ROOMS='base raster' TESTED=raster CC=$($*_CC) CFLAGS=-O2 CPPFLAGS='-DEXPECT_NEON -isystem $(<D)/usr/include' \
		LDFLAGS=-static PKG_CONFIG=true WITH_GIF=0 CUNIT_LIBS=$< EMULATOR=$($*_QEMU)

test-emulated: $(UNIT_TESTS:=.emulated)

$(BUILD)/tests/%.emulated: $(BUILD)/tests/% FORCE
	$(Q)$(EMULATOR) $<
