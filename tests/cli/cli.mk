# SPDX-License-Identifier: MIT
test-cli: $(BUILD)/tests/cli/stall.so $(BUILD)/tests/cli/reach.so

$(BUILD)/tests/cli/%.so: $(BUILD)/obj/tests/cli/%.o
	$(call step,LD)
	$(Q)$(LINK) -shared -o $@ $<

test-cli: $(BUILD)/tests/cli/print_events

$(BUILD)/tests/cli/print_events: $(BUILD)/obj/tests/cli/print_events.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
