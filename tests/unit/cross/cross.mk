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

$(BUILD)/cross/%/peers/libcairo.a: | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)tests/unit/cross/fetch-packages $* $(@D) libcairo2-dev libpixman-1-dev
	$(Q)cp $(@D)/usr/lib/*/*.a $(@D)

$(CROSS_TARGETS): test-cross-%: $(BUILD)/cross/%/cunit/libcunit.a
	$(Q)$(MAKE) --no-print-directory test-emulated BUILD=$(BUILD)/cross/$* WERROR=1 \
		ROOMS='base raster' TESTED=raster CC=$($*_CC) CFLAGS=-O2 CPPFLAGS='-DEXPECT_NEON -isystem $(<D)/usr/include' \
		LDFLAGS=-static PKG_CONFIG=true WITH_GIF=0 CUNIT_LIBS=$< EMULATOR=$($*_QEMU)

test-emulated: $(UNIT_TESTS:=.emulated)

$(BUILD)/tests/%.emulated: $(BUILD)/tests/% FORCE
	$(Q)$(EMULATOR) $<

# The whole command, against Debian's libraries for ARM. The guests of test-boards run it too.
ARM_COMMANDS := $(BUILD)/arm/arm64/scanout $(BUILD)/arm/armhf/scanout
ARM_LIBRARIES := libc6 libgcc-s1 zlib1g libbrotli1 libglib2.0-0 libpcre2-8-0 libgraphite2-3 \
	libdrm2 libdrm-dev libjpeg62-turbo libjpeg62-turbo-dev libpng16-16 libpng-dev libgif7 libgif-dev \
	liblcms2-2 liblcms2-dev libqrencode4 libqrencode-dev libfreetype6 libfreetype-dev \
	libharfbuzz0b libharfbuzz-dev libfribidi0 libfribidi-dev libunibreak1 libunibreak-dev \
	libevdev2 libevdev-dev
# $(call only,PARTS) are the switches that leave out every other optional part.
only = $(patsubst %,WITH_%=0,$(filter-out $(1),$(OPTIONAL)))

.PHONY: arm-commands test-arm test-musl

arm-commands: $(ARM_COMMANDS)

test-arm: arm-commands ## the command on arm64 and armhf, under qemu-user
	$(Q)PYTHONPATH=tests/cli $(PYTEST) tests/unit/cross

$(BUILD)/arm/%/system/made: | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)tests/unit/cross/fetch-packages $* $(@D) $(ARM_LIBRARIES)
	$(Q)touch $@

# This system's pkg-config serves, since only libjpeg has a header for each architecture.
$(ARM_COMMANDS): SYSTEM = $(abspath $(@D))/system
$(ARM_COMMANDS): TRIPLET = $($*_CC:-gcc=)
$(ARM_COMMANDS): $(BUILD)/arm/%/scanout: $(BUILD)/arm/%/system/made FORCE
	$(Q)$(MAKE) $@ BUILD=$(@D) CC=$($*_CC) CFLAGS=$(if $(QUICK),-O0,-O2) \
		$(call only,JPEG PNG GIF LCMS QR TEXT TOUCH) \
		CPPFLAGS='-isystem $(SYSTEM)/usr/include/$(TRIPLET)' \
		LDFLAGS='-L$(SYSTEM)/usr/lib/$(TRIPLET) -L$(SYSTEM)/usr/lib -Wl,--allow-shlib-undefined'

# Debian has no libraries for musl. MUSL_PREFIX names a folder that static ones were installed in.
MUSL_PREFIX ?= $(error MUSL_PREFIX is not set; see "On musl" in docs/testing.md)
MUSL_LIBRARIES = CPPFLAGS='-isystem $(MUSL_PREFIX)/include' \
	PKG_CONFIG='env PKG_CONFIG_LIBDIR=$(MUSL_PREFIX)/lib/pkgconfig pkg-config --static'

# The viewer's model test makes its threads with makecontext(), which musl lacks.
test-musl: | $(AFTER_SETUP) ## `make test` on musl, with the libraries in MUSL_PREFIX
	$(Q)$(MAKE) test BUILD=$(BUILD)/musl CC=musl-gcc $(MUSL_LIBRARIES) \
		TESTED='$(filter-out viewer,$(TESTED))' $(call only,JPEG PNG GIF LCMS TIFF)
