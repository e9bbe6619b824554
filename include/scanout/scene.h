/* SPDX-License-Identifier: MIT */
/*
 * A scene is a picture described in text, one statement a line (see docs/scenes.md). A view lays
 * a scene out for one screen, and paints only what has changed.
 */
#ifndef SCANOUT_SCENE_H
#define SCANOUT_SCENE_H

#include <scanout/draw.h>

#define SCANOUT_MAX_LINE       65536   /* bytes in a line, or in the value of a variable */
#define SCANOUT_MAX_STATEMENTS 1000000 /* since the last `background` */
#define SCANOUT_MAX_VARIABLES  250000
/* Bounds all of a scene's values together, and also all that they add to its statements. */
#define SCANOUT_MAX_VARIABLE_BYTES (16 << 20)
#define SCANOUT_MAX_DASH_LENGTHS   32	    /* in one dash= */
#define SCANOUT_MAX_EDGES	   10000000 /* of all the paths, lines and dashes in a view */
#define SCANOUT_MAX_GROUP_DEPTH	   16
/* The cells and statements that each= makes since the last `background`. */
#define SCANOUT_MAX_REPEATED 100000

#define SCANOUT_NEVER INT64_MAX

struct scanout_scene;
struct scanout_view;

struct scanout_scene_options {
	/*
	 * "NAME=VALUE" strings, ending with NULL. They win over every `set` in a file, and over
	 * those before the first `present` in text that is fed.
	 */
	const char *const *variables;

	/* For its pictures, as in struct scanout_image_options. */
	bool ignore_profiles, accept_partial, refuse_damaged;
	int threads;

	/*
	 * Called for a flawed picture during an update, and for a line that is valid but surely not
	 * what its writer meant. Such a warning has the code SCANOUT_OK.
	 */
	void (*report)(void *context, const struct scanout_error *error);
	void *report_context;
	/* Makes scanout_scene_check() warn of each variable that is used and never set. */
	bool warn_unset;
	/* In a player, each `set` of a file follows the variables that it reads. */
	bool live_sets;

	/* A file that the program will write. A statement that reads it, by any name, fails. */
	const char *output;

	uint64_t reserved[6];
};

/*
 * Loads a scene from a file. Paths in it are relative to its folder. Errors read "FILE:LINE:
 * cause".
 */
SCANOUT_API struct scanout_scene *scanout_scene_load(const char *path,
						     const struct scanout_scene_options *options,
						     struct scanout_error *error);

/*
 * Creates an empty scene, for scanout_scene_feed(). `name` stands for the file's path; with NULL,
 * errors name no place.
 */
SCANOUT_API struct scanout_scene *scanout_scene_create(const char *name,
						       const struct scanout_scene_options *options,
						       struct scanout_error *error);

/*
 * Creates a scene of one picture, in the middle of the screen. The file is read when a view is
 * updated. These variables hold the options of its `background` and `image` statements:
 * scanout.background (black), scanout.fit (contain), scanout.filter, scanout.size (100%x100%),
 * scanout.turn (0, 90, 180 or 270), and scanout.x and scanout.y, which move it from the middle.
 */
SCANOUT_API struct scanout_scene *
scanout_scene_of_picture(const char *path, const struct scanout_scene_options *options,
			 struct scanout_error *error);

/*
 * Opens a file with scanout_scene_of_picture() if it holds a picture, and otherwise with
 * scanout_scene_load(). `is_picture`, which may be NULL, gets which it was.
 */
SCANOUT_API struct scanout_scene *scanout_scene_open(const char *path,
						     const struct scanout_scene_options *options,
						     bool *is_picture, struct scanout_error *error);

/* Frees the scene. Destroy its views first. */
SCANOUT_API void scanout_scene_destroy(struct scanout_scene *scene);

/*
 * Adds text to the scene. The text may be cut anywhere. Views see it from the next `present`
 * statement. On failure the wrong line is dropped, and with it the rest of this text.
 */
SCANOUT_API bool scanout_scene_feed(struct scanout_scene *scene, const char *text, size_t size,
				    struct scanout_error *error);

/* Ends the input of scanout_scene_feed(): parses a last line with no newline, and presents. */
SCANOUT_API bool scanout_scene_finish(struct scanout_scene *scene, struct scanout_error *error);

/*
 * Sets a variable, which views see at once. A name is letters, digits, '_', '-' and '.', and may
 * end in a variant such as "@240" or "@mono". The value is plain text, whatever it holds. NULL
 * removes the caller's value, and leaves what a `set` gave the variable, if anything.
 */
