// SPDX-License-Identifier: MIT
/* The path that every format's rows take: crop, colour conversion, pixel tests and scaling. */
#include "loaders/load.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "loaders/relay.h"
#include "raster/blit.h"

#define MIB		  ((uint64_t)1 << 20)
#define MAX_DEFAULT_LIMIT (2048 * MIB)
/* Covers the few rows that a decoder and the scaler hold, at their deepest. */
#define BYTES_PER_COLUMN 96
/* Scaling fewer pixels than this is not worth a second thread. */
#define RELAYED_PIXELS (1 << 21)
/* A JPEG can carry no more. The profiles of printing presses are a few MiB. */
#define MAX_PROFILE_SIZE (16 << 20)

/* Maps a rectangle of the upright picture, width x height, into the stored one. */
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

bool load_set_density(struct load *load, int density, int64_t width, int64_t height)
{
	struct scanout_rect crop = load->plan.crop;

	if (!canvas_check_size(width, height, load->error))
		return false;
	load->width = (int)width;
	load->height = (int)height;
	load->plan.crop = (struct scanout_rect){ crop.x * density, crop.y * density,
						 crop.width * density, crop.height * density };
	return true;
}

void load_read_exif(struct load *load, FILE *file, struct file_range block)
{
	struct exif exif = exif_read(file, block);

	load->orientation = exif.orientation;
	memcpy(load->date, exif.date, sizeof(load->date));
	if (exif.is_adobe_rgb)
		load->coding = (struct color_coding){ CODE_ADOBE_RGB, CODE_ADOBE_RGB, false };
}

bool load_check_whole(struct load *load, bool whole)
{
	load->flawed |= !whole;
	return whole || load->options.accept_partial || fail_cut_off(load);
}

uint64_t load_memory_limit(const struct load *load)
{
	if (load->options.memory_limit)
		return load->options.memory_limit;
	return MIN((uint64_t)sysconf(_SC_PHYS_PAGES) / 2 * (uint64_t)sysconf(_SC_PAGESIZE),
		   MAX_DEFAULT_LIMIT);
}

static bool keeps_alpha(const struct load *load)
{
	return load->has_alpha && load->blit.mode == SCANOUT_BLIT_BLEND;
}

bool load_check_memory(struct load *load, uint64_t decoder_bytes)
{
	struct scanout_rect size = load->plan.window;
	uint64_t limit = load_memory_limit(load);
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
	return true;
}

static bool use_colors(struct load *load, struct color_source source)
{
	const char *warning = NULL;

	if (!load_wants_profile(load))
		return true;
	profile_destroy(load->profile);
	load->profile = NULL;
	load->has_profile = true;
	source.calibration = load->calibration;
	source.is_deep = load->is_deep;
	if (!profile_create(&source, &load->profile, &warning))
		return fail_memory(load->error);
	if (warning)
		load_warn(load, warning);
	return true;
}

static bool has_other_colors(const struct load *load)
{
	return !coding_is_srgb(load->coding) || load->calibration.gamut.white.y > 0 ||
	       load->calibration.gammas[0] > 0;
}

bool load_begin(struct load *load, uint64_t decoder_bytes)
{
	struct scanout_rect size = load->plan.window;

	if (!load_check_reads(load) || !load_check_memory(load, decoder_bytes))
		return false;
	if (!load->has_profile && has_other_colors(load) &&
	    !use_colors(load, (struct color_source){ .coding = load->coding }))
		return false;
	size = rect_rotate(size, load->plan.width, load->plan.height, load->orientation.rotation);
	load->row = calloc((size_t)load->width, sizeof(*load->row));
	load->prepared = calloc((size_t)load->width, sizeof(*load->prepared));
	if (!load->row || !load->prepared)
		return fail_memory(load->error);
	load->canvas = scanout_canvas_create(size.width, size.height,
					     keeps_alpha(load) || blit_has_test(&load->blit)
						     ? SCANOUT_FORMAT_ARGB8888
						     : SCANOUT_FORMAT_XRGB8888,
					     load->error);
	return load->canvas && load_start_frame(load, load->canvas);
}

bool load_scratch(struct load *load, uint64_t bytes)
{
	free(load->scratch);
	load->scratch = calloc(1, (size_t)CLAMP(bytes, 1, PTRDIFF_MAX));
	return load->scratch || fail_memory(load->error);
}

/* The profile may be read after the scaler is made, but always before the first row. */
static void convert_row(void *context, uint32_t *row, int width)
{
	const struct load *load = context;

	if (profile_stage(load->profile) == STAGE_SCALED)
		profile_convert(load->profile, row, width);
}

