# SPDX-License-Identifier: MIT

.PHONY: test-vm vm-programs

# The kernels run side by side. `make test-vm VM_KERNELS=6.1 VM_TESTS='-k hotplug'` runs less.
VM_KERNELS ?= 6.1 6.12
VM_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/guest/vm/*.c))

test-vm: all examples vm-programs ## the display tests, on Debian's kernels in QEMU
	$(Q)printf '%s\n' $(VM_KERNELS) | \
		xargs -P 0 -I @ env SCANOUT_VM_KERNEL=@ $(PYTEST) tests/guest/vm $(VM_TESTS)

vm-programs: $(VM_PROGRAMS)

$(VM_PROGRAMS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
