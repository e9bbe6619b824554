# SPDX-License-Identifier: MIT

CHECK_PICTURES ?= ../shared/check-pictures

.PHONY: test-pictures

test-pictures: $(BUILD)/scanout ## the public picture suites, if they are in ../shared
	$(Q)if [ -x $(CHECK_PICTURES) ]; then $(CHECK_PICTURES) $<; \
	else echo 'test-pictures: skipped, since there is no $(CHECK_PICTURES)'; fi

PICTURE_TOOLS := $(addprefix $(BUILD)/tests/unit/pictures/,frames paths)

test-cli: $(PICTURE_TOOLS)

$(PICTURE_TOOLS): $(BUILD)/%: $(BUILD)/obj/%.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)
