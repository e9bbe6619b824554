/* SPDX-License-Identifier: MIT */
/*
 * Errors, rectangles, the version, and the conventions of the whole API.
 *
 * - A call that can fail returns NULL or false and describes why in its last argument, a
 *   struct scanout_error, which may be NULL. The library never prints, exits or installs a
 *   signal handler.
 * - What _create, _wrap, _load, _decode or _open returns is the caller's, to pass to the matching
 *   _destroy or _close, which accept NULL. Every other pointer is borrowed.
 * - An options struct that is all zero, or a NULL pointer to one, asks for the usual case. Its
 *   `reserved` members are room for later options: leave them zero.
 * - Objects share no state, so two threads may use two objects. One object needs one thread at a
 *   time, except that any number may read a canvas.
 */
#ifndef SCANOUT_BASE_H
#define SCANOUT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define SCANOUT_API extern "C" __attribute__((visibility("default")))
#else
#define SCANOUT_API extern __attribute__((visibility("default")))
#endif

#define SCANOUT_VERSION "2.0.0"

/* Later releases may add codes. */
enum scanout_error_code {
	SCANOUT_OK,
	SCANOUT_ERROR_INVALID,	   /* a wrong argument, statement or value */
	SCANOUT_ERROR_MEMORY,	   /* out of memory */
	SCANOUT_ERROR_LIMIT,	   /* past one of the stated limits */
	SCANOUT_ERROR_SYSTEM,	   /* a file or device operation failed */
	SCANOUT_ERROR_CORRUPT,	   /* a damaged or cut-off picture or font */
	SCANOUT_ERROR_UNSUPPORTED, /* not something that this build or this driver can do */
	SCANOUT_ERROR_NO_DISPLAY,  /* no card, or nothing connected to one */
	SCANOUT_ERROR_PERMISSION,  /* this user may not open the device */
	SCANOUT_ERROR_BUSY,	   /* another program owns the display */
	SCANOUT_ERROR_NOT_PICTURE, /* a file that holds something else, or nothing */
};

struct scanout_error {
	enum scanout_error_code code;
	/* One line of UTF-8 with no control characters: the cause, the file and the remedy. */
	char message[1012];
	/*
	 * The message of an error in a picture or a scene starts with the file's name, of
	 * `file_length` bytes, and its cause is at `cause_offset`. Both are 0 in other errors.
	 */
	uint16_t file_length, cause_offset;
	uint32_t line; /* in that file, from 1; or 0 */
};

/* Whose fault an error is, and so whether the same call is worth making again. */
enum scanout_blame {
	SCANOUT_BLAME_INPUT,   /* The file or value is bad, and stays so until it changes. */
	SCANOUT_BLAME_BUILD,   /* The input may be valid, but this build lacks support. */
	SCANOUT_BLAME_MACHINE, /* The machine failed this time, and may not the next. */
};

/* Returns whether the input, the build or the machine is at fault for `error`. */
SCANOUT_API enum scanout_blame scanout_error_blame(const struct scanout_error *error);

/* The pixels x <= i < x + width, y <= j < y + height. Empty unless both sizes are positive. */
struct scanout_rect {
	int x, y, width, height;
};

/* Quarter turns, clockwise. */
enum scanout_rotation {
	SCANOUT_ROTATE_0,
	SCANOUT_ROTATE_90,
	SCANOUT_ROTATE_180,
	SCANOUT_ROTATE_270,
};

/* Returns the version of the library that is running, which may be later than SCANOUT_VERSION. */
SCANOUT_API const char *scanout_version(void);

/*
 * Returns whether an optional part was built in. Its name is that of its WITH_ switch to make, in
 * lower case: "png", "text", "fontconfig" and so on.
 */
SCANOUT_API bool scanout_has_part(const char *name);

/*
 * Returns the name of the pixel loops in use: "portable", "sse2", "avx2", "avx512" or "neon". All
 * give the same pixels. The best that the CPU can run is chosen once, unless SCANOUT_CPU in the
 * environment names another that it can run.
 */
SCANOUT_API const char *scanout_cpu_path(void);

#endif