static int planned_row_width(const struct plan *plan)
{
	return (plan->crop.width + plan->divisor - 1) / plan->divisor;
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
		.filter = load->blit.filter,
		.reversed =
			reversed_axes(load->orientation,
				      (struct orientation){ load->blit.flip, load->blit.rotation }),
		.finish_row = load->exact ? NULL : convert_row,
		.context = load,
	};
	int width = planned_row_width(plan);

	load_finish_frame(load);
	scaler_destroy(load->scaler);
	load->scaler = scaler_create(&job, canvas);
	if (load->scaler && load->options.threads > 1 && !load->exact && load->frame_count < 2 &&
	    (int64_t)width * plan->crop.height / plan->divisor >= RELAYED_PIXELS)
		load->relay = relay_start(load->scaler, width);
	return load->scaler || fail_memory(load->error);
}

int load_wanted(const struct load *load)
{
	int y = load->relay ? relay_wanted(load->relay) : scaler_wanted(load->scaler);

	return y == SCALER_DONE ? y : y + load->plan.crop.y / load->plan.divisor;
}

/* A key is a colour in sRGB, so the profile comes first. The row may be an animation's own. */
static const uint32_t *prepare_row(struct load *load, const uint32_t *row)
{
	enum profile_stage stage = profile_stage(load->profile);
	int count = planned_row_width(&load->plan);
	struct pixel_test test;

	if (stage == STAGE_UNSCALED || (stage == STAGE_SCALED && load->exact)) {
		row = memcpy(load->prepared, row, (size_t)count * sizeof(*row));
		profile_convert(load->profile, load->prepared, count);
	}
	if (!blit_has_test(&load->blit))
		return row;
	test = blit_test(&load->blit, load->has_alpha, keeps_alpha(load));
	kernels()->drop(load->prepared, row, &test, count);
	return load->prepared;
}

void load_push(struct load *load, int y, const uint32_t *row)
{
	if (y != load_wanted(load))
		return;
	row = prepare_row(load, row + load->plan.crop.x / load->plan.divisor);
	if (load->relay)
		relay_push(load->relay, row);
	else
		scaler_push_row(load->scaler, scaler_wanted(load->scaler), row);
}

void load_push_all(struct load *load, const uint32_t *pixels, int width)
{
	for (int y; (y = load_wanted(load)) != SCALER_DONE;)
		load_push(load, y, pixels + y * width);
}

void load_finish_frame(struct load *load)
{
	relay_end(load->relay);
	load->relay = NULL;
}

bool load_use_profile(struct load *load, const void *data, size_t size, enum color_model model)
{
	/* Beside an HDR coding, a profile is there for programs that do not know the coding. */
	return coding_is_hdr(load->coding) ||
	       use_colors(load, (struct color_source){ true, data, size, .model = model });
}

bool load_read_profile(struct load *load, const struct file_range *pieces, int count,
		       enum color_model model)
{
	off_t position = ftello(load->file), size = 0;
	uint8_t *data, *next;
	bool whole = true, done;

	for (int i = 0; i < count; i++)
		size += pieces[i].size;
	if (!size || !load_wants_profile(load))
		return true;
	if (size > MIN(MAX_PROFILE_SIZE, load->file_size))
		return load_use_profile(load, NULL, 0, model);
	next = data = malloc((size_t)size);
	if (!data)
		return fail_memory(load->error);
	for (int i = 0; whole && i < count; next += pieces[i++].size)
		whole = read_at(load->file, pieces[i].start, next, (size_t)pieces[i].size);
	done = load_use_profile(load, whole ? data : NULL, (size_t)size, model);
	free(data);
	seek_to(load->file, position);
	return done;
}

void load_convert_inks(struct load *load, int width)
{
	if (profile_stage(load->profile) == STAGE_INKS) {
		profile_convert(load->profile, load->row, width);
		return;
	}
	for (int x = 0; x < width; x++) {
		const uint8_t *paper = (const uint8_t *)&load->row[x];
		uint32_t pixel = 255;

		for (int i = 0; i < 3; i++)
			pixel = pixel << 8 | (paper[i] * paper[3] + 127U) / 255;
		load->row[x] = pixel;
	}
}

void load_warn(const struct load *load, const char *message)
{
	struct scanout_error warning;

	/* After a read error, the flaw is not the file's. */
	if (!load->options.warn || ferror(load->file))
		return;
	error_set(&warning, SCANOUT_OK, "%s", message);
	if (load->name)
		error_prefix(&warning, "%s", load->name);
	load->options.warn(load->options.warn_context, warning.message);
}

bool load_check_reads(struct load *load)
{
	return !ferror(load->file) ||
	       fail_errno(load->error, errno ? errno : EIO, "cannot read all of it");
}

void load_set_cut_off(struct load *load)
{
	error_set(load->error, SCANOUT_ERROR_CORRUPT,
		  "this %s is cut off; copy or download it again", load->format_name);
}

void load_release(struct load *load)
{
	load_finish_frame(load);
	free(load->row);
	free(load->scratch);
	free(load->prepared);
	profile_destroy(load->profile);
	scaler_destroy(load->scaler);
	load->row = load->prepared = load->scratch = NULL;
	load->profile = NULL;
	load->scaler = NULL;
}
