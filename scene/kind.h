/* SPDX-License-Identifier: MIT */
/* A kind of drawing statement turns its words into an item, which can then paint itself. */
#ifndef SCENE_KIND_H
#define SCENE_KIND_H

#include <scanout/scene.h>

#define MAX_OPTIONS 18

struct args;
struct assets;
struct timed;

/*
 * An item is a statement laid out for one screen. It holds all that it needs, so it outlives the
 * statement, and two states of a scene can share it.
 */
struct item {
	const struct kind *kind;
	void *data;		    /* This is the kind's own, from item_allocate(). */
	struct scanout_rect bounds; /* It paints nothing outside them. A hidden item has none. */
	/* It fades as a whole by this. A kind that fades itself as it is laid out sets it to 1. */
	double opacity;
	bool opaque; /* It hides everything inside its bounds. */
	bool shaded; /* It has tones that would band on RGB565. */
	bool is_hidden;
	bool stays_hidden; /* Its condition hides it, and time will not change that. */
	uint64_t frame;	   /* This changes when time changes the item's look. */
	int64_t due;	   /* It next needs a tick at this time, or at SCANOUT_NEVER. */
	int64_t played_at; /* when its animation has played once: 0 with none, SCANOUT_NEVER until
			      known */
	size_t edges;	   /* Its flat paths count for this much against SCANOUT_MAX_EDGES. */
	struct scanout_color flat; /* This is clear, but for a fill of one colour. */
	struct scanout_rect box;   /* A tap inside this is for it, whatever it paints there. */
	struct scanout_rect reach; /* This is the part of the box that is not clipped away. */
	char *tap;		   /* This is NULL if it takes no taps. */
	/* The same words, file and frame always give the same pixels. */
	struct saved_words *words;
	struct item_file *file;
	size_t *users; /* of all that it points to; NULL while there is only one */
};

struct painter {
	struct scanout_canvas *canvas; /* The items are painted in turn on this band. */
	uint32_t *spare;	       /* This has room for what lies under an item that fades. */
	bool for_rgb565;
	struct scanout_error *error;
};

/* Every flat colour goes through this, so that it stays flat next to a dithered picture. */
struct scanout_color painter_color(const struct painter *painter, struct scanout_color color);

struct kind {
	const char *name;
	const char *usage;
	size_t arguments;
	size_t repeat;		/* Further words may come, in groups of this many. */
	bool starts_with_text;	/* Its first word may have spaces in it. */
	bool lays_out_anywhere; /* It uses nothing of the view but its cache, so any thread will do.
				 */
	bool opens_place; /* Its item's data is the place of what follows, or NULL for a hidden one.
			   */
	const char *options[MAX_OPTIONS]; /* A new one goes at the end. */
	/* This reports a failure through `args`. */
	void (*lay_out)(struct args *args, struct item *item);
	/* This moves on to the time in `assets`, and sets `due` and `frame`. */
	void (*tick)(struct item *item, struct assets *assets);
	/* This writes only to the painter, since several threads may paint one item at once. */
	bool (*paint)(const struct item *item, const struct painter *painter);
	/*
	 * Narrows down where two items with the same bounds differ, by adding every such pixel to
	 * `parts`. Returns false if it cannot.
	 */
	bool (*difference)(const struct item *a, const struct item *b,
			   struct scanout_damage *parts);
	/* A statement that makes a variable has this alone. It reports a failure through `args`. */
	void (*evaluate)(struct args *args, struct timed *timed);
	void (*release)(void *data); /* This frees what `data` refers to, and may be NULL. */
};

extern const struct kind background_kind, pixel_kind, rect_kind, noise_kind, line_kind,
	polyline_kind, polygon_kind, path_kind, image_kind, text_kind, terminal_kind;

extern const struct kind circle_kind, progress_kind, spinner_kind, plot_kind, qr_kind,
	chromaticity_kind, animate_kind, clock_kind, map_kind, set_kind, group_kind, cell_kind;

const struct kind *kind_find(const char *name, struct scanout_error *error);

#endif
