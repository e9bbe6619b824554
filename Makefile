# SPDX-License-Identifier: MIT
# `make help` lists the targets. Everything is written under $(BUILD).

BUILD ?= build
PKG_CONFIG ?= pkg-config
CFLAGS ?= -O2 -g
# The distribution's own, which is the one that sees the packages from `make setup`.
PYTHON ?= /usr/bin/python3
OBJCOPY ?= $(shell $(CC) -print-prog-name=objcopy)

# Optional parts, with their pkg-config names. WITH_PNG=0 and the like leave one out.
OPTIONAL := JPEG PNG GIF WEBP LCMS QR TEXT FONTCONFIG TOUCH SYSTEMD JSON TERMINAL SVG HEIF AVIF TIFF WINDOW
JPEG_PACKAGES := libjpeg
PNG_PACKAGES := libpng
WEBP_PACKAGES := libwebp
LCMS_PACKAGES := lcms2
QR_PACKAGES := libqrencode
TEXT_PACKAGES := freetype2 harfbuzz fribidi libunibreak
FONTCONFIG_PACKAGES := fontconfig
TOUCH_PACKAGES := libevdev
# For the command alone.
SYSTEMD_COMMAND_PACKAGES := libsystemd
JSON_COMMAND_PACKAGES := json-c
TERMINAL_COMMAND_PACKAGES := vterm
# For a converter alone.
SVG_CONVERTER := svg
HEIF_CONVERTER := heif
AVIF_CONVERTER := avif
TIFF_CONVERTER := tiff
svg_NEEDS := librsvg-2.0 libxml-2.0 fontconfig
heif_NEEDS := libheif
avif_NEEDS := libavif
tiff_NEEDS := libtiff-4
# For the window's program alone.
WINDOW_PROGRAM_PACKAGES := sdl2
# giflib comes with no pkg-config file.
GIF_LIBS ?= -lgif

# The font to build in.
FONT ?= $(firstword $(wildcard /usr/share/fonts/*/DejaVuSans.ttf /usr/share/fonts/*/*/DejaVuSans.ttf))

ifneq ($(filter-out 1,$(WITH_TEXT)),)
override WITH_FONTCONFIG := 0
override WITH_TERMINAL := 0
endif
$(foreach part,$(OPTIONAL),$(eval WITH_$(part) ?= 1))
ENABLED := $(foreach part,$(OPTIONAL),$(if $(filter 1,$(WITH_$(part))),$(part)))
PACKAGES := libdrm $(foreach part,$(ENABLED),$($(part)_PACKAGES))
COMMAND_PACKAGES := $(foreach part,$(ENABLED),$($(part)_COMMAND_PACKAGES))
CONVERTER_PACKAGES := $(foreach part,$(ENABLED),$(if $($(part)_CONVERTER),$($($(part)_CONVERTER)_NEEDS) libseccomp))
PLAIN_LIBS := $(foreach part,$(ENABLED),$($(part)_LIBS))

# A static build has no shared library, and must name the libraries that its libraries need.
STATIC := $(filter -static --static -static-pie,$(CC) $(CFLAGS) $(LDFLAGS))
WITH_SHARED ?= $(if $(STATIC),0,1)
if_shared = $(if $(filter 1,$(WITH_SHARED)),$(1))

# pkg-config is asked on first use, which is after `make setup` has installed the packages.
once = $(eval $(1) := $(2))$($(1))
package_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $(1) 2>/dev/null))
package_libs = $(shell $(PKG_CONFIG) --libs $(if $(STATIC),--static) $(1) 2>/dev/null)
PACKAGE_CFLAGS = $(call once,PACKAGE_CFLAGS,$(call package_cflags,$(PACKAGES) $(COMMAND_PACKAGES)))
LIBS = $(call once,LIBS,$(call package_libs,$(PACKAGES)) $(PLAIN_LIBS) -lm -pthread $(LDLIBS))
COMMAND_LIBS = $(call package_libs,$(COMMAND_PACKAGES))

# The compiler says what it builds for, so cross-building needs nothing but CC.
TARGET_MACROS = $(call once,TARGET_MACROS,$(shell $(CC) $(CFLAGS) -include features.h -dM -E - \
	</dev/null | cut -d' ' -f2))
