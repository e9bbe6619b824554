# SPDX-License-Identifier: MIT

.PHONY: test-vm

# VM_TESTS='-k hotplug' and the like are passed to pytest.
test-vm: all examples $(BUILD)/tests/vm/client ## the display tests, on Debian's kernels in QEMU
	$(Q)$(PYTEST) tests/vm $(VM_TESTS)

$(BUILD)/tests/vm/client: $(BUILD)/obj/tests/vm/client.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
