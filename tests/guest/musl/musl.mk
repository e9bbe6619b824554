# SPDX-License-Identifier: MIT
# The splash as firmware has it: static, on musl and 32-bit ARM, with PNG and nothing else.

FIRMWARE := $(abspath $(BUILD))/firmware
FIRMWARE_CC := $(FIRMWARE)/system/cc

.PHONY: test-firmware

test-firmware: $(FIRMWARE)/scanout $(FIRMWARE)/paint ## a static splash on musl, under BusyBox on ARM in QEMU
	$(Q)PYTHONPATH=tests/guest/vm $(PYTEST) -s tests/guest/musl

$(FIRMWARE_CC): tests/guest/musl/fetch-system | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)$< $(@D)

$(FIRMWARE)/scanout: $(FIRMWARE_CC) FORCE
	$(Q)$(MAKE) $@ BUILD=$(@D) CC=$< CFLAGS='-Os -fdata-sections' LDFLAGS='-static -s' \
		$(MUSL_LIBRARIES) $(call only,PNG)

$(FIRMWARE)/paint: tests/guest/musl/paint.c | $(FIRMWARE)/scanout
	$(call step,CC)
	$(Q)$(FIRMWARE_CC) -isystem $(MUSL_PREFIX)/include -static -o $@ $<
