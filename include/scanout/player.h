/* SPDX-License-Identifier: MIT */
/*
 * A player keeps scenes on a display, through hotplug and every other change, and never makes its
 * caller wait: files are opened and pictures decoded on threads of its own, which end when they
 * have nothing to do. A picture that is slow to load keeps its old pixels while the rest moves.
 * examples/live.c is a whole program.
 *
 * A slide is a scene that the player has loaded, or a variation of one. It is prepared whole before
 * it replaces the last, so one that fails leaves the screen as it was.
 *
 * Some calls return a ticket, which is 0 on failure. SCANOUT_PLAYER_DONE later carries that ticket.
 */
#ifndef SCANOUT_PLAYER_H
#define SCANOUT_PLAYER_H

#include <scanout/cell.h>
#include <scanout/display.h>
#include <scanout/scene.h>

#define SCANOUT_MAX_PLAYER_VARIABLES 200000

struct scanout_player;
struct scanout_slide;

/*
 * Creates a player on `display`. The player reads the display's events and draws its frames, and
 * the rest of the display's calls stay the caller's. Opening the display with `unrotated` saves a
 * shadow. While something large moves, the player flips between two buffers where there is room for
 * them, even without `page_flip`.
 */
SCANOUT_API struct scanout_player *scanout_player_create(struct scanout_display *display,
							 struct scanout_error *error);

/* Frees the player and its slides, but not the display. A busy thread ends by itself. */
SCANOUT_API void scanout_player_destroy(struct scanout_player *player);

/* Sets how many threads may share a paint, or the loading of one picture. At first it is 1. */
SCANOUT_API void scanout_player_set_threads(struct scanout_player *player, int threads);

struct scanout_slide_options {
	/* The one output that the slide is for. NULL is all of them. */
	const char *connector;
	/* Do not check every two seconds whether its pictures have been replaced. */
	bool ignore_changes;
	/* Only for scanout_slide_vary(): the slide is not laid out, and cannot be shown. */
	bool is_pattern;

	/*
	 * Makes the scene, in place of scanout_scene_open(). It runs on one of the player's
	 * threads, and is given the path and the options that hold the player's variables.
	 */
	struct scanout_scene *(*make)(void *context, const char *path,
				      const struct scanout_scene_options *options,
				      struct scanout_error *error);
	/* Called once, on any thread, when `context` is no longer needed, even on failure. */
	void (*release)(void *context);
	void *context;

	uint64_t reserved[6];
};

/*
 * Starts to load a scene or a picture, and returns its slide, to be given to scanout_slide_close().
 * SCANOUT_PLAYER_LOADED or SCANOUT_PLAYER_FAILED reports the result.
 */
SCANOUT_API struct scanout_slide *scanout_player_load(struct scanout_player *player,
						      const char *path,
						      const struct scanout_slide_options *options,
						      struct scanout_error *error);

/*
 * Makes a variation of a slide that has loaded: the same scene, with variables and an attachment of
 * its own. Set those before the next event is read. Only the statements that use them are laid out
 * again, and only those can make it fail. From one variation to the next, motion carries on and a
 * fade leaves alone whatever they share. With `refuse_partial`, those statements fail on a file
 * that is cut off, whatever the scene's options say.
 */
SCANOUT_API struct scanout_slide *
scanout_slide_vary(struct scanout_slide *slide, bool refuse_partial, struct scanout_error *error);

/*
 * Makes `name` in a statement stand for these bytes and not for a file, in a variation that has no
 * attachment yet. `data` is from malloc(), and is the player's to free, even on failure.
 */
SCANOUT_API bool scanout_slide_attach(struct scanout_slide *slide, const char *name, void *data,
				      size_t size, struct scanout_error *error);

/*
 * Shows the slide as soon as it is ready, with a cross-fade of `fade` seconds. A slide for all
 * outputs also replaces the slides for single outputs, which never fade.
 */
SCANOUT_API void scanout_slide_show(struct scanout_slide *slide, double fade);

/* Sets a variable of this slide alone, and of its variations that have none of that name. */
SCANOUT_API bool scanout_slide_set(struct scanout_slide *slide, const char *name, const char *value,
				   struct scanout_error *error);

/*
 * Adds text, which may be cut anywhere, to the slide's scene. Unlike in scanout_scene_feed(), only
 * a wrong line itself is dropped, and it is reported as SCANOUT_PLAYER_TROUBLE. NULL is the end of
 * the text. Fails with SCANOUT_ERROR_BUSY while 1 MiB is waiting: try again later.
 */
SCANOUT_API bool scanout_slide_feed(struct scanout_slide *slide, const char *text, size_t size,
				    struct scanout_error *error);

/* Drops the caller's reference. A slide that is on screen, or about to be, stays until replaced. */
SCANOUT_API void scanout_slide_close(struct scanout_slide *slide);

