# SPDX-License-Identifier: MIT

BENCH_PACKAGES := pixman-1 sdl2 cairo

.PHONY: bench bench-programs bench-frame bench-neon bench-neon-arm64 bench-neon-armhf

bench: $(BUILD)/bench $(BUILD)/bench-parse $(BUILD)/scanout ## time drawing beside its peers; CASE=word picks cases
	$(Q)$< $(BUILD)/bench.tsv '$(CASE)' $(PEER)
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) tests/bench/photo.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) -B tests/bench/show.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) -B tests/bench/data.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) tests/bench/ping.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE:terminal=)' ] || $(PYTHON) -B tests/bench/terminal.py $(BUILD)/scanout $(BUILD)/bench-parse

bench-programs: $(BUILD)/bench $(BUILD)/bench-parse $(BUILD)/count-1080

bench-frame: $(BUILD)/scanout ## a photo frame's memory over 2,000 pictures
	$(Q)$(PYTHON) -B tests/bench/frame.py $<

bench-neon: bench-neon-arm64 bench-neon-armhf ## count ARM instructions beside pixman's and cairo's

# Two strips are counted, so that their difference leaves out what is done once for a frame.
# cairo's fonts are never called, so the libraries that they need are left unresolved.
bench-neon-arm64 bench-neon-armhf: COUNTS = $(BUILD)/cross/count-$*/counts
bench-neon-arm64 bench-neon-armhf: bench-neon-%: $(BUILD)/cross/%/peers/libcairo.a
	$(Q)$(MAKE) -s $(addprefix $(COUNTS)-,9 18 1080) BUILD=$(BUILD)/cross/count-$* \
		ROOMS='base raster text' WITH_TEXT=0 WITH_GIF=0 CC=$($*_CC) CFLAGS=-O2 PKG_CONFIG=true \
		CPPFLAGS='-isystem $(<D)/usr/include/pixman-1 -isystem $(<D)/usr/include/cairo' \
		LDFLAGS='-static -Wl,--unresolved-symbols=ignore-all' LDLIBS='$< $(<D)/libpixman-1.a -lm' \
		EMULATOR=$($*_QEMU) >/dev/null
	$(Q)paste $(COUNTS)-9 $(COUNTS)-18 | awk -F '\t' ' \
		BEGIN { printf "%-26s%10s%10s\n", "$*, for each pixel", "scanout", "peer" } \
		{ printf "%-26s%10.2f%10.2f\n", $$1, ($$7 - $$3) / ($$6 - $$2), ($$8 - $$4) / ($$6 - $$2) }'
	$(Q)awk -F '\t' 'BEGIN { printf "%-26s%10s%10s\n", "$*, for each shape", "scanout", "cairo" } \
		{ printf "%-26s%10d%10d\n", $$1, $$3 / $$2, $$4 / $$2 }' $(COUNTS)-1080

$(addprefix $(BUILD)/counts-,9 18 1080): $(BUILD)/counts-%: $(BUILD)/count-%
	$(Q)$(EMULATOR) -d in_asm,exec,nochain $< 2>&1 | awk -f tests/bench/neon/count.awk >$@

# The number is the screen's rows.
$(addprefix $(BUILD)/count-,9 18 1080): $(BUILD)/count-%: $(addprefix tests/bench/,neon/count.c cases.c \
		shapes.c work.c with_cairo.c with_pixman.c with_scanout.c bench.h) $(LIBRARY_OBJECTS)
	$(call step,LD)
	$(Q)$(COMPILE) -DSCREEN_HEIGHT=$* $(call package_cflags,pixman-1 cairo) -Wl,--gc-sections \
		$(LDFLAGS) -o $@ $(filter-out %.h,$^) $(call package_libs,pixman-1 cairo) $(LIBS)

$(call objects,tests/bench/*.c tests/bench/*/*.c) $(addprefix tidy/,$(wildcard tests/bench/*.c)): \
	FILE_CFLAGS = $(call package_cflags,$(BENCH_PACKAGES))

$(BUILD)/bench: $(call objects,tests/bench/*.c) $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(call package_libs,$(BENCH_PACKAGES)) -lyuv $(LIBS) \
		-rdynamic

$(BUILD)/bench-parse: $(BUILD)/obj/tests/bench/terminal/parse.o
	$(call step,LD)
	$(Q)$(LINK) -o $@ $< $(call package_libs,vterm)
