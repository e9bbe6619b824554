/* SPDX-License-Identifier: MIT */
/*
 * A load is one reading of a picture. A format reads its header, calls load_set_size(), and stops
 * there if `header_only`. Otherwise it calls load_begin() and pushes rows for as long as one is
 * wanted.
 */
#ifndef LOADERS_LOAD_H
#define LOADERS_LOAD_H

#include <scanout/image.h>

#include "base/error.h"
#include "loaders/exif.h"
#include "loaders/profile.h"
#include "raster/scaler.h"

/* A plan holds the options as they apply to the picture the way that it is stored. */
struct plan {
	struct scanout_rect crop;
	int width, height; /* The crop is scaled to this size. */
	struct scanout_rect window;
	/* The decoder has itself shrunk the rows by this. It divides the crop's x and y. */
	int divisor;
};

struct load {
	FILE *file; /* It is seekable, and at its start. */
	off_t file_size;
	const char *name; /* It may be NULL. */
	const char *format_name;
	struct scanout_image_options options;
	struct scanout_blit_options blit; /* Only image_read_through() sets this. */
	bool exact; /* The blit needs every source pixel, so the decoder must not shrink. */
	struct scanout_error *error;
	bool header_only;

	/* The format sets these. */
	struct orientation orientation; /* It must be set before load_set_size(). */
	bool has_alpha;			/* It must be set before load_begin(). */
	struct color_coding coding;	/* So must this. A profile replaces it, unless it is HDR. */
	struct calibration calibration; /* So must this. */
	bool is_deep; /* The format converts its own rows if the profile has STAGE_DEEP. */
	char date[DATE_SIZE];
	bool is_scalable; /* It has finer detail than its size says. */
	bool needs_converter;
	int frame_count; /* A still may leave it at 0. */
	bool flawed;	 /* Something was missing, and the rest is shown. */

	int width, height; /* This is the size as stored. */
	struct plan plan;
	uint32_t *row;	    /* This has room for one row, as 0xAARRGGBB. */
	uint32_t *prepared; /* A row is converted and tested here, if that comes before scaling. */
	void *scratch;
	struct profile *profile;
	bool has_profile; /* The file has one, even if it changes nothing. */
	struct animation *animation;
	struct scaler *scaler;
	struct relay *relay; /* While there is one, it has the scaler. */
	struct scanout_canvas *canvas;
};

static inline uint64_t pixel_bytes(int width, int height)
{
	return (uint64_t)width * (uint64_t)height * sizeof(uint32_t);
}

/* This holds the size to the limits, and makes the plan. */
bool load_set_size(struct load *load, int64_t width, int64_t height);

/* The file has `density` pixels each way for one of the size that was set, and this size in all. */
bool load_set_density(struct load *load, int density, int64_t width, int64_t height);

/* This sets the orientation, the date and the coding. */
void load_read_exif(struct load *load, FILE *file, struct file_range block);

/* This fails on a file that is not whole, unless the options accept that. */
bool load_check_whole(struct load *load, bool whole);

/*
 * A failed read looks like a damaged or shorter file to a format, so this overrules its verdict.
 * It relies on the stream's error flag, which is why no format calls rewind().
 */
bool load_check_reads(struct load *load);

uint64_t load_memory_limit(const struct load *load);

/* The result and what the decoder will take must together fit in the memory limit. */
bool load_check_memory(struct load *load, uint64_t decoder_bytes);

/* This makes both of those checks, and then the canvas. */
bool load_begin(struct load *load, uint64_t decoder_bytes);

/* This makes `scratch` anew, zeroed. It is freed with the load. */
bool load_scratch(struct load *load, uint64_t bytes);

/* This starts on a frame for `canvas`. load_begin() does so for the first. */
bool load_start_frame(struct load *load, const struct scanout_canvas *canvas);

/* The result is the number of the next row that the result needs, or SCALER_DONE. */
int load_wanted(const struct load *load);
/* Rows go in the order in which they are stored. One that is not wanted is ignored. */
void load_push(struct load *load, int y, const uint32_t *row);
void load_push_all(struct load *load, const uint32_t *pixels, int width);

/* The profile is applied here if it can be, because the scaled picture has fewer pixels. */
void load_finish_frame(struct load *load);

/*
 * A format calls one of these before its first row. They fail only for want of memory, and warn of
 * a profile that cannot be used. The second gathers it from the file, which keeps its position.
 */
bool load_use_profile(struct load *load, const void *data, size_t size, enum color_model model);
bool load_read_profile(struct load *load, const struct file_range *pieces, int count,
		       enum color_model model);

static inline bool load_wants_profile(const struct load *load)
{
	return !load->header_only && !load->options.ignore_profile;
}

/* This turns the load's row from C, M, Y and K bytes, where 255 is no ink, into pixels. */
void load_convert_inks(struct load *load, int width);

void load_warn(const struct load *load, const char *message);

/* The canvas, the file and the animation belong to the image, so this leaves them. */
void load_release(struct load *load);

void load_set_cut_off(struct load *load);

#define fail_cut_off(load) (load_set_cut_off(load), failed())
#define fail_damaged(load, cause)                  \
	fail((load)->error, SCANOUT_ERROR_CORRUPT, \
	     "this %s is damaged (%s); copy or export it again", (load)->format_name, cause)
#define fail_variant(load, cause)                                                   \
	fail((load)->error, SCANOUT_ERROR_UNSUPPORTED,                              \
	     "cannot read this kind of %s (%s); convert it to PNG or a plain JPEG", \
	     (load)->format_name, cause)

#endif
