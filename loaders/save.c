// SPDX-License-Identifier: MIT
#include "loaders/save.h"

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
	for (int x = 0; x < save->width; x++) {
		uint32_t pixel = pixels[x];

		*bytes++ = (uint8_t)(pixel >> 16);
		*bytes++ = (uint8_t)(pixel >> 8);
		*bytes++ = (uint8_t)pixel;
		if (with_alpha)
			*bytes++ = (uint8_t)(pixel >> 24);
	}
	return save->row->pixels;
}
