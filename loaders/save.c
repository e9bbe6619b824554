// SPDX-License-Identifier: MIT
/* Converts a canvas's rows to the bytes that the encoders take. */
#include "loaders/save.h"

#include <endian.h>
#include <string.h>

#include "raster/canvas.h"

uint8_t *save_row(struct save *save, int y, bool with_alpha)
{
	struct scanout_blit_options options = { .crop = { 0, y, save->width, 1 } };
	const uint32_t *pixels = canvas_at(save->row, 0, 0);
	uint8_t *bytes = save->row->pixels;

	if (save->canvas->format == SCANOUT_FORMAT_XRGB8888 ||
	    (save->canvas->format == SCANOUT_FORMAT_ARGB8888 && with_alpha)) {
		pixels = canvas_at(save->canvas, 0, y);
	} else {
		scanout_canvas_clear(save->row, scanout_rgb(0, 0, 0));
		scanout_blit(save->row, save->canvas, 0, 0, &options, NULL);
	}
	/* Without alpha, each pixel's fourth byte is overwritten by the next. */
	for (int x = 0, width = save->width; x < width; x++, bytes += 3 + with_alpha) {
		uint32_t rgba = htobe32(pixels[x] << 8 | pixels[x] >> 24);

		memcpy(bytes, &rgba, sizeof(rgba));
	}
	return save->row->pixels;
}
