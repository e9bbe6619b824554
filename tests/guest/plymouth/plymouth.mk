# SPDX-License-Identifier: MIT
# The boot tests' Debian again, with Plymouth installed and then replaced by the two packages.

SWITCHED := $(BUILD)/switched
SWITCHED_ENVIRONMENT = PYTHONPATH=tests/guest/vm:tests/guest/boot SCANOUT_BOOT=$(abspath $(SWITCHED)) \
	SCANOUT_BUILD=$(abspath $(BUILD))

.PHONY: test-plymouth bench-splash

test-plymouth: $(SWITCHED)/made ## scanout in Plymouth's place, and beside the real one, in QEMU
	$(Q)$(SWITCHED_ENVIRONMENT) $(PYTEST) -n 2 tests/guest/plymouth $(BOOT_TESTS)

bench-splash: $(SWITCHED)/made ## the splash beside Plymouth, each from its own initramfs
	$(Q)$(SWITCHED_ENVIRONMENT) $(PYTHON) -B tests/guest/plymouth/bench.py

$(SWITCHED)/made: $(BUILD)/boot/disk tests/guest/plymouth/make_images.py tests/guest/plymouth/cage@.service
	$(call step,IMAGE)
	$(Q)$(SWITCHED_ENVIRONMENT) $(PYTHON) -B tests/guest/plymouth/make_images.py $(BUILD)/boot/root $(BUILD)/deb
	$(Q)touch $@
