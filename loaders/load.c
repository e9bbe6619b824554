// SPDX-License-Identifier: MIT
#include "loaders/load.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "loaders/animation.h"
#include "loaders/profile.h"

#define MIB		  ((uint64_t)1 << 20)
#define MAX_DEFAULT_LIMIT (2048 * MIB)
/* Covers the few rows that a decoder and the scaler hold, at their deepest. */
#define BYTES_PER_COLUMN 96

/* Where a part of the upright picture, width x height, lies in the stored one. */
static struct scanout_rect as_stored(struct scanout_rect rect, int width, int height,
				     struct orientation orientation)
{
	/* A turn with a flip is a reflection, which undoes itself. */
	if (!orientation.flip)
		orientation.rotation = (enum scanout_rotation)(-(unsigned)orientation.rotation % 4);
	return rect_orient(rect, width, height, orientation);
}

static bool clip_part(struct load *load, const char *what, struct scanout_rect *part, int width,
		      int height)
{
	struct scanout_rect whole = { 0, 0, width, height }, asked = *part;

	*part = rect_equal(asked, (struct scanout_rect){ 0 }) ? whole
							      : rect_intersect(asked, whole);
	if (rect_is_empty(*part))
		return fail(load->error, SCANOUT_ERROR_INVALID,
			    "the %s %d,%d,%d,%d has nothing of a picture of %dx%d", what, asked.x,
			    asked.y, asked.width, asked.height, width, height);
	return true;
}

static bool make_plan(struct load *load)
{
	const struct scanout_image_options *options = &load->options;
	struct scanout_rect crop = options->crop, window = options->window, scaled;
	bool swaps = rotation_swaps_sides(load->orientation.rotation);
	int width = swaps ? load->height : load->width, height = swaps ? load->width : load->height;

	if (options->width < 0 || options->height < 0 || (unsigned)options->fit > SCANOUT_FIT_NONE)
		return fail(load->error, SCANOUT_ERROR_INVALID,
			    "cannot scale it for a box of %dx%d with a fit of %d", options->width,
			    options->height, options->fit);
	if (!clip_part(load, "crop", &crop, width, height))
		return false;
	scaled = (struct scanout_rect){ 0, 0, options->width ? options->width : crop.width,
					options->height ? options->height : crop.height };
	scaled = scanout_fit_rect(crop.width, crop.height, scaled, options->fit);
	if (!clip_part(load, "window", &window, scaled.width, scaled.height))
		return false;
	load->plan = (struct plan){
		.crop = as_stored(crop, width, height, load->orientation),
		.width = swaps ? scaled.height : scaled.width,
		.height = swaps ? scaled.width : scaled.height,
		.window = as_stored(window, scaled.width, scaled.height, load->orientation),
		.divisor = 1,
	};
	return canvas_check_size(window.width, window.height, load->error);
}

bool load_set_size(struct load *load, int64_t width, int64_t height)
{
	if (width < 1 || height < 1)
		return fail_damaged(load, "it has no pixels");
	if (!canvas_check_size(width, height, load->error))
		return false;
	load->width = (int)width;
	load->height = (int)height;
	return make_plan(load);
}

bool load_check_whole(struct load *load, bool whole)
{
	load->flawed |= !whole;
	return whole || load->options.accept_partial || fail_cut_off(load);
}

static uint64_t memory_limit(const struct load *load)
{
	if (load->options.memory_limit)
		return load->options.memory_limit;
	return MIN((uint64_t)sysconf(_SC_PHYS_PAGES) / 2 * (uint64_t)sysconf(_SC_PAGESIZE),
		   MAX_DEFAULT_LIMIT);
}

bool load_begin(struct load *load, uint64_t decoder_bytes)
{
	struct scanout_rect size = load->plan.window;
	uint64_t limit = memory_limit(load);
	uint64_t needed = decoder_bytes + pixel_bytes(size.width, size.height) +
			  (uint64_t)(load->width + size.width) * BYTES_PER_COLUMN;

	if (needed > limit)
		return fail(load->error, SCANOUT_ERROR_LIMIT,
			    "this %dx%d %s needs %" PRIu64 " MiB, over the memory limit of %" PRIu64
			    " MiB; scale it down%s",
			    load->width, load->height, load->format_name, (needed + MIB - 1) / MIB,
			    limit / MIB,
			    decoder_bytes > needed / 2 && load->frame_count < 2
				    ? ", or save it as a baseline JPEG or a PNG without interlacing"
				    : "");
	size = rect_rotate(size, load->plan.width, load->plan.height, load->orientation.rotation);
	load->row = calloc((size_t)load->width, sizeof(*load->row));
	if (!load->row)
		return fail_memory(load->error);
	load->canvas = scanout_canvas_create(
		size.width, size.height,
		load->has_alpha ? SCANOUT_FORMAT_ARGB8888 : SCANOUT_FORMAT_XRGB8888, load->error);
	return load->canvas && load_start_frame(load, load->canvas);
}

bool load_scratch(struct load *load, uint64_t bytes)
{
	free(load->scratch);
	load->scratch = calloc(1, (size_t)CLAMP(bytes, 1, PTRDIFF_MAX));
	return load->scratch || fail_memory(load->error);
}

bool load_start_frame(struct load *load, const struct scanout_canvas *canvas)
{
	const struct plan *plan = &load->plan;
	/*
	 * The divided crop need not be a whole number of pixels, and rounding it would stretch the
	 * picture. Multiplying the scaled size gives the exact ratio, and the window keeps the
	 * scaler inside the pixels that there are.
	 */
	struct scaling job = {
		.source_width = plan->crop.width,
		.source_height = plan->crop.height,
		.width = plan->width * plan->divisor,
		.height = plan->height * plan->divisor,
		.window = plan->window,
		.orientation = load->orientation,
	};

	scaler_destroy(load->scaler);
	load->scaler = scaler_create(&job, canvas);
	return load->scaler || fail_memory(load->error);
}

int load_wanted(const struct load *load)
{
	int y = scaler_wanted(load->scaler);

	return y == SCALER_DONE ? y : y + load->plan.crop.y / load->plan.divisor;
}

void load_push(struct load *load, int y, const uint32_t *row)
{
	if (y == load_wanted(load))
		scaler_push_row(load->scaler, scaler_wanted(load->scaler),
				row + load->plan.crop.x / load->plan.divisor);
}

void load_push_all(struct load *load, const uint32_t *pixels, int width)
{
	for (int y; (y = load_wanted(load)) != SCALER_DONE;)
		load_push(load, y, pixels + y * width);
}

void load_warn(const struct load *load, const char *message)
{
	struct scanout_error warning;

	if (!load->options.warn)
		return;
	error_set(&warning, SCANOUT_OK, "%s", message);
	if (load->name)
		error_prefix(&warning, "%s", load->name);
	load->options.warn(load->options.warn_context, warning.message);
}

void load_set_cut_off(struct load *load)
{
	if (ferror(load->file))
		error_set(load->error, SCANOUT_ERROR_SYSTEM,
			  "cannot read all of it; check the disk or the network");
	else
		error_set(load->error, SCANOUT_ERROR_CORRUPT,
			  "this %s is cut off; copy or download it again", load->format_name);
}

void load_release(struct load *load)
{
	free(load->row);
	free(load->scratch);
	profile_destroy(load->profile);
	animation_destroy(load->animation);
	scaler_destroy(load->scaler);
	load->row = load->scratch = NULL;
	load->profile = NULL;
	load->animation = NULL;
	load->scaler = NULL;
}
