# SPDX-License-Identifier: MIT
test-cli: $(BUILD)/tests/cli/stall.so $(BUILD)/tests/cli/reach.so

$(BUILD)/tests/cli/%.so: $(BUILD)/obj/tests/cli/%.o
	$(call step,LD)
	$(Q)$(LINK) -shared -o $@ $<