SCANOUT_API bool scanout_scene_set(struct scanout_scene *scene, const char *name, const char *value,
				   struct scanout_error *error);

/*
 * Returns the name of the variable at `index`, from 0, or NULL past the last. `value` gets what
 * views see, which is NULL until it is presented and valid until the scene next changes.
 */
SCANOUT_API const char *scanout_scene_variable(const struct scanout_scene *scene, size_t index,
					       const char **value);

/*
 * Makes `name` in a statement stand for these bytes and not for a file. They must outlive the
 * scene. Attach them before a view is first updated with that statement.
 */
SCANOUT_API bool scanout_scene_attach(struct scanout_scene *scene, const char *name,
				      const void *data, size_t size, struct scanout_error *error);

/*
 * Returns a counter that is 0 until the scene is first presented, and then grows with each change
 * that views have to catch up with.
 */
SCANOUT_API uint64_t scanout_scene_revision(const struct scanout_scene *scene);

/* Creates a view of `scene`, which must outlive it. scanout_view_update() lays it out. */
SCANOUT_API struct scanout_view *scanout_view_create(const struct scanout_scene *scene,
						     struct scanout_error *error);

/* Frees the view. */
SCANOUT_API void scanout_view_destroy(struct scanout_view *view);

enum scanout_motion {
	SCANOUT_MOTION_LIVE,  /* an animated picture that is far behind plays slower */
	SCANOUT_MOTION_EXACT, /* an animated picture decodes every frame up to the time */
	/* For a frame that will stay: each `animate` that runs once is at its end. */
	SCANOUT_MOTION_FINISHED,
};

/* What a view is laid out for. */
struct scanout_screen {
	int width, height; /* upright */
	/* Milliseconds from any start, never going back. Animations start at the first update. */
	int64_t time;

	/* For the built-in variables, which are empty where these are zero. */
	const char *connector;
	double refresh;
	struct scanout_point primaries[3]; /* red, green and blue, in CIE 1931 xy */

	/* From 2 to 256, paints are dithered to that many grays. With 2, text has hard edges. */
	int grays;
	enum scanout_motion motion;

	uint64_t reserved[4];
};

/*
 * Lays the view out for `screen` and the scene's present state, reading the pictures that it needs.
 * A statement that fails, for a missing file or a wrong value, is shown as it was. The others go
 * ahead and the first failure is reported, so the view is always fit to paint.
 */
SCANOUT_API bool scanout_view_update(struct scanout_view *view, const struct scanout_screen *screen,
				     struct scanout_error *error);

/*
 * Returns the time at which scanout_view_update() will next have something to do if the scene stays
 * as it is, or SCANOUT_NEVER.
 */
SCANOUT_API int64_t scanout_view_due(const struct scanout_view *view);

/*
 * Returns the name of the topmost shown statement that has a `tap=` and whose box holds this
 * upright point, or NULL. It is UTF-8 with no control characters, and is valid until the view is
 * next updated.
 */
SCANOUT_API const char *scanout_view_tap(const struct scanout_view *view, double x, double y);

/*
 * Checks a scene: parses `text` as if it were the file `name`, and lays it out for `screen`. Every
 * mistake and every warning goes to the options' `report`, up to 1,000. Returns true if there was
 * no mistake.
 */
SCANOUT_API bool scanout_scene_check(const char *name, const char *text, size_t size,
				     const struct scanout_scene_options *options,
				     const struct scanout_screen *screen);

#define SCANOUT_MAX_THREADS 16

struct scanout_paint_options {
	/* The canvas holds the view's last paint (1), or the one before it (2). 0 paints it all. */
	int buffer_age;
	/* The picture is turned by this much, so the canvas has the turned size. */
	enum scanout_rotation rotation;
	/* A cross-fade: another view of the same size, and how much of it shows, from 0 to 1. */
	const struct scanout_view *mix;
	double mix_share;
	/*
	 * Large damage is shared among this many threads, the caller's included, and at most
	 * SCANOUT_MAX_THREADS. The others end with the paint. The pixels never depend on it.
	 */
	int threads;

	uint64_t reserved[5];
};

/* What differs from the last paint, in the canvas's coordinates. No two overlap. */
struct scanout_damage {
	size_t count;
	struct scanout_rect rects[16];
};

/*
 * Paints the view as last updated. Each pixel that needs it is written once and none is read, so
 * this suits scanout memory. `damage` may be NULL.
 */
SCANOUT_API bool scanout_view_paint(struct scanout_view *view, struct scanout_canvas *canvas,
				    const struct scanout_paint_options *options,
				    struct scanout_damage *damage, struct scanout_error *error);

#endif
