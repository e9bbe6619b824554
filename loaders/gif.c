// SPDX-License-Identifier: MIT
/* Reads GIF stills and animations, with giflib for the LZW data. */
#include "loaders/formats.h"

#if WITH_GIF

#include <errno.h>
#include <string.h>

#include <gif_lib.h>

#include "loaders/gif_blocks.h"
#include "loaders/gif_codes.h"
#include "raster/pixel.h"

struct decoder {
	struct load *load;
	const struct gif_frame *frame;
	GifFileType *gif;
	struct gif_codes codes;
	uint32_t colors[256];
};

static int feed(GifFileType *gif, GifByteType *bytes, int size)
{
	struct decoder *decoder = gif->UserData;
	FILE *file = decoder->load->file;

	if (!gif_codes_too_wide(decoder->frame->code_size) || ftello(file) < decoder->frame->codes)
		return (int)fread(bytes, 1, (size_t)size, file);
	for (int i = 0; i < size; i++)
		bytes[i] = gif_codes_next(&decoder->codes);
	return size;
}

static bool fail_giflib(struct load *load, int code)
{
	const char *text = GifErrorString(code);

	if (code == D_GIF_ERR_NOT_ENOUGH_MEM)
		return fail_memory(load->error);
	return feof(load->file) ? fail_cut_off(load)
				: fail_damaged(load, text ? text : "bad pixels");
}

static bool decoder_open(struct decoder *decoder)
{
	struct load *load = decoder->load;
	const ColorMapObject *map;
	int code = 0;

	seek_to(load->file, 0);
	errno = 0;
	decoder->gif = DGifOpen(decoder, feed, &code);
	/* giflib reports a palette that it has no memory for as a missing header. */
	if (!decoder->gif)
		return fail_giflib(load, errno == ENOMEM ? D_GIF_ERR_NOT_ENOUGH_MEM : code);
	if (!seek_to(load->file, decoder->frame->descriptor) || !DGifGetImageHeader(decoder->gif))
		return fail_giflib(load, decoder->gif->Error);
	map = decoder->gif->Image.ColorMap ? decoder->gif->Image.ColorMap : decoder->gif->SColorMap;
	for (int i = 0; i < (int)ARRAY_SIZE(decoder->colors); i++) {
		GifByteType gray = map ? 0 : (GifByteType)i;
		GifColorType color = map && i < map->ColorCount
					     ? map->Colors[i]
					     : (GifColorType){ gray, gray, gray };

		decoder->colors[i] =
			ALPHA_MASK | (uint32_t)(color.Red << 16 | color.Green << 8 | color.Blue);
	}
	return load_scratch(load, (uint64_t)decoder->frame->frame.area.width);
}

/* Paints the next stored line over a row of the screen, or over nothing if that is NULL. */
static bool paint_line(struct decoder *decoder, uint32_t *row)
{
	struct scanout_rect area = decoder->frame->frame.area;
	uint8_t *indices = decoder->load->scratch;
	int count = row ? MIN(area.width, decoder->load->width - area.x) : 0;

	if (!DGifGetLine(decoder->gif, indices, area.width))
		return fail_giflib(decoder->load, decoder->gif->Error);
	for (int x = 0; x < count; x++)
		if (indices[x] != decoder->frame->transparent)
			row[area.x + x] = decoder->colors[indices[x]];
	return true;
}

static bool paint_on_screen(struct decoder *decoder)
{
	static const struct pass {
		int first, step;
	} passes[] = { { 0, 1 }, { 0 }, { 0, 8 }, { 4, 8 }, { 2, 4 }, { 1, 2 }, { 0 } };
	struct load *load = decoder->load;
	struct scanout_rect area = decoder->frame->frame.area;
	uint32_t *screen = animation_place(load, &decoder->frame->frame);

	for (const struct pass *pass = &passes[decoder->frame->interlaced ? 2 : 0]; pass->step;
	     pass++)
		for (int y = area.y + pass->first; y < area.y + area.height; y += pass->step)
			if (!paint_line(decoder,
					y < load->height ? screen + y * load->width : NULL))
				return false;
	return true;
}

/* A still whose rows come in order needs no screen. */
static bool push_rows(struct decoder *decoder)
{
	struct load *load = decoder->load;
	struct scanout_rect area = decoder->frame->frame.area;

	for (int y = 0; load_wanted(load) != SCALER_DONE; y++) {
		memset(load->row, 0, (size_t)pixel_bytes(load->width, 1));
		if (y >= area.y && y < area.y + area.height && !paint_line(decoder, load->row))
			return false;
		load_push(load, y, load->row);
	}
	return true;
}

