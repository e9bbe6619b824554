/* SPDX-License-Identifier: MIT */
/* A kind of drawing statement turns its words into an item, which can then paint itself. */
#ifndef SCENE_KIND_H
#define SCENE_KIND_H

#include <scanout/scene.h>

#define MAX_OPTIONS 12

struct args;
struct assets;

/* A statement laid out for one screen. It holds all that it needs, so it outlives the statement. */
struct item {
	const struct kind *kind;
	void *data;		    /* the kind's own, from item_allocate() */
	struct scanout_rect bounds; /* it paints nothing outside them; empty while it is hidden */
	bool opaque;		    /* and hides everything inside them */
	bool shaded;		    /* it has tones that would band on RGB565 */
	uint64_t look;		    /* a hash of whatever shapes it besides its words */
	int64_t due;		    /* when it next needs a tick; or SCANOUT_NEVER */
	uint64_t words_hash;
	uint64_t line;
};

struct painter {
	struct scanout_canvas *canvas; /* a band, which the items are painted on in turn */
	bool for_rgb565;
	struct scanout_error *error;
};

/* Pass every flat colour through this, so that it stays flat next to a dithered picture. */
struct scanout_color painter_color(const struct painter *painter, struct scanout_color color);

struct kind {
	const char *name;
	const char *usage;
	size_t arguments;
	size_t repeat;	       /* any number of further groups of this many may come */
	bool starts_with_text; /* its first word may have spaces in it */
	const char *options[MAX_OPTIONS];
	/* Reports a failure through `args`. */
	void (*lay_out)(struct args *args, struct item *item);
	/* Moves on to the time in `assets`: sets `due`, and changes `look` if it needs painting. */
	void (*tick)(struct item *item, const struct assets *assets);
	bool (*paint)(const struct item *item, const struct painter *painter);
	void (*release)(void *data); /* what `data` refers to, if anything */
};

extern const struct kind background_kind, pixel_kind, rect_kind, noise_kind, line_kind,
	polyline_kind, image_kind, text_kind;

extern const struct kind circle_kind, progress_kind, spinner_kind, plot_kind, qr_kind,
	chromaticity_kind;

const struct kind *kind_find(const char *name, struct scanout_error *error);

/* On failure there is nothing to finish. */
bool item_lay_out(struct item *item, struct args *args);
void *item_allocate(struct item *item, struct args *args, size_t size);
void item_finish(struct item *item);

#endif
