// SPDX-License-Identifier: MIT
/* Converts the BGRT's offsets and orientation into the theme's coordinates. */
#include "cli/splash/firmware.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/number.h"
#include "base/util.h"
#include "cli/splash/theme.h"

static int read_number(const char *path)
{
	struct contents text = { 0 };
	double number;
	bool is_read = contents_read(&text, path, NULL) && number_parse(text.bytes, &number);

	free(text.bytes);
	return is_read ? (int)CLAMP(number, 0, 0xffff) : 0;
}

static void set_number(struct status *status, const char *name, double value)
{
	char text[32];

	snprintf(text, sizeof(text), "%.1f", value);
	status_set(status, name, text);
}

void firmware_place_logo(struct status *status)
{
	const struct scanout_output *output = scanout_display_output(status->runner->display, 0);
	struct scanout_image *logo = scanout_image_open(FIRMWARE_LOGO, NULL);
	int panel_turns = (int)scanout_output_rotation(output), logo_turns;
	double width = scanout_output_width(output), height = scanout_output_height(output);
	double across = panel_turns % 2 ? height : width, down = panel_turns % 2 ? width : height;
	double x, y;
	char degrees[8];

	if (!logo)
		return;
	/* The logo is drawn for the unrotated panel, so undo the output's rotation. */
	logo_turns = read_number(FIRMWARE_FOLDER "status") >> 1 & 3;
	snprintf(degrees, sizeof(degrees), "%d", (logo_turns - panel_turns + 4) % 4 * 90);
	status_set(status, "scanout.logo-turn", degrees);

	/* The logo's centre, relative to the centre of the unrotated buffer. */
	x = read_number(FIRMWARE_FOLDER "xoffset") + (scanout_image_width(logo) - across) / 2;
	y = read_number(FIRMWARE_FOLDER "yoffset") + (scanout_image_height(logo) - down) / 2;
	scanout_image_close(logo);
	for (int turn = 0; turn < panel_turns; turn++) {
		double right = y;

		y = -x;
		x = right;
	}
	/* A logo that is off centre was placed for another resolution. */
	if (logo_turns || x < -1 || x > 1) {
		status_set(status, "scanout.logo-x", "50%");
		status_set(status, "scanout.logo-y", "38.2%");
		return;
	}
	set_number(status, "scanout.logo-x", width / 2 + x);
	set_number(status, "scanout.logo-y", height / 2 + y);
}
