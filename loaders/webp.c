// SPDX-License-Identifier: MIT
/* Reads WebP. The chunks are walked here, since libwebp's demuxer wants all frames in memory. */
#include "loaders/formats.h"

#if WITH_WEBP

#include <errno.h>
#include <string.h>

#include <webp/decode.h>

#include "loaders/animation.h"

#define RIFF_HEADER  12
#define CHUNK_HEADER 8
#define FRAME_HEADER 16
#define PIXEL_MODE   (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? MODE_BGRA : MODE_ARGB)

/* libwebp's own bytes per pixel: for a lossless picture, and for a lossy one's alpha. */
#define LOSSLESS_BYTES 4
#define ALPHA_BYTES    5

enum {
	FRAME_CLEARS = 1,
	FRAME_REPLACES = 2
};

struct chunk {
	char tag[4];
	struct file_range data;
	uint8_t head[FRAME_HEADER]; /* The start of the data, padded with zeroes. */
};

struct webp_layout {
	bool whole;
	int width, height;	  /* Used only for an animation. */
	struct file_range pixels; /* A still's alpha chunk, if any, and its colour chunk. */
	off_t color;		  /* Offset of the colour chunk. */
	bool has_alpha_chunk;
	struct file_range profile, exif, xmp;
	struct frame_sequence sequence;
};

static bool is(const struct chunk *chunk, const char *tag)
{
	return !memcmp(chunk->tag, tag, sizeof(chunk->tag));
}

static off_t end_of(struct file_range range)
{
	return range.start + range.size;
}

static bool next_chunk(FILE *file, off_t *position, struct chunk *chunk)
{
	uint8_t header[CHUNK_HEADER];

	if (!read_at(file, *position, header, sizeof(header)))
		return false;
	*chunk = (struct chunk){ .data = { *position + CHUNK_HEADER, le32(header + 4) } };
	memcpy(chunk->tag, header, sizeof(chunk->tag));
	*position = end_of(chunk->data) + chunk->data.size % 2;
	return header[0] &&
	       read_next(file, chunk->head, (size_t)MIN(chunk->data.size, FRAME_HEADER));
}

static struct frame frame_of(const struct chunk *chunk)
{
	const uint8_t *head = chunk->head;

	return (struct frame){
		{ le24(head) * 2, le24(head + 3) * 2, le24(head + 6) + 1, le24(head + 9) + 1 },
		head[15] & FRAME_CLEARS ? DISPOSE_CLEAR : DISPOSE_KEEP,
		le24(head + 12),
	};
}

static bool check_status(struct load *load, VP8StatusCode status)
{
	if (status == VP8_STATUS_OUT_OF_MEMORY)
		return fail_memory(load->error);
	return status == VP8_STATUS_OK || fail_damaged(load, "its pixels cannot be unpacked");
}

/* Decodes to the start of `load->scratch`. The picture must have this size, unless `scales`. */
static bool decode(struct load *load, struct file_range source, int width, int height, bool scales)
{
	size_t size = (size_t)pixel_bytes(width, height);
	WebPDecoderConfig config;
	VP8StatusCode status;
	uint8_t *data;

	if (!load_scratch(load, size + (uint64_t)source.size))
		return false;
	data = (uint8_t *)load->scratch + size;
	if (!read_at(load->file, source.start, data, (size_t)source.size))
		return fail_cut_off(load);
	if (!WebPInitDecoderConfig(&config))
		return fail(load->error, SCANOUT_ERROR_UNSUPPORTED,
			    "libwebp is not the version that scanout was built with; rebuild it");
	config.options.use_scaling = scales;
	config.options.scaled_width = width;
	config.options.scaled_height = height;
	config.output.colorspace = PIXEL_MODE;
	config.output.is_external_memory = true;
	config.output.u.RGBA = (WebPRGBABuffer){ load->scratch, (int)pixel_bytes(width, 1), size };
	errno = 0;
	status = WebPDecode(data, (size_t)source.size, &config);
	/* libwebp reports some of its failed allocations as errors in the bitstream. */
	if (status != VP8_STATUS_OK && errno == ENOMEM)
		status = VP8_STATUS_OUT_OF_MEMORY;
	if (!check_status(load, status))
		return false;
	return (config.output.width == width && config.output.height == height) ||
	       fail_damaged(load, "a frame is not the size that it claims");
}

static bool paint_frame(struct load *load, off_t *position)
{
	struct scanout_rect area, screen = { 0, 0, load->width, load->height };
	struct scanout_canvas target, source;
	struct frame frame;
	struct chunk chunk;

	do {
		if (!next_chunk(load->file, position, &chunk) ||
		    end_of(chunk.data) > load->file_size)
			return fail_cut_off(load);
	} while (!is(&chunk, "ANMF"));
	frame = frame_of(&chunk);
	area = frame.area;
	if (chunk.data.size < FRAME_HEADER || !rect_equal(rect_intersect(area, screen), area))
		return fail_damaged(load, "a frame lies outside the picture");
	if (!decode(load,
		    (struct file_range){ chunk.data.start + FRAME_HEADER,
					 chunk.data.size - FRAME_HEADER },
		    area.width, area.height, false))
		return false;
	source = canvas_over(load->scratch, (struct scanout_rect){ 0, 0, area.width, area.height },
			     area.width * 4, SCANOUT_FORMAT_ARGB8888);
	target = canvas_over(animation_place(load, &frame), screen, screen.width * 4,
			     SCANOUT_FORMAT_ARGB8888);
	return scanout_blit(&target, &source, area.x, area.y,
			    &(struct scanout_blit_options){ .mode = chunk.head[15] & FRAME_REPLACES
									    ? SCANOUT_BLIT_COPY
									    : SCANOUT_BLIT_BLEND },
			    load->error);
}

