// SPDX-License-Identifier: MIT
/*
 * Embeds the built-in font's file in the library.
 *
 * The assembler reads the file, so that cross-building needs no tool besides the compiler.
 */
#include "text/built_in.h"

__asm__(".pushsection .rodata\n"
	".global built_in_font, built_in_font_size\n"
	".hidden built_in_font, built_in_font_size\n"
	".balign 8\n"
	"built_in_font: .incbin \"" FONT_FILE "\"\n"
	"1: .balign 4\n"
	"built_in_font_size: .long 1b - built_in_font\n"
	".popsection");
