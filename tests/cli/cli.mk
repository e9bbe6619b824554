# SPDX-License-Identifier: MIT
test-cli: $(BUILD)/tests/cli/stall.so

$(BUILD)/tests/cli/stall.so: $(BUILD)/obj/tests/cli/stall.o
	$(call step,LD)
	$(Q)$(LINK) -shared -o $@ $<
