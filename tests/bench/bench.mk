# SPDX-License-Identifier: MIT

BENCH_PACKAGES := pixman-1 sdl2 cairo

.PHONY: bench

bench: $(BUILD)/bench ## time drawing beside pixman, SDL2 and cairo; CASE=word picks cases
	$(Q)$< $(BUILD)/bench.tsv '$(CASE)'

$(call objects,tests/bench/*.c) $(addprefix tidy/,$(wildcard tests/bench/*.c)): \
	FILE_CFLAGS = $(call package_cflags,$(BENCH_PACKAGES))

$(BUILD)/bench: $(call objects,tests/bench/*.c) $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(call package_libs,$(BENCH_PACKAGES)) $(LIBS)
