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
	void *data;		    /* private to the kind, from item_allocate() */
	struct scanout_rect bounds; /* of all that it paints; empty if hidden */
	/* Applied to the item as a whole. A kind that applies it during layout resets it to 1. */
	double opacity;
	bool opaque; /* covers everything inside its bounds */
	bool shaded; /* has tones that would band on RGB565 */
	bool is_hidden;
	bool stays_hidden; /* hidden by a condition that time will not change */
	uint64_t frame;	   /* changes whenever time changes the item's pixels */
	int64_t due;	   /* time of its next tick, or SCANOUT_NEVER */
	/* When its animation has played once: 0 without one, SCANOUT_NEVER until known. */
	int64_t played_at;
	size_t edges;		   /* what its paths count against SCANOUT_MAX_EDGES */
	struct scanout_color flat; /* the colour of a plain fill; otherwise transparent */
	struct scanout_rect box;   /* its tap target, whatever it paints there */
	struct scanout_rect reach; /* the part of the box that is not clipped away */
	char *tap;		   /* NULL if it takes no taps */
	/* The same words, file and frame always give the same pixels. */
	struct saved_words *words;
	struct item_file *file;
	size_t *users; /* of all that it points to; NULL while there is only one */
};

struct painter {
	struct scanout_canvas *canvas; /* the band that items are painted on */
	uint32_t *spare;	       /* scratch for what lies under a translucent item */
	bool for_rgb565;
	struct scanout_error *error;
};

/* Rounds a flat colour to RGB565 if need be, so that dithering leaves it flat. */
struct scanout_color painter_color(const struct painter *painter, struct scanout_color color);

struct kind {
	const char *name;
	const char *usage;
	size_t arguments;
	size_t repeat;		/* further arguments may follow, in groups of this many */
	bool starts_with_text;	/* its first argument is free text */
	bool lays_out_anywhere; /* needs only the cache, so any thread can lay it out */
	bool opens_place;	/* its item's data is the place of what follows; NULL if hidden */
	const char *options[MAX_OPTIONS]; /* add new ones last: see rank_of_option() */
	/* Reports failure through `args`. */
	void (*lay_out)(struct args *args, struct item *item);
	/* Advances to the time in `assets`, and sets `due` and `frame`. */
	void (*tick)(struct item *item, struct assets *assets);
	/* Must write only to the painter, since several threads may paint one item at once. */
	bool (*paint)(const struct item *item, const struct painter *painter);
	/*
	 * Narrows down where two items with the same bounds differ, by adding every such pixel to
	 * `parts`. Returns false if it cannot.
	 */
	bool (*difference)(const struct item *a, const struct item *b,
			   struct scanout_damage *parts);
	/* The only callback of a statement that makes a variable. Fails through `args`. */
	void (*evaluate)(struct args *args, struct timed *timed);
	void (*release)(void *data); /* frees what `data` points to; may be NULL */
};

extern const struct kind background_kind, pixel_kind, rect_kind, noise_kind, line_kind,
	polyline_kind, polygon_kind, path_kind, image_kind, text_kind, terminal_kind;

extern const struct kind circle_kind, progress_kind, spinner_kind, plot_kind, qr_kind,
	chromaticity_kind, animate_kind, clock_kind, map_kind, set_kind, group_kind, cell_kind;

const struct kind *kind_find(const char *name, struct scanout_error *error);

#endif
