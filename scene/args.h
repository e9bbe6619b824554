/* SPDX-License-Identifier: MIT */
/*
 * Reads a statement's words as lengths, colours and so on. The first failure is recorded and later
 * reads return harmless values, so a kind can read all its words and check once.
 */
#ifndef SCENE_ARGS_H
#define SCENE_ARGS_H

#include <scanout/draw.h>

#include "base/util.h"
#include "raster/path/point.h"
#include "scene/kind.h"
#include "scene/words.h"

/* Besides its own options, every kind takes if= and unless=; drawing kinds add opacity=, tap=. */
#define DRAWING_OPTIONS 2
#define CONDITIONS	2
#define ALL_OPTIONS	(MAX_OPTIONS + DRAWING_OPTIONS + CONDITIONS)

struct args {
	/* The caller fills in these, and args_sort() the rest. */
	struct scanout_rect screen;
	bool mono;		   /* the screen is black and white */
	struct assets *assets;	   /* NULL while a statement is only checked */
	struct resource *resource; /* for a statement that names a file; NULL likewise */
	struct scanout_error *error;

	const struct kind *kind;
	struct place place;
	const struct word *words; /* the positional arguments */
	size_t count;
	struct word options[ALL_OPTIONS]; /* the kind's own first, in its order */
	bool failed;
	const char *warning; /* why a valid statement is probably a mistake, or NULL */
};

bool args_sort(struct args *args, const struct kind *kind, struct words *words);

static inline bool args_only_checking(const struct args *args)
{
	return !args->assets;
}

/* Returns an option's value, or NULL if it is absent. The read_*() functions accept NULL. */
const struct word *option(const struct args *args, const char *name);

/* A word that is missing, or is only an empty variable, is not given. */
bool is_given(const struct word *word);

/* Returns the `enum origin` flags of all the words together. */
unsigned args_origin(const struct args *args);
/* Whether an `animate` or a `clock` drives any of the words, or the place. */
bool has_moving_word(const struct args *args);

/* Whether the place, `if=` and `unless=` all allow the statement to show. */
bool args_is_shown(const struct args *args);

/* Fails with the quoted word followed by the message, such as "is not a colour". */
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
/* Reads a list separated by commas or blanks. Returns the count. */
size_t read_thicknesses(struct args *args, const struct word *word, double *lengths, size_t room);
double read_number(struct args *args, const struct word *word, double low, double high,
		   double fallback);
/* Reads a number, or a percentage of `whole`. */
double read_amount(struct args *args, const struct word *word, double whole, double fallback);
int64_t read_integer(struct args *args, const struct word *word, int64_t low, int64_t high,
		     int64_t fallback);
/* The word must have exactly `count` numbers, with commas between them. */
bool read_numbers(struct args *args, const struct word *word, double *numbers, size_t count,
		  const char *form);
bool is_gradient(const struct word *word);
/* A colour that is not given is clear. */
struct scanout_color read_color(struct args *args, const struct word *word);
/* Returns an index into the NULL-terminated `choices`. The first is the default. */
int read_choice(struct args *args, const struct word *word, const char *const *choices);
bool read_flag(struct args *args, const struct word *word);
/* Reads `smooth=`. Returns `usual` if it is absent or an empty variable. */
bool read_smooth(struct args *args, bool usual);
/* A point takes two words, X and Y. They count from the corner of the statement's place. */
struct scanout_point read_point(struct args *args, const struct word *words);
/* A size is one word, WxH. A side that is left out is NaN. */
struct scanout_point read_size(struct args *args, const struct word *word);

/* Returns the box, in whole pixels, that the statement's anchor places at `point`. */
struct scanout_rect place_box(struct args *args, struct scanout_point point,
			      struct scanout_point size);
/* Like place_box(), with the baseline anchors too. `baseline` counts from the top of the box. */
struct scanout_rect place_text(struct args *args, struct scanout_point point,
			       struct scanout_point size, int baseline);
/* A box takes four words, X Y W H. */
struct scanout_rect read_box(struct args *args, const struct word *words);

/* Returns the pixels whose centres lie in the extent. */
struct scanout_rect box_of_extent(struct extent extent);
/* Returns the pixels within `reach` of a point on both axes. */
struct scanout_rect box_around(struct scanout_point point, double reach);

/* Rounds down, and clamps so that the difference of two results fits an int. */
int pixel_at(double coordinate);

#endif
