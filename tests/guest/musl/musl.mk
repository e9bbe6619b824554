# SPDX-License-Identifier: MIT
# The splash as firmware has it: static, on musl and 32-bit ARM, with PNG and nothing else.

FIRMWARE := $(abspath $(BUILD))/firmware
FIRMWARE_CC := $(FIRMWARE)/system/cc
FIRMWARE_CFLAGS := -Os -fdata-sections

.PHONY: test-firmware

test-firmware: $(FIRMWARE)/scanout $(FIRMWARE)/paint ## a static splash on musl, under BusyBox on ARM in QEMU
	$(Q)PYTHONPATH=tests/guest/vm $(PYTEST) -s tests/guest/musl

$(FIRMWARE_CC): tests/guest/musl/fetch-system | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)$< $(@D)

$(FIRMWARE)/scanout: $(FIRMWARE_CC) FORCE
	$(Q)CC=$< CFLAGS='$(FIRMWARE_CFLAGS)' tests/unit/cross/build-libraries $(@D)/libraries \
		libdrm zlib libpng1.6
	$(Q)$(MAKE) $@ BUILD=$(@D) CC=$< CFLAGS='$(FIRMWARE_CFLAGS)' LDFLAGS='-static -s' \
		PKG_CONFIG=$(@D)/libraries/pkg-config CPPFLAGS='-isystem $(@D)/libraries/include' \
		$(patsubst %,WITH_%=0,$(filter-out PNG,$(OPTIONAL)))

$(FIRMWARE)/paint: tests/guest/musl/paint.c | $(FIRMWARE)/scanout
	$(call step,CC)
	$(Q)$(FIRMWARE_CC) -isystem $(@D)/libraries/include -static -o $@ $<
