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

/* The options, in the coordinates of the picture as it is stored. */
struct plan {
	struct scanout_rect crop;
	int width, height; /* The crop is scaled to this size. */
	struct scanout_rect window;
	/* The decoder has itself shrunk the rows by this. It divides the crop's x and y. */
	int divisor;
};

struct load {
	FILE *file; /* Seekable, and at its start. */
	off_t file_size;
	const char *name; /* May be NULL. */
	const char *format_name;
	struct scanout_image_options options;
	struct scanout_blit_options blit; /* Only image_read_through() sets this. */
	bool exact; /* The blit needs every source pixel, so the decoder must not shrink. */
	struct scanout_error *error;
	bool header_only;

	/* Set by the format. */
	struct orientation orientation; /* Set before load_set_size(). */
	bool has_alpha;			/* Set before load_begin(), as are the next two. */
	struct color_coding coding;	/* A profile replaces it, unless it is HDR. */
	struct calibration calibration;
	bool is_deep; /* The format converts its own rows if the profile has STAGE_DEEP. */
	char date[DATE_SIZE];
	bool is_scalable; /* The file has more detail than its size says. */
	bool needs_converter;
	int frame_count; /* A still may leave it at 0. */
	bool flawed;	 /* Something was missing, and the rest is shown. */

	int width, height; /* As stored. */
	struct plan plan;
	uint32_t *row;	    /* One row, as 0xAARRGGBB. */
	uint32_t *prepared; /* A row that is converted or tested before scaling. */
	void *scratch;
	struct profile *profile;
	bool has_profile; /* The file has one, even if it changes nothing. */
	struct animation *animation;
	struct scaler *scaler;
	struct relay *relay; /* Drives the scaler while it is set. */
	struct scanout_canvas *canvas;
};

static inline uint64_t pixel_bytes(int width, int height)
{
	return (uint64_t)width * (uint64_t)height * sizeof(uint32_t);
}

/* Checks the size against the limits, and makes the plan. */
bool load_set_size(struct load *load, int64_t width, int64_t height);

/* Sets the stored size of a file that has `density` pixels each way per pixel of its own size. */
bool load_set_density(struct load *load, int density, int64_t width, int64_t height);

/* Sets the orientation, the date and the coding. */
void load_read_exif(struct load *load, FILE *file, struct file_range block);

/* Fails on a file that is not whole, unless the options accept that. */
bool load_check_whole(struct load *load, bool whole);

/*
 * A failed read looks like a damaged or shorter file to a format, so this check overrides the
 * format's error. It relies on the stream's error flag, which is why no format calls rewind().
 */
bool load_check_reads(struct load *load);

uint64_t load_memory_limit(const struct load *load);

/* Fails unless the canvas and the decoder together fit in the memory limit. */
bool load_check_memory(struct load *load, uint64_t decoder_bytes);

/* Calls load_check_reads() and load_check_memory(), and creates the canvas. */
bool load_begin(struct load *load, uint64_t decoder_bytes);

/* Replaces `scratch` with a zeroed block, which is freed with the load. */
bool load_scratch(struct load *load, uint64_t bytes);

/* Starts on a frame for `canvas`. load_begin() does so for the first. */
bool load_start_frame(struct load *load, const struct scanout_canvas *canvas);

/* Returns the number of the next row that the scaler needs, or SCALER_DONE. */
int load_wanted(const struct load *load);
/* Rows go in the order in which they are stored. One that is not wanted is ignored. */
void load_push(struct load *load, int y, const uint32_t *row);
void load_push_all(struct load *load, const uint32_t *pixels, int width);

/* Waits for the scaling thread, if there is one. The canvas is then complete. */
void load_finish_frame(struct load *load);

/*
 * A format with a profile calls one of these before its first row. They fail only for want of
 * memory, and warn of a profile that cannot be used. The second gathers it from the file, which
 * keeps its position.
 */
bool load_use_profile(struct load *load, const void *data, size_t size, enum color_model model);
bool load_read_profile(struct load *load, const struct file_range *pieces, int count,
		       enum color_model model);

static inline bool load_wants_profile(const struct load *load)
{
	return !load->header_only && !load->options.ignore_profile;
}

/* Turns the load's row from C, M, Y and K bytes, where 255 is no ink, into pixels. */
void load_convert_inks(struct load *load, int width);

void load_warn(const struct load *load, const char *message);

/* Frees the load's buffers. The canvas, the file and the animation belong to the image. */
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
