# SPDX-License-Identifier: MIT
# The splash as firmware has it: static, on musl and 32-bit ARM, with PNG and nothing else.

FIRMWARE := $(abspath $(BUILD))/firmware
FIRMWARE_CC := $(FIRMWARE)/system/cc
# musl comes without them.
ARM_KERNEL_HEADERS := -idirafter /usr/arm-linux-gnueabihf/include

.PHONY: test-firmware test-arm-boot compile-firmware

test-firmware: $(FIRMWARE)/scanout $(FIRMWARE)/paint ## a static splash on musl, under BusyBox on ARM in QEMU
	$(Q)PYTHONPATH=tests/guest/vm $(PYTEST) -s tests/guest/musl -k musl_command

# That needs libraries which Debian lacks, so CI boots the same guest with the command for glibc.
test-arm-boot: $(BUILD)/arm/armhf/scanout $(FIRMWARE)/paint ## the splash under BusyBox on ARM in QEMU
	$(Q)PYTHONPATH=tests/guest/vm $(PYTEST) tests/guest/musl -k glibc_command

$(FIRMWARE_CC): tests/guest/musl/fetch-system | $(AFTER_SETUP)
	$(call step,FETCH)
	$(Q)$< $(@D)

$(FIRMWARE)/scanout: $(FIRMWARE_CC) FORCE
	$(Q)$(MAKE) $@ BUILD=$(@D) CC=$< CFLAGS='-Os -fdata-sections' LDFLAGS='-static -s' \
		$(MUSL_LIBRARIES) $(call only,PNG)

# Compiling needs only the headers of the libraries, and Debian's serve.
compile-firmware: $(FIRMWARE_CC)
	$(Q)$(MAKE) $(patsubst $(BUILD)/%,$(FIRMWARE)/objects/%,$(COMMAND_OBJECTS)) \
		$(FIRMWARE)/objects/libscanout.a BUILD=$(FIRMWARE)/objects CC=$< CFLAGS=-O0 \
		CPPFLAGS='$(ARM_KERNEL_HEADERS) -idirafter /usr/include' $(call only,PNG)

$(FIRMWARE)/paint: tests/guest/musl/paint.c $(FIRMWARE_CC)
	$(call step,CC)
	$(Q)$(FIRMWARE_CC) $(ARM_KERNEL_HEADERS) -static -o $@ $<
