/* SPDX-License-Identifier: MIT */
/* Reading picture files into canvases, and saving canvases as files. */
#ifndef SCANOUT_IMAGE_H
#define SCANOUT_IMAGE_H

#include <scanout/blit.h>

/*
 * An open picture file: JPEG, PNG, GIF, WebP, BMP, PNM, TGA, SVG, HEIC, AVIF or TIFF, told apart by
 * content. Other picture formats fail with SCANOUT_ERROR_UNSUPPORTED, and anything else with
 * SCANOUT_ERROR_NOT_PICTURE.
 *
 * The last four are read by a converter, a child process. It has ended by the time that each call
 * returns, but for an animated AVIF, which keeps one while it has frames to come. A program that
 * catches SIGCHLD will see it.
 */
struct scanout_image;

/* The picture is turned upright, cropped, scaled and cut to the window, in that order. */
struct scanout_image_options {
	struct scanout_rect crop; /* clipped to the picture; all zero is the whole of it */
	int width, height;	  /* a box to scale it for, smoothly; 0 is that side's own size */
	enum scanout_fit fit;	  /* the scaled size is that of scanout_fit_rect() for the box */
	/*
	 * The only part of the scaled picture to make, clipped to it; all zero is the whole of it.
	 * The canvas has this size. Its pixels are those that the whole would have had there.
	 */
	struct scanout_rect window;

	bool ignore_profile; /* leaves the colours as stored, and does not convert them to sRGB */
	/*
	 * A cut-off JPEG gives what it has, and an animation its whole frames, with a warning.
	 * Without this, every cut-off file fails.
	 */
	bool accept_partial;
	/* A JPEG that has lost some of its pixels fails, where it would give a warning. */
	bool refuse_damaged;
	/*
	 * Bytes, for the decoder and the result together. 0 is half of the machine's memory, and at
	 * most 2 GiB. A picture that needs more fails with SCANOUT_ERROR_LIMIT before taking any.
	 */
	size_t memory_limit;

	/* Called for a flaw that did not stop the reading, with one line like an error's. */
	void (*warn)(void *context, const char *message);
	void *warn_context;

	/* If over 1, a second thread scales a large picture while the caller's decodes it. */
	int threads;
	uint64_t reserved[4];
};

/* Opens a picture file and reads its header. `path` must be a regular file, which stays open. */
SCANOUT_API struct scanout_image *scanout_image_open(const char *path, struct scanout_error *error);

/*
 * Opens a picture file that is in memory, and reads its header. `data` must outlive the image.
 * `name` is for messages, and may be NULL.
 */
SCANOUT_API struct scanout_image *scanout_image_open_memory(const void *data, size_t size,
							    const char *name,
							    struct scanout_error *error);

/* Closes the file and frees the image. Canvases that were read from it stay valid. */
SCANOUT_API void scanout_image_close(struct scanout_image *image);

/* Return the size of the upright picture, after its EXIF orientation. */
SCANOUT_API int scanout_image_width(const struct scanout_image *image);
SCANOUT_API int scanout_image_height(const struct scanout_image *image);

/* Returns the day that the picture was taken, as "2001-02-03", by its EXIF or XMP; or NULL. */
SCANOUT_API const char *scanout_image_date(const struct scanout_image *image);

/* Returns whether the picture has more than one frame. */
SCANOUT_API bool scanout_image_is_animated(const struct scanout_image *image);

/*
 * Decodes the first frame into a new canvas for the caller to destroy: ARGB8888 if the file can
 * hold transparency, else XRGB8888. It may be called again, with other options.
 */
SCANOUT_API struct scanout_canvas *scanout_image_read(struct scanout_image *image,
						      const struct scanout_image_options *options,
						      struct scanout_error *error);

/*
 * Returns how many milliseconds the frame last read stays up, or -1 if it stays for good: a still
 * picture, or the end of the last loop.
 */
SCANOUT_API int scanout_image_delay(const struct scanout_image *image);

/*
 * Decodes the next frame into the canvas that scanout_image_read() returned, with the options of
 * that call. On failure the canvas keeps its pixels and scanout_image_delay() becomes -1. It never
 * warns.
 */
SCANOUT_API bool scanout_image_advance(struct scanout_image *image, struct scanout_canvas *canvas,
				       struct scanout_error *error);

/* Decodes the first frame of the file at `path` into a new canvas for the caller to destroy. */
SCANOUT_API struct scanout_canvas *scanout_image_load(const char *path,
						      const struct scanout_image_options *options,
						      struct scanout_error *error);

/* Decodes the first frame of a file in memory into a new canvas for the caller to destroy. */
SCANOUT_API struct scanout_canvas *scanout_image_decode(const void *data, size_t size,
							const struct scanout_image_options *options,
							struct scanout_error *error);

/* PNG keeps the alpha of an ARGB8888 canvas; in the others it is seen over black. */
enum scanout_image_type {
	SCANOUT_IMAGE_PNG,
	SCANOUT_IMAGE_JPEG,
	SCANOUT_IMAGE_PPM,
};

/* Finds the type for the extension of `path`: .png, .jpg, .jpeg or .ppm, in any letter case. */
SCANOUT_API bool scanout_image_type_of(const char *path, enum scanout_image_type *type,
				       struct scanout_error *error);

/*
 * Saves the canvas as PNG, JPEG or PPM, by the extension of `path`. An existing file is replaced in
 * one step, keeping its permissions, and only once the new one is whole and on the disk.
 */
SCANOUT_API bool scanout_image_save(const struct scanout_canvas *canvas, const char *path,
				    struct scanout_error *error);

/* Encodes the canvas as `type` and writes it to `fd`, which stays open. */
SCANOUT_API bool scanout_image_write(const struct scanout_canvas *canvas, int fd,
				     enum scanout_image_type type, struct scanout_error *error);

/*
 * Saves a copy of the picture at `path` that needs no converter, as the type that `target` asks
 * for. It has the same size, and a PNG of an SVG has enough pixels to be enlarged to 1920 a side.
 *
 * If `target` is a folder, the copy goes there under the file's own name, so that a scene finds it:
 * a PNG if the file needs a converter, and else the file's own bytes, whatever they are.
 *
 * A file that is there already is replaced only if `target` names it and `path` needs a converter.
 */
SCANOUT_API bool scanout_image_prerender(const char *path, const char *target,
					 struct scanout_error *error);

#endif
