# SPDX-License-Identifier: MIT

.PHONY: test-vm

# The kernels run side by side. `make test-vm VM_KERNELS=6.1 VM_TESTS='-k hotplug'` runs less.
VM_KERNELS ?= 6.1 6.12

test-vm: all examples $(BUILD)/tests/vm/client ## the display tests, on Debian's kernels in QEMU
	$(Q)printf '%s\n' $(VM_KERNELS) | \
		xargs -P 0 -I @ env SCANOUT_VM_KERNEL=@ $(PYTEST) tests/vm $(VM_TESTS)

$(BUILD)/tests/vm/client: $(BUILD)/obj/tests/vm/client.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