static void note_chunk(struct load *load, struct webp_layout *layout, const struct chunk *chunk)
{
	off_t start = chunk->data.start - CHUNK_HEADER;

	if (is(chunk, "VP8X")) {
		layout->width = le24(chunk->head + 4) + 1;
		layout->height = le24(chunk->head + 7) + 1;
	} else if (is(chunk, "ICCP")) {
		layout->profile = chunk->data;
	} else if (is(chunk, "EXIF")) {
		load_read_exif(load, load->file, chunk->data);
		layout->exif = chunk->data;
	} else if (is(chunk, "XMP ")) {
		layout->xmp = chunk->data;
	} else if (is(chunk, "ANIM")) {
		layout->sequence.plays = le16(chunk->head + 4);
	} else if (is(chunk, "ANMF") && end_of(chunk->data) <= load->file_size) {
		load->frame_count++;
		layout->sequence.frame_bytes =
			MAX(layout->sequence.frame_bytes, (uint64_t)chunk->data.size);
	} else if (is(chunk, "ALPH") && !layout->pixels.start) {
		layout->pixels.start = start;
		layout->has_alpha_chunk = true;
	} else if ((is(chunk, "VP8 ") || is(chunk, "VP8L")) && !layout->color) {
		layout->color = start;
		if (!layout->has_alpha_chunk || is(chunk, "VP8L"))
			layout->pixels.start = start;
		layout->pixels.size = end_of(chunk->data) - layout->pixels.start;
	}
}

static void scan_chunks(struct load *load, struct webp_layout *layout)
{
	off_t position = RIFF_HEADER, end = 0;
	uint8_t header[RIFF_HEADER];
	struct chunk chunk;

	if (read_next(load->file, header, sizeof(header)))
		end = CHUNK_HEADER + (off_t)le32(header + 4);
	while (position + CHUNK_HEADER <= end && next_chunk(load->file, &position, &chunk))
		note_chunk(load, layout, &chunk);
	exif_read_date(load->file, layout->exif, layout->xmp, load->date);
	layout->whole = end <= load->file_size && position + CHUNK_HEADER > end;
}

/*
 * libwebp gives no rows, only a whole picture, but it can shrink one as it goes. That is coarser
 * than our scaler, and so is kept for pictures of several times the size that is wanted.
 */
static bool let_libwebp_shrink(struct load *load)
{
	struct plan *plan = &load->plan;

	if (load->exact || plan->crop.width < load->width || plan->crop.height < load->height ||
	    plan->width > load->width / 2 || plan->height > load->height / 2)
		return false;
	plan->crop = (struct scanout_rect){ 0, 0, plan->width, plan->height };
	return true;
}

static bool load_still(struct load *load, const struct webp_layout *layout)
{
	uint64_t own_bytes = layout->has_alpha_chunk ? ALPHA_BYTES : 0;
	WebPBitstreamFeatures features;
	uint8_t head[32];
	int width, height;
	bool shrinks;

	if (!layout->color || end_of(layout->pixels) > load->file_size)
		return layout->whole ? fail_damaged(load, "it has no pixels") : fail_cut_off(load);
	seek_to(load->file, layout->color);
	if (!check_status(load, WebPGetFeatures(head, fread(head, 1, sizeof(head), load->file),
						&features)) ||
	    !load_set_size(load, features.width, features.height))
		return false;
	if (load->header_only)
		return true;

	load->has_alpha = features.has_alpha || layout->has_alpha_chunk;
	if (head[3] == 'L')
		own_bytes = LOSSLESS_BYTES;
	shrinks = let_libwebp_shrink(load);
	width = shrinks ? load->plan.width : load->width;
	height = shrinks ? load->plan.height : load->height;
	if (!load_check_whole(load, layout->whole) ||
	    !load_begin(load, own_bytes * (uint64_t)(load->width * load->height) +
				      pixel_bytes(width, height) + (uint64_t)layout->pixels.size) ||
	    !load_read_profile(load, &layout->profile, 1, MODEL_RGB) ||
	    !decode(load, layout->pixels, width, height, shrinks))
		return false;
	load_push_all(load, load->scratch, width);
	return true;
}

static bool load_animation(struct load *load, struct webp_layout *layout)
{
	if (!load_set_size(load, layout->width, layout->height))
		return false;
	load->has_alpha = true;
	layout->sequence.frame_bytes +=
		pixel_bytes(load->width, load->height) / 4 * (4 + ALPHA_BYTES);
	return load->header_only || (load_check_whole(load, layout->whole) &&
				     load_read_profile(load, &layout->profile, 1, MODEL_RGB) &&
				     animation_begin(load, &layout->sequence));
}

bool webp_load(struct load *load)
{
	struct webp_layout layout = { .sequence = { .paint = paint_frame, .start = RIFF_HEADER } };

	scan_chunks(load, &layout);
	return load->frame_count ? load_animation(load, &layout) : load_still(load, &layout);
}

#else

bool webp_load(struct load *load)
{
	return fail_left_out(load->error, "WebP", "WEBP");
}

#endif