targets = $(filter $(1),$(TARGET_MACROS))

# musl's ioctl() takes an int, and the kernel's requests are unsigned.
WARNINGS = -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wundef -Wvla \
	-Wwrite-strings -Wcast-qual -Wstrict-prototypes -Wmissing-prototypes \
	$(if $(call targets,__GLIBC__),,-Wno-sign-conversion -Wno-overflow) $(if $(filter 1,$(WERROR)),-Werror)
# No time_t passes between this code and another library, or is in its own headers.
# -iquote, because our drm/ must not hide the system's <drm/...>.
PREPROCESS = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -D_TIME_BITS=64 -iquote . -Iinclude \
	$(foreach part,$(OPTIONAL),-DWITH_$(part)=$(if $(filter $(part),$(ENABLED)),1,0)) \
	$(PACKAGE_CFLAGS) $(CPPFLAGS)
# No fused multiply-add, so that every CPU rounds alike and draws the same pixels.
# Unwind tables would be an eighth of the command, and -g gives a debugger its own.
COMPILE = $(CC) $(PREPROCESS) $(WARNINGS) -fPIC -fvisibility=hidden -fno-semantic-interposition \
	-ffp-contract=off -fno-asynchronous-unwind-tables -ffunction-sections $(CFLAGS)
LINK = $(CC) $(CFLAGS) -Wl,--as-needed,--gc-sections $(LDFLAGS)
# A partial link must end in machine code, also with LTO: objcopy cannot hide names in anything else.
PARTIAL_LINK = $(CC) $(filter -O% -g% -m% -flto% -fuse-ld=% --target=% -f%-prefix-map=%,$(CFLAGS)) \
	$(filter -fuse-ld=%,$(LDFLAGS)) -r -nostdlib \
	$(if $(filter -flto%,$(CC) $(CFLAGS)),$(if $(call targets,__clang__),,$(GCC_TO_CODE)))
GCC_TO_CODE := -flinker-output=nolto-rel -ffunction-sections

# V=1 shows the commands.
Q := $(if $(filter 1,$(V)),,@)
step = @mkdir -p $(@D) $(if $(Q),&& printf '  %-5s %s\n' $(1) $@)
objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard $(1)))

ROOMS := base raster loaders text console drm scene player
TEXT_OBJECTS := $(filter-out %/left_out.o,$(call objects,text/*.c))
WINDOW_OBJECTS := $(filter-out %/left_out.o,$(call objects,drm/window/*.c))
UNUSED := $(if $(filter TEXT,$(ENABLED)),%/text/left_out.o,$(TEXT_OBJECTS)) \
	$(if $(filter WINDOW,$(ENABLED)),%/window/left_out.o,$(WINDOW_OBJECTS)) \
	$(BUILD)/obj/loaders/converters/%
LIBRARY_OBJECTS := $(filter-out $(UNUSED),$(call objects,$(ROOMS:=/*.c) $(ROOMS:=/*/*.c)))
TERMINAL_OBJECTS := $(call objects,cli/terminal/*.c cli/sources/terminal.c)
COMMAND_OBJECTS := $(filter-out $(if $(filter TERMINAL,$(ENABLED)),,$(TERMINAL_OBJECTS)), \
	$(call objects,cli/*.c cli/*/*.c))
