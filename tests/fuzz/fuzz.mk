# SPDX-License-Identifier: MIT
# Each tests/fuzz/NAME_fuzz.c is a libFuzzer target. It starts from the files that seeds.py makes
# for NAME, and keeps what it learns and any input that fails in $(BUILD)/fuzz/corpus/NAME*.

FUZZERS := $(patsubst tests/fuzz/%_fuzz.c,%,$(wildcard tests/fuzz/*_fuzz.c))
FUZZ_SECONDS ?= 60
FUZZ_CC ?= clang
# 0 is a different search each time.
FUZZ_SEED ?= 0

.PHONY: fuzz

fuzz: ## fuzz each parser for FUZZ_SECONDS under ASan and UBSan; FUZZERS='bmp gif' picks some
	$(Q)$(MAKE) --no-print-directory $(FUZZERS:%=fuzz/%) BUILD=$(BUILD)/fuzz CC=$(FUZZ_CC) \
		CFLAGS='-O1 -g -fsanitize=fuzzer-no-link $(SANITIZE)'

$(BUILD)/%_fuzz: $(BUILD)/obj/tests/fuzz/%_fuzz.o $(LIBRARY_OBJECTS) $(VERB_OBJECTS) \
		$(filter-out %_fuzz.o,$(call objects,tests/fuzz/*.c))
	$(call step,LD)
	$(Q)$(LINK) -fsanitize=fuzzer -o $@ $^ $(LIBS) $(COMMAND_LIBS)

# A splash would take the terminal, if it had one.
fuzz/%: $(BUILD)/%_fuzz FORCE
	$(Q)$(PYTHON) -B tests/fuzz/seeds.py $* $(BUILD)/corpus/$*
	$(Q)FONTCONFIG_FILE=$(abspath tests/fuzz/fonts.conf) \
		setsid -w $< -close_fd_mask=2 -max_total_time=$(FUZZ_SECONDS) -seed=$(FUZZ_SEED) -max_len=8192 -timeout=25 \
		-artifact_prefix=$(BUILD)/corpus/$*- $(BUILD)/corpus/$* 2>$<.log || \
		{ tail -n 60 $<.log; exit 1; }
	@echo "$*: $$(tail -n 1 $<.log)"
