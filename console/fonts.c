// SPDX-License-Identifier: MIT
/* Saves and restores each virtual terminal's font with KDFONTOP. */
#include "console/fonts.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "console/vt.h"

/* The limits of KD_FONT_OP_GET, which gives every glyph MAX_SIDE rows. */
#define MAX_SIDE   32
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

static void save(struct console_font_op *saved, int fd)
{
	struct console_font_op font = {
		.op = KD_FONT_OP_GET, .width = MAX_SIDE, .height = MAX_SIDE, .charcount = MAX_GLYPHS
	};

	/* With no data, the kernel gives only the size. */
	if (ioctl(fd, KDFONTOP, &font) < 0)
		return;
	font.data = calloc(font.charcount, (size_t)(font.width + 7) / 8 * MAX_SIDE);
	if (!font.data || ioctl(fd, KDFONTOP, &font) < 0) {
		free(font.data);
		return;
	}
	font.op = KD_FONT_OP_SET;
	*saved = font;
}

void fonts_save(struct fonts *fonts)
{
	for (int i = 0; i < MAX_NR_CONSOLES; i++) {
		int fd = fonts->of[i].data ? -1 : open_existing(i + 1);

		if (fd < 0)
			continue;
		save(&fonts->of[i], fd);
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
