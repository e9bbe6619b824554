# SPDX-License-Identifier: MIT
test-cli: $(BUILD)/tests/cli/stall.so $(BUILD)/tests/cli/reach.so

$(BUILD)/tests/cli/%.so: $(BUILD)/obj/tests/cli/%.o
	$(call step,LD)
	$(Q)$(LINK) -shared -o $@ $<

test-cli: $(BUILD)/tests/cli/print_events $(BUILD)/tests/cli/weston_seat.so

# weston cannot load what a sanitizer has built.
$(BUILD)/tests/cli/weston_seat.so: tests/cli/weston_seat.c $(BUILD)/flags
	$(call step,CC)
	$(Q)$(call unwatched,$(COMPILE)) -shared -o $@ $<

$(BUILD)/tests/cli/print_events: $(BUILD)/obj/tests/cli/print_events.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)

test-cli: $(if $(filter TERMINAL,$(ENABLED)),$(BUILD)/tests/cli/cells)

$(BUILD)/tests/cli/cells: $(call objects,tests/cli/cells.c cli/terminal/*.c) $(LIBRARY_OBJECTS)
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS) $(COMMAND_LIBS)
