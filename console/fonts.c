// SPDX-License-Identifier: MIT
/* Saves and restores each virtual terminal's font with KDFONTOP. */
#include "console/fonts.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console/vt.h"

#ifndef KD_FONT_OP_GET_TALL
#define KD_FONT_OP_SET_TALL 4
#define KD_FONT_OP_GET_TALL 5
#endif

/* KD_FONT_OP_GET pads each glyph to this many rows, and refuses a taller font. */
#define PADDED_HEIGHT 32
/* The kernel's limits on any font. */
#define MAX_WIDTH  64
#define MAX_HEIGHT 128
#define MAX_GLYPHS 512

/* Opening a terminal would create it, and only one that exists has a node in /dev/vcs*. */
static int open_existing(int number)
{
	struct stat node;
	char path[24];

	snprintf(path, sizeof(path), "/dev/vcs%d", number);
	if (stat(path, &node) < 0)
		return -1;
	snprintf(path, sizeof(path), "/dev/tty%d", number);
	return vt_open_node(path);
}

static bool save(struct console_font_op *saved, int fd, bool is_tall)
{
	struct console_font_op font = { .op = is_tall ? KD_FONT_OP_GET_TALL : KD_FONT_OP_GET,
					.width = MAX_WIDTH,
					.height = is_tall ? MAX_HEIGHT : PADDED_HEIGHT,
					.charcount = MAX_GLYPHS };

	/* With no data, the kernel gives only the size. */
	if (ioctl(fd, KDFONTOP, &font) < 0)
		return false;
	font.data = calloc(font.charcount,
			   (size_t)(font.width + 7) / 8 * (is_tall ? font.height : PADDED_HEIGHT));
	if (!font.data || ioctl(fd, KDFONTOP, &font) < 0) {
		free(font.data);
		return false;
	}
	font.op = is_tall ? KD_FONT_OP_SET_TALL : KD_FONT_OP_SET;
	*saved = font;
	return true;
}

void fonts_save(struct fonts *fonts)
{
	for (int i = 0; i < MAX_NR_CONSOLES; i++) {
		int fd = fonts->of[i].data ? -1 : open_existing(i + 1);

		if (fd < 0)
			continue;
		/* Linux 6.1 has no tall fonts, nor the calls for them. */
		if (!save(&fonts->of[i], fd, false))
			save(&fonts->of[i], fd, true);
		close(fd);
	}
}

void fonts_restore(const struct fonts *fonts)
{
	for (int i = 0; i < MAX_NR_CONSOLES; i++) {
		struct console_font_op font = fonts->of[i];
		int fd = font.data ? open_existing(i + 1) : -1;

		if (fd < 0)
			continue;
		ioctl(fd, KDFONTOP, &font);
		close(fd);
	}
}

void fonts_free(struct fonts *fonts)
{
	for (int i = 0; i < MAX_NR_CONSOLES; i++)
		free(fonts->of[i].data);
	*fonts = (struct fonts){ 0 };
}
