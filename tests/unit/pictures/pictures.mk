# SPDX-License-Identifier: MIT

CHECK_PICTURES ?= ../shared/check-pictures

.PHONY: test-pictures

test-pictures: $(BUILD)/scanout ## the public picture suites, if they are in ../shared
	$(Q)if [ -x $(CHECK_PICTURES) ]; then $(CHECK_PICTURES) $<; \
	else echo 'test-pictures: skipped, since there is no $(CHECK_PICTURES)'; fi

test-cli: $(BUILD)/tests/unit/pictures/frames

$(BUILD)/tests/unit/pictures/frames: $(BUILD)/obj/tests/unit/pictures/frames.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
