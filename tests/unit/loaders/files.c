// SPDX-License-Identifier: MIT
/* Finds the sample pictures, and compares canvases. */
#include "tests/unit/loaders/files.h"

#include <stdio.h>
#include <stdlib.h>

#include "tests/unit/support/test.h"

const struct picture_file *picture_file(int index)
{
	static const struct {
		const char *name;
		bool readable;
	} list[] = {
		{ "turned.jpg", true },	       { "progressive.jpg", true },
		{ "profile.jpg", true },       { "bottom-up.bmp", true },
		{ "runs.tga", true },	       { "plain.ppm", true },
		{ "profile.png", WITH_PNG },   { "grey-profile.png", WITH_PNG },
		{ "palette.png", WITH_PNG },   { "still.gif", WITH_GIF },
		{ "moving.gif", WITH_GIF },    { "lossy.webp", WITH_WEBP },
		{ "profile.webp", WITH_WEBP }, { "moving.webp", WITH_WEBP },
		{ "moving.png", WITH_PNG },
	};
	static struct picture_file files[ARRAY_SIZE(list)];

	for (size_t i = 0; i < ARRAY_SIZE(list); i++) {
		char path[sizeof(PICTURE_FILES) + 32];
		FILE *file;

		if (!list[i].readable || index--)
			continue;
		if (files[i].name)
			return &files[i];
		snprintf(path, sizeof(path), PICTURE_FILES "/%s", list[i].name);
		file = fopen(path, "rb");
		REQUIRE(file);
		files[i].size = fread(files[i].bytes, 1, sizeof(files[i].bytes), file);
		files[i].name = list[i].name;
		fclose(file);
		return &files[i];
	}
	return NULL;
}

static int weighted_difference(struct scanout_color a, struct scanout_color b)
{
	int red = abs(a.r * a.a - b.r * b.a), green = abs(a.g * a.a - b.g * b.a);
	int blue = abs(a.b * a.a - b.b * b.a);

	return MAX((MAX(MAX(red, green), blue) + 254) / 255, abs(a.a - b.a));
}

int canvas_difference(const struct scanout_canvas *a, const struct scanout_canvas *b)
{
	int most = 0;

	if (scanout_canvas_width(a) != scanout_canvas_width(b) ||
	    scanout_canvas_height(a) != scanout_canvas_height(b))
		return 255;
	for (int y = 0; y < scanout_canvas_height(a); y++)
		for (int x = 0; x < scanout_canvas_width(a); x++)
			most = MAX(most, weighted_difference(scanout_canvas_get_pixel(a, x, y),
							     scanout_canvas_get_pixel(b, x, y)));
	return most;
}