VERB_OBJECTS := $(filter-out %/cli/main.o,$(COMMAND_OBJECTS))
EXAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard examples/*.c))
VERSION := $(shell sed -n 's/.*define SCANOUT_VERSION "\(.*\)"/\1/p' include/scanout/base.h)
SONAME := libscanout.so.2
# With `make -j setup demo`, everything else waits for the packages.
AFTER_SETUP := $(filter setup setup-dev,$(MAKECMDGOALS))

.PHONY: all examples demo setup setup-dev clean help FORCE
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/scanout $(BUILD)/libscanout.a $(call if_shared,$(BUILD)/libscanout.so) ## the command and the libraries

examples: $(EXAMPLES) ## the C programs in examples/

setup: ## install the packages for building and for `make test`
	$(Q)scripts/install-packages build test

setup-dev: ## those, and the packages for every other target
	$(Q)scripts/install-packages build test dev

demo: $(BUILD)/scanout ## show the demo on the display or in a window, or write it to a PNG
	$(Q)scripts/demo $(BUILD)

clean: ## remove all that was built or fetched
	rm -rf $(BUILD)

help: ## this list
	@sed -n 's/^\([a-z-]*\):.*## /\1\t/p' $(filter-out %.d,$(MAKEFILE_LIST)) | expand -t 16

# Changes when the compiler, a flag or an optional part does, and so rebuilds everything.
$(BUILD)/flags: FORCE | $(AFTER_SETUP)
	@$(PKG_CONFIG) --print-errors --short-errors --exists $(PACKAGES) $(COMMAND_PACKAGES) \
		$(CONVERTER_PACKAGES) $(foreach part,$(ENABLED),$($(part)_PROGRAM_PACKAGES)) || \
		{ echo 'Run `make setup` to install what the build needs.' >&2; exit 1; }
	@# `sudo make install` would make these folders as root, and `make clean` would fail.
	@mkdir -p $(@D)/man $(@D)/installed/obj
	@printf '%s\n' $(COMPILE) $(LDFLAGS) $(LIBS) $(abspath $(BUILD)) >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	$(call step,CC)
	$(Q)$(COMPILE) $(FILE_CFLAGS) -MMD -MP -c -o $@ $<

# Files with no hot loop over pixels are optimised for size.
COLD := base/*.c cli/*.c $(filter-out cli/terminal/%,$(wildcard cli/*/*.c)) console/*.c $(filter-out %/layout.c,$(wildcard drm/*.c)) \
	drm/*/*.c player/*.c raster/path/data.c raster/path/flat.c \
	$(patsubst %,loaders/%.c,child coding converted exif formats image jpeg_layout load prerender write) \
	$(filter-out $(patsubst %,scene/%.c,chromaticity damage paint),$(wildcard scene/*.c)) \
	scene/statements/*.c
$(call objects,$(COLD)): FILE_CFLAGS = $(if $(filter -O2,$(CFLAGS)),-Os)
$(BUILD)/obj/base/version.o tidy/base/version.c: FILE_CFLAGS = -DPARTS='$(ENABLED:%="%",)'

$(BUILD)/obj/cli/splash/theme.o: $(wildcard cli/splash/themes/*.scene)

$(BUILD)/obj/base/programs.o tidy/base/programs.c: FILE_CFLAGS = \
	-DCONVERTER_FOLDER='"$(abspath $(BUILD))/converters"' -DWINDOW_FOLDER='"$(abspath $(BUILD))/window"'

# $(call link_rules,FOLDER,OBJECTS) links the libraries and the command in FOLDER.
define link_rules
# One object with its inner names made local, so that they cannot clash with a program's own.
$(1)/libscanout.a: $(2)
	$$(call step,AR)
	$(Q)$$(PARTIAL_LINK) -o $(1)/obj/libscanout.o $$^
	$(Q)$$(OBJCOPY) --localize-hidden --wildcard --keep-global-symbol='scanout_*' $(1)/obj/libscanout.o
	$(Q)$$(AR) rcs $$@ $(1)/obj/libscanout.o

$(1)/$(SONAME): packaging/libscanout.map $(2)
	$$(call step,LD)
	$(Q)$$(LINK) -shared -Wl,-soname,$(SONAME),--version-script,$$< -o $$@ $(2) $$(LIBS)

# The command shares base/ with the library, whose archive hides those names.
$(1)/scanout: $(COMMAND_OBJECTS) $(2)
	$$(call step,LD)
	$(Q)$$(LINK) -o $$@ $$^ $$(LIBS) $$(COMMAND_LIBS)
endef
$(eval $(call link_rules,$(BUILD),$(LIBRARY_OBJECTS)))

$(BUILD)/libscanout.so: $(BUILD)/$(SONAME)
	$(Q)ln -sf $(SONAME) $@

$(BUILD)/examples/%: $(BUILD)/obj/examples/%.o $(BUILD)/libscanout.a
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(LIBS)

include $(wildcard docs/*.mk drm/*/*.mk loaders/*/*.mk raster/*.mk text/*.mk packaging/*.mk tests/*.mk tests/*/*.mk tests/*/*/*.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
