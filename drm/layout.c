// SPDX-License-Identifier: MIT
/* Converts rows between canvases and packed RGB, gray or 1-bit layouts. */
#include "drm/layout.h"

#include <drm_fourcc.h>
#include <string.h>

#include "raster/pixel.h"
#include "raster/transfer.h"

static const struct {
	uint32_t fourcc;
	struct layout layout;
} known[] = {
	{ DRM_FORMAT_XRGB8888, { 4, { 16, 8 }, { 8, 8 }, { 0, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_ARGB8888, { 4, { 16, 8 }, { 8, 8 }, { 0, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_XBGR8888, { 4, { 0, 8 }, { 8, 8 }, { 16, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_ABGR8888, { 4, { 0, 8 }, { 8, 8 }, { 16, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_BGRX8888, { 4, { 8, 8 }, { 16, 8 }, { 24, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_RGBX8888, { 4, { 24, 8 }, { 16, 8 }, { 8, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_XRGB2101010, { 4, { 20, 10 }, { 10, 10 }, { 0, 10 }, SHADE_COLOR } },
	{ DRM_FORMAT_ARGB2101010, { 4, { 20, 10 }, { 10, 10 }, { 0, 10 }, SHADE_COLOR } },
	{ DRM_FORMAT_XBGR2101010, { 4, { 0, 10 }, { 10, 10 }, { 20, 10 }, SHADE_COLOR } },
	{ DRM_FORMAT_ABGR2101010, { 4, { 0, 10 }, { 10, 10 }, { 20, 10 }, SHADE_COLOR } },
	{ DRM_FORMAT_RGB888, { 3, { 16, 8 }, { 8, 8 }, { 0, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_BGR888, { 3, { 0, 8 }, { 8, 8 }, { 16, 8 }, SHADE_COLOR } },
	{ DRM_FORMAT_RGB565, { 2, { 11, 5 }, { 5, 6 }, { 0, 5 }, SHADE_COLOR } },
	{ DRM_FORMAT_BGR565, { 2, { 0, 5 }, { 5, 6 }, { 11, 5 }, SHADE_COLOR } },
	{ DRM_FORMAT_XRGB1555, { 2, { 10, 5 }, { 5, 5 }, { 0, 5 }, SHADE_COLOR } },
};

const struct layout *layout_from_fourcc(uint32_t fourcc)
{
	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (known[i].fourcc == fourcc)
			return &known[i].layout;
	return NULL;
}

uint32_t layout_to_fourcc(const struct layout *layout)
{
	for (size_t i = 0; i < ARRAY_SIZE(known); i++)
		if (!memcmp(&known[i].layout, layout, sizeof(*layout)))
			return known[i].fourcc;
	return 0;
}

int layout_grays(const struct layout *layout)
{
	return layout->shade == SHADE_COLOR ? 0 : layout->shade == SHADE_GRAY ? 256 : 2;
}

uint32_t format_to_fourcc(enum scanout_format format)
{
	return format == SCANOUT_FORMAT_RGB565 ? DRM_FORMAT_RGB565 : DRM_FORMAT_XRGB8888;
}

static uint32_t channel_mask(struct channel channel)
{
	return ((1U << channel.bits) - 1) << channel.shift;
}

/* Widening repeats the bits, so that white stays white. */
static uint32_t convert_channel(uint32_t pixel, struct channel from, struct channel to)
{
	uint32_t value = (pixel & channel_mask(from)) >> from.shift, bits = from.bits;

	for (; bits < to.bits; bits *= 2)
		value |= value << bits;
	return value >> (bits - to.bits) << to.shift;
}

static void convert_row(uint8_t *target, const struct layout *to, const uint8_t *source,
			const struct layout *from, int count)
{
	uint32_t spare =
		~(channel_mask(to->red) | channel_mask(to->green) | channel_mask(to->blue));

	for (int x = 0; x < count; x++, source += from->bytes, target += to->bytes) {
		uint32_t pixel = 0;

		memcpy(&pixel, source, from->bytes);
		pixel = spare | convert_channel(pixel, from->red, to->red) |
			convert_channel(pixel, from->green, to->green) |
			convert_channel(pixel, from->blue, to->blue);
		memcpy(target, &pixel, to->bytes);
	}
}

/* The usual layouts need no more than a copy; the top byte of XRGB8888 is set on the way. */
static void copy_row(uint8_t *target, const struct layout *to, const uint8_t *source,
		     const struct layout *from, int count)
{
	if (memcmp(to, from, sizeof(*to)) != 0) {
		convert_row(target, to, source, from, count);
	} else if (to->bytes == 2) {
		memcpy(target, source, 2 * (size_t)count);
	} else {
		for (size_t at = 0; at < 4 * (size_t)count; at += 4) {
			uint32_t pixel;

			memcpy(&pixel, source + at, 4);
			pixel |= 0xff000000;
			memcpy(target + at, &pixel, 4);
		}
	}
}

static uint8_t gray_at(const struct scanout_canvas *source, int x, int y)
{
	return (uint8_t)pixel_gray(scanout_color_to_argb(scanout_canvas_get_pixel(source, x, y)));
}

/* Bits go in whole bytes, so that the frame is never read. */
static void write_gray_row(const struct layout *layout, uint8_t *row,
			   const struct scanout_canvas *source, int y, int left, int right)
{
	for (int x = left; layout->shade == SHADE_GRAY && x < right; x++)
		row[x] = gray_at(source, x, y);
	for (int x = left & ~7; layout->shade != SHADE_GRAY && x < right; x += 8) {
		int bits = 0;

		for (int bit = 0; bit < 8; bit++)
			bits |= gray_at(source, x + bit, y) >> 7 << bit;
		row[x / 8] = (uint8_t)(layout->shade == SHADE_INK_BIT ? ~bits : bits);
	}
}

static void read_gray_row(const struct layout *layout, uint32_t *pixels, const uint8_t *row,
			  int count)
{
	for (int x = 0; x < count; x++) {
		bool is_lit = (row[x / 8] >> x % 8 & 1) == (layout->shade == SHADE_LIT_BIT);

		pixels[x] = 0xff000000 |
			    (layout->shade == SHADE_GRAY ? row[x] : is_lit * 255U) * 0x010101U;
	}
}

void layout_write(const struct layout *layout, uint8_t *frame, size_t stride,
		  const struct scanout_canvas *source, struct scanout_rect part)
{
	const struct layout *from = layout_from_fourcc(format_to_fourcc(source->format));

	for (int y = part.y; y < part.y + part.height; y++)
		if (layout->shade)
			write_gray_row(layout, frame + (size_t)y * stride, source, y, part.x,
				       part.x + part.width);
		else
			copy_row(frame + (size_t)y * stride + (size_t)part.x * layout->bytes,
				 layout, canvas_at(source, part.x, y), from, part.width);
}

struct scanout_canvas *layout_read(const struct layout *layout, const uint8_t *frame, size_t stride,
				   int width, int height, struct scanout_error *error)
{
	struct scanout_canvas *canvas =
		scanout_canvas_create(width, height, SCANOUT_FORMAT_XRGB8888, error);

	for (int y = 0; canvas && y < height; y++)
		if (layout->shade)
			read_gray_row(layout, canvas_at(canvas, 0, y), frame + (size_t)y * stride,
				      width);
		else
			copy_row(canvas_at(canvas, 0, y), layout_from_fourcc(DRM_FORMAT_XRGB8888),
				 frame + (size_t)y * stride, layout, width);
	return canvas;
}
