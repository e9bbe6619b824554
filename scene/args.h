/* SPDX-License-Identifier: MIT */
/*
 * Args give a statement's words as lengths and colours. The first failure is remembered and the
 * readers carry on with harmless values, so that a kind can read all its words in a row.
 */
#ifndef SCENE_ARGS_H
#define SCENE_ARGS_H

#include <scanout/draw.h>

#include "base/util.h"
#include "raster/path/point.h"
#include "scene/kind.h"
#include "scene/words.h"

/* Beside its own options, every kind takes the conditions, and one that draws takes some more. */
#define DRAWING_OPTIONS 2
#define CONDITIONS	2
#define ALL_OPTIONS	(MAX_OPTIONS + DRAWING_OPTIONS + CONDITIONS)

struct args {
	/* The caller fills in these, and args_sort() the rest. */
	struct scanout_rect screen;
	bool mono;		   /* The screen has only black and white. */
	struct assets *assets;	   /* This is NULL while a statement is only checked. */
	struct resource *resource; /* for a statement that names a file; NULL likewise */
	struct scanout_error *error;

	const struct kind *kind;
	struct place place;
	const struct word *words; /* These are neither options nor the keyword. */
	size_t count;
	struct word options[ALL_OPTIONS]; /* The kind's own come first, in its order. */
	bool failed;
	const char *doubt; /* The statement is sound, but this says why it is surely not what was
			      meant. */
};

bool args_sort(struct args *args, const struct kind *kind, struct words *words);

static inline bool args_only_checking(const struct args *args)
{
	return !args->assets;
}

/* This gives an option's value, or NULL if it is not given. The readers take NULL too. */
const struct word *option(const struct args *args, const char *name);

/* A word that is missing, or is only an empty variable, is not given. */
bool is_given(const struct word *word);

/* This is where any of its words came from. */
unsigned args_origin(const struct args *args);
/* This tells whether an `animate` or a `clock` drives any of its words, or its place. */
bool has_moving_word(const struct args *args);

/* This tells whether its place, `if=` and `unless=` let the statement through. */
bool args_is_shown(const struct args *args);

/* The message goes on from the word: "is not a colour". */
void args_reject(struct args *args, const struct word *word, const char *format, ...)
	PRINTF_LIKE(3, 4);

/* An axis says what a length in % is a share of. */
enum axis {
	AXIS_X,
	AXIS_Y,
	AXIS_SHORTER,
};

double read_length(struct args *args, const struct word *word, enum axis axis, double fallback);
/* A radius or a width is a share of the shorter side, and is 0 if it is negative. */
double read_thickness(struct args *args, const struct word *word, double fallback);
/* These have commas or blanks between them. The result is how many there are. */
size_t read_thicknesses(struct args *args, const struct word *word, double *lengths, size_t room);
double read_number(struct args *args, const struct word *word, double low, double high,
		   double fallback);
/* The number may also be written in %, of which a hundred make `whole`. */
double read_amount(struct args *args, const struct word *word, double whole, double fallback);
int64_t read_integer(struct args *args, const struct word *word, int64_t low, int64_t high,
		     int64_t fallback);
/* The word must have exactly `count` numbers, with commas between them. */
bool read_numbers(struct args *args, const struct word *word, double *numbers, size_t count,
		  const char *form);
bool is_gradient(const struct word *word);
/* A colour that is not given is clear. */
struct scanout_color read_color(struct args *args, const struct word *word);
/* This gives an index into `choices`, which ends with NULL. The first is the default. */
int read_choice(struct args *args, const struct word *word, const char *const *choices);
bool read_flag(struct args *args, const struct word *word);
/* This reads `smooth=`. An empty variable leaves it at `usual`. */
bool read_smooth(struct args *args, bool usual);
/* A point takes two words, X and Y. They count from the corner of the statement's place. */
struct scanout_point read_point(struct args *args, const struct word *words);
/* A size is one word, WxH. A side that is left out is NaN. */
struct scanout_point read_size(struct args *args, const struct word *word);

/* This gives the whole pixels of a box that the statement's anchor places at `point`. */
struct scanout_rect place_box(struct args *args, struct scanout_point point,
			      struct scanout_point size);
/* Text may also stand on its first baseline, which is this far below the top of its box. */
struct scanout_rect place_text(struct args *args, struct scanout_point point,
			       struct scanout_point size, int baseline);
/* A box takes four words, X Y W H. */
struct scanout_rect read_box(struct args *args, const struct word *words);

/* This gives the pixels whose centres an extent holds. */
struct scanout_rect box_of_extent(struct extent extent);
/* The box holds the pixels that come within `reach` of a point, across and down. */
struct scanout_rect box_around(struct scanout_point point, double reach);

/* The result is kept so far inside an int that two can be subtracted. */
int pixel_at(double coordinate);

#endif
