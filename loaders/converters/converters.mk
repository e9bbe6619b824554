# SPDX-License-Identifier: MIT
# Each converter is a program of its own, so that the library links none of what it needs.

CONVERTER_NAMES := $(foreach part,$(ENABLED),$($(part)_CONVERTER))
CONVERTERS := $(CONVERTER_NAMES:%=$(BUILD)/converters/%-2)
# A sanitizer or a profiler cannot work inside the sandbox.
unwatched = $(filter-out -fsanitize=% --coverage -fprofile-%,$(1))

$(BUILD)/scanout $(BUILD)/$(SONAME): | $(CONVERTERS)

$(BUILD)/obj/loaders/converters/%.o: loaders/converters/%.c $(BUILD)/flags
	$(call step,CC)
	$(Q)$(call unwatched,$(COMPILE)) $(FILE_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/obj/loaders/converters/%.o: FILE_CFLAGS = $(call package_cflags,$(CONVERTER_PACKAGES))
tidy/loaders/converters/%: FILE_CFLAGS = $(call package_cflags,$(CONVERTER_PACKAGES))

$(BUILD)/converters/svg-2: $(call objects,$(wildcard loaders/converters/svg_*.c))
$(BUILD)/converters/%-2: $(BUILD)/obj/loaders/converters/%.o \
		$(call objects,loaders/converters/converter.c loaders/converters/sandbox.c)
	$(call step,LD)
	$(Q)$(call unwatched,$(LINK)) -o $@ $^ $(call package_libs,$($*_NEEDS) libseccomp) -lm

$(BUILD)/converters/avif-2 $(BUILD)/converters/heif-2: \
		$(call objects,loaders/converters/boxes.c loaders/converters/view.c)
$(BUILD)/converters/avif-2: $(call objects,loaders/converters/mend.c)
$(BUILD)/converters/tiff-2: $(call objects,loaders/converters/tiff_*.c)