static bool decode(struct load *load, const struct gif_frame *frame,
		   bool (*use)(struct decoder *decoder))
{
	struct decoder decoder = { .load = load, .frame = frame, .codes.file = load->file };
	bool done = decoder_open(&decoder) && use(&decoder);

	DGifCloseFile(decoder.gif, NULL);
	return done;
}

static bool paint_frame(struct load *load, off_t *position)
{
	struct gif_frame frame;

	if (!seek_to(load->file, *position) || gif_next_frame(load->file, &frame) != BLOCK_IMAGE)
		return fail_cut_off(load);
	*position = ftello(load->file);
	if (!rect_is_empty(frame.frame.area))
		return decode(load, &frame, paint_on_screen);
	animation_place(load, &frame.frame);
	return true;
}

static bool paint_all_frames(struct load *load, off_t *position)
{
	struct gif_frame frame;

	do {
		if (!paint_frame(load, position))
			return false;
	} while (seek_to(load->file, *position) &&
		 gif_next_frame(load->file, &frame) == BLOCK_IMAGE);
	return true;
}

struct gif_layout {
	struct frame_sequence sequence;
	struct gif_frame first;
	int frames;
	int width, height; /* The logical screen. */
	bool is_animated;
	bool whole;
};

static bool first_fills_screen(const struct gif_layout *layout)
{
	struct scanout_rect area = layout->first.frame.area;

	return !area.x && !area.y && area.width >= layout->width && area.height >= layout->height;
}

/*
 * Frames with no delay and no loop that start with a piece of the screen are the tiles of a still,
 * which is how a GIF gets more than 256 colours. A header-only load stops once it knows that the
 * GIF is animated.
 */
static void scan_frames(struct load *load, struct gif_layout *layout)
{
	struct gif_frame frame;
	enum block block;
	int64_t largest = 0, total = 0;

	while ((block = gif_next_frame(load->file, &frame)) == BLOCK_IMAGE &&
	       layout->frames < INT_MAX) {
		if (!layout->frames++)
			layout->first = frame;
		if (frame.plays >= 0)
			layout->sequence.plays = frame.plays;
		layout->is_animated |=
			frame.plays >= 0 || frame.frame.delay || first_fills_screen(layout);
		largest = MAX(largest, rect_area(frame.frame.area));
		total += rect_area(frame.frame.area);
		layout->sequence.restores |= frame.frame.disposal == DISPOSE_RESTORE;
		load->has_alpha |= frame.frame.disposal != DISPOSE_KEEP;
		if (load->header_only && layout->is_animated && layout->frames > 1)
			break;
	}
	layout->whole = block == BLOCK_TRAILER;
	layout->sequence.paint = layout->is_animated ? paint_frame : paint_all_frames;
	layout->sequence.frame_pixels = layout->is_animated ? largest : total;
	load->frame_count = layout->is_animated ? layout->frames : 1;
}

bool gif_load(struct load *load)
{
	struct gif_layout layout = { .sequence.plays = 1 };
	const struct gif_frame *first = &layout.first;
	struct scanout_rect area;

	if (!gif_read_screen(load->file, &layout.width, &layout.height))
		return fail_cut_off(load);
	layout.sequence.start = ftello(load->file);
	scan_frames(load, &layout);
	if (!layout.frames)
		return layout.whole ? fail_damaged(load, "it has no frames") : fail_cut_off(load);
	/* As in browsers, a screen that is too small for the first frame grows to hold it. */
	area = first->frame.area;
	if (!load_set_size(load, MAX(layout.width, rect_right(area)),
			   MAX(layout.height, rect_bottom(area))))
		return false;
	if (load->header_only)
		return true;

	load->has_alpha |= first->transparent != GIF_OPAQUE || !first_fills_screen(&layout);
	if (!load_check_whole(load, layout.whole))
		return false;
	if (layout.frames == 1 && !first->interlaced && !rect_is_empty(area))
		return load_begin(load, 0) && decode(load, first, push_rows);
	return animation_begin(load, &layout.sequence);
}

#else

bool gif_load(struct load *load)
{
	return fail_left_out(load->error, "GIF", "GIF");
}

#endif
