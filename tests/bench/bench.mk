# SPDX-License-Identifier: MIT

BENCH_PACKAGES := pixman-1 sdl2 cairo

.PHONY: bench bench-neon count-instructions

bench: $(BUILD)/bench $(BUILD)/scanout ## time drawing beside its peers; CASE=word picks cases
	$(Q)$< $(BUILD)/bench.tsv '$(CASE)'
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) tests/bench/photo.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) tests/bench/ping.py $(BUILD)/scanout

bench-neon: $(BUILD)/cross/arm64/pixman/libpixman-1.a ## count arm64 instructions beside pixman's
	$(Q)$(MAKE) count-instructions BUILD=$(BUILD)/cross/count ROOMS='raster text' WITH_TEXT=0 \
		CC=$(arm64_CC) CFLAGS=-O2 PKG_CONFIG=true LDFLAGS=-static WITH_GIF=0 LDLIBS=$< \
		CPPFLAGS='-DSCREEN_HEIGHT=18 -isystem $(<D)/usr/include/pixman-1'

count-instructions: $(call objects,$(addprefix tests/bench/,neon/count.c cases.c work.c \
		with_pixman.c with_scanout.c)) $(LIBRARY_OBJECTS)
	$(Q)$(LINK) -o $(BUILD)/count $^ $(LIBS) -lm
	$(Q)$(arm64_QEMU) -singlestep -d exec,nochain $(BUILD)/count 2>&1 | \
		awk -f tests/bench/neon/count.awk

$(call objects,tests/bench/*.c) $(addprefix tidy/,$(wildcard tests/bench/*.c)): \
	FILE_CFLAGS = $(call package_cflags,$(BENCH_PACKAGES))

$(BUILD)/bench: $(call objects,tests/bench/*.c) $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(call package_libs,$(BENCH_PACKAGES)) -lyuv $(LIBS)