/*
 * Sets a variable of every slide, now and to come; it wins over a `set` in their files. A wrong
 * name fails at once. A value that the slide on screen cannot use is reverted. Returns a ticket, or
 * 0 on failure; its SCANOUT_PLAYER_DONE says why a value was refused.
 */
SCANOUT_API uint64_t scanout_player_set(struct scanout_player *player, const char *name,
					const char *value, struct scanout_error *error);

/*
 * Sets several variables of every slide, now and to come. They change in one frame, or not at all
 * if one is refused. The list ends with NULL. "NAME=VALUE" sets a variable. A bare "NAME" unsets
 * that one and every one that starts with "NAME.", but for those that the list sets. Returns a
 * ticket for SCANOUT_PLAYER_DONE, or 0 on failure.
 */
SCANOUT_API uint64_t scanout_player_set_all(struct scanout_player *player,
					    const char *const *variables,
					    struct scanout_error *error);

/*
 * Returns the value that scanout_player_set() or scanout_player_set_all() last gave the variable,
 * or NULL. The text is valid until the next call on the player.
 */
SCANOUT_API const char *scanout_player_get(const struct scanout_player *player, const char *name);

/*
 * Returns the name of the variable at `index`, from 0, in the slide on screen, or NULL past the
 * last. `value` gets its value, as in scanout_scene_variable(). Both are valid until the next call
 * on the player.
 */
SCANOUT_API const char *scanout_player_variable(const struct scanout_player *player, size_t index,
						const char **value);

/*
 * Gives every `terminal` statement, now and to come, a copy of these cells, which lie row by row.
 * Only the cells that changed are painted.
 */
SCANOUT_API bool scanout_player_set_cells(struct scanout_player *player,
					  const struct scanout_cell *cells, int columns, int rows,
					  struct scanout_error *error);

/*
 * Returns whether the slide on screen has a `terminal`, and stores the number of cells that the
 * first one shows on every output: 0 while it is hidden. Any event may have changed that.
 */
SCANOUT_API bool scanout_player_terminal_size(const struct scanout_player *player, int *columns,
					      int *rows);

/*
 * Returns a ticket, or 0 on failure. Its SCANOUT_PLAYER_DONE comes once all earlier requests are on
 * screen, or after two seconds. If the display has been released, it is borrowed for that frame.
 */
SCANOUT_API uint64_t scanout_player_sync(struct scanout_player *player,
					 struct scanout_error *error);

/* Later releases may add types: ignore those that you do not know. */
enum scanout_player_event_type {
	SCANOUT_PLAYER_NONE,	/* the timeout passed */
	SCANOUT_PLAYER_DISPLAY, /* `display` is a key, a signal or another display event */
	SCANOUT_PLAYER_OUTPUTS, /* an output was added, removed, changed or switched */
	SCANOUT_PLAYER_LOADED,	/* `slide` is ready for the present outputs */
	SCANOUT_PLAYER_FAILED,	/* `slide` will never be shown, and `error` says why */
	SCANOUT_PLAYER_SHOWN,	/* `slide` is on screen, and its fade is over */
	SCANOUT_PLAYER_DONE,	/* `ticket` is done, and was refused if there is an `error` */
	/* A statement has failed and is shown as it was. Each fault is reported once. */
	SCANOUT_PLAYER_TROUBLE,
	/* A picture is flawed, or was replaced by a bad one. `error` is worth logging. */
	SCANOUT_PLAYER_WARNING,
	/* A touch has ended near where it began, which `display` gives. `name` is its `tap=`. */
	SCANOUT_PLAYER_TAP,
	/* `slide` has been shown, and its animated pictures, if any, have played to their end. */
	SCANOUT_PLAYER_PLAYED,
	SCANOUT_PLAYER_PAINTED, /* an output has been given a new frame */
	/*
	 * A touch that began on the `tap=` in `name` has come down, moved or gone up, as `display`
	 * says. Each down gets its up, even if the statement, the device or the output goes away.
	 */
	SCANOUT_PLAYER_TOUCH,
};

struct scanout_player_event {
	enum scanout_player_event_type type;
	struct scanout_event display;
	struct scanout_slide *slide; /* NULL once it has been closed */
	uint64_t ticket;
	const struct scanout_error *error; /* valid until the next event is read */
	const char *name;		   /* NULL for none; valid until the next event */
	/*
	 * With a `name`: the touch's position in the box that it came down in, from 0 to 1 inside
	 * the box and beyond that range outside it.
	 */
	struct scanout_point within;

	uint64_t reserved[2];
};

/*
 * Does the player's work, and waits up to `timeout_ms` for an event: 0 does not wait, and -1 has no
 * limit. It fails only if the display does.
 */
SCANOUT_API bool scanout_player_next_event(struct scanout_player *player, int timeout_ms,
					   struct scanout_player_event *event,
					   struct scanout_error *error);

/*
 * Returns a descriptor for the caller's own event loop. It polls readable whenever
 * scanout_player_next_event() has something to do.
 */
SCANOUT_API int scanout_player_fd(const struct scanout_player *player);

#endif
