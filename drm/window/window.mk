# SPDX-License-Identifier: MIT
# The window belongs to a program of its own, so that the library links none of SDL.

WINDOW_PROGRAM := $(if $(filter WINDOW,$(ENABLED)),$(BUILD)/window/window-1)

$(BUILD)/scanout $(BUILD)/$(SONAME): | $(WINDOW_PROGRAM)

$(BUILD)/obj/drm/window/program/%.o: FILE_CFLAGS = $(call package_cflags,sdl2)
tidy/drm/window/program/%: FILE_CFLAGS = $(call package_cflags,sdl2)

$(BUILD)/window/window-1: $(call objects,drm/window/program/*.c base/utf8.c)
	$(call step,LD)
	$(Q)$(LINK) -o $@ $^ $(call package_libs,sdl2)
