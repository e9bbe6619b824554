# SPDX-License-Identifier: MIT

CHECK_PICTURES ?= ../shared/check-pictures

.PHONY: test-pictures

test-pictures: $(BUILD)/scanout ## the public picture suites, if they are in ../shared
	$(Q)if [ -x $(CHECK_PICTURES) ]; then $(CHECK_PICTURES) $<; \
	else echo 'test-pictures: skipped, since there is no $(CHECK_PICTURES)'; fi

test-cli: $(BUILD)/tests/pictures/frames

$(BUILD)/tests/pictures/frames: $(BUILD)/obj/tests/pictures/frames.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
