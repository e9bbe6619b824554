# SPDX-License-Identifier: MIT

BENCH_PACKAGES := pixman-1 sdl2 cairo

.PHONY: bench bench-programs bench-frame bench-neon bench-neon-arm64 bench-neon-armhf

bench: $(BUILD)/bench $(BUILD)/scanout ## time drawing beside its peers; CASE=word picks cases
	$(Q)$< $(BUILD)/bench.tsv '$(CASE)' $(PEER)
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) tests/bench/photo.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) -B tests/bench/show.py $(BUILD)/scanout
	$(Q)[ -n '$(CASE)' ] || $(PYTHON) tests/bench/ping.py $(BUILD)/scanout

bench-programs: $(BUILD)/bench $(BUILD)/count

bench-frame: $(BUILD)/scanout ## a photo frame's memory over 2,000 pictures
	$(Q)$(PYTHON) -B tests/bench/frame.py $<

bench-neon: bench-neon-arm64 bench-neon-armhf ## count ARM instructions beside pixman's

# Two strips are counted, so that their difference leaves out what is done once for a frame.
bench-neon-arm64 bench-neon-armhf: bench-neon-%: $(BUILD)/cross/%/pixman/libpixman-1.a
	$(Q)for rows in 9 18; do $(MAKE) -s $(BUILD)/cross/count-$*-$$rows/counts \
		BUILD=$(BUILD)/cross/count-$*-$$rows ROOMS='base raster text' WITH_TEXT=0 CC=$($*_CC) \
		CFLAGS=-O2 PKG_CONFIG=true LDFLAGS=-static WITH_GIF=0 LDLIBS=$< EMULATOR=$($*_QEMU) \
		CPPFLAGS="-DSCREEN_HEIGHT=$$rows -isystem $(<D)/usr/include/pixman-1" >/dev/null || exit; done
	$(Q)paste $(BUILD)/cross/count-$*-9/counts $(BUILD)/cross/count-$*-18/counts | awk -F '\t' ' \
		BEGIN { printf "%-26s%9s%9s\n", "$*, for each pixel", "scanout", "pixman" } \
		{ printf "%-26s%9.2f%9.2f\n", $$1, ($$7 - $$3) / ($$6 - $$2), ($$8 - $$4) / ($$6 - $$2) }'

$(BUILD)/counts: $(BUILD)/count
	$(Q)$(EMULATOR) -singlestep -d exec,nochain $< 2>&1 | awk -f tests/bench/neon/count.awk >$@

$(BUILD)/count: $(call objects,$(addprefix tests/bench/,neon/count.c cases.c shapes.c work.c \
		with_pixman.c with_scanout.c)) $(LIBRARY_OBJECTS)
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(call package_libs,pixman-1) $(LIBS)

$(call objects,tests/bench/*.c tests/bench/*/*.c) $(addprefix tidy/,$(wildcard tests/bench/*.c)): \
	FILE_CFLAGS = $(call package_cflags,$(BENCH_PACKAGES))

$(BUILD)/bench: $(call objects,tests/bench/*.c) $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(call package_libs,$(BENCH_PACKAGES)) -lyuv $(LIBS) \
		-rdynamic
