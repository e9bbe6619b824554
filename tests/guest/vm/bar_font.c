// SPDX-License-Identifier: MIT
/* Usage: bar_font HEIGHT </dev/tty1    Loads a console font of bars, taller than loadfont can. */
#include <err.h>
#include <linux/kd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define SET_TALL      4
#define GLYPHS	      256
#define PADDED_HEIGHT 32
#define MAX_HEIGHT    128
#define BAR_HEIGHT    2

int main(int argc, char **argv)
{
	static unsigned char rows[GLYPHS * MAX_HEIGHT];
	size_t height = argc == 2 ? strtoul(argv[1], NULL, 10) : 0;
	size_t pitch = height > PADDED_HEIGHT ? height : PADDED_HEIGHT;
	struct console_font_op font = { .op = height > PADDED_HEIGHT ? SET_TALL : KD_FONT_OP_SET,
					.width = 8,
					.height = (unsigned)height,
					.charcount = GLYPHS,
					.data = rows };

	if (height < BAR_HEIGHT || height > MAX_HEIGHT)
		errx(2, "give a height from %d to %d", BAR_HEIGHT, MAX_HEIGHT);
	for (size_t code = 0; code < GLYPHS; code++)
		if (code != ' ')
			memset(rows + code * pitch + height - BAR_HEIGHT, 0xff, BAR_HEIGHT);
	if (ioctl(STDIN_FILENO, KDFONTOP, &font))
		err(1, "the font");
	return 0;
}
