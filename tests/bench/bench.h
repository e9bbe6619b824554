/* SPDX-License-Identifier: MIT */
/* A case describes some drawing. Each contender does it in its own best way, if it can. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include <scanout/blit.h>
#include <scanout/path.h>

#define SCREEN_WIDTH 1920
/* Counting instructions takes a strip, as an emulator that traces is slow. */
#ifndef SCREEN_HEIGHT
#define SCREEN_HEIGHT 1080
#endif

enum operation {
	FILL,
	BLIT,
	TURN,
	LINES,
	TEXT,
	SHAPE,
};

/* Each is smooth, and as large as the case's width and height allow. Strokes have round joins. */
enum shape {
	ARC,	 /* of `degrees` about its one point; a stroke is inside it, and has round caps */
	BOX,	 /* on the pixel grid; a stroke is inside it */
	POLYGON, /* through random points, which a stroke does not close */
	PLOT,
	CURVES, /* cubic ones, through random points */
	SCREEN, /* all of it, as a path */
};

enum picture {
	PHOTO, /* opaque */
	KEYED, /* opaque, with KEY_COLOR around a ring */
	VEIL,  /* translucent all over */
	LOGO,  /* a ring with soft edges, clear around it */
};

#define KEY_COLOR 0xff00ffU
#define TEXT_SIZE 24
#define TEXT_LINE "the quick brown fox jumps 0123456789 times, in silence"

struct bench_case {
	const char *name;
	enum operation operation;
	int count; /* drawn so many times at random places, or if 0 once, at the origin */
	bool onto_565;
	bool as_it_is; /* the picture may not be converted beforehand */
	bool averages; /* a peer that skips source rows is shown, but does not count */
	double degrees;
	struct scanout_color color;
	enum picture picture;
	int width, height; /* of the picture, or of the room that a text needs */
	struct scanout_blit_options blit;
	struct scanout_line_options line;
	enum shape shape;
	int points;
	double stroke, radius;
	enum scanout_gradient gradient;
	double tolerance; /* what a peer may differ by beyond the usual, as a mean per channel */
};

static inline bool has_clear_parts(const struct bench_case *spec)
{
	return spec->picture == KEYED || spec->picture == LOGO;
}

/* Ends with a NULL name. */
extern const struct bench_case bench_cases[];

struct place {
	int x, y;
	int to_x, to_y; /* of a line */
};

struct work {
	const struct bench_case *spec;
	struct scanout_canvas *screen, *picture;
	struct place *places;
	struct scanout_point *points; /* of each shape in turn */
	int count;
};

struct contender {
	const char *name;
	/* Converts what it needs, outside the timing. NULL if it lacks the operation. */
	void *(*prepare)(struct work *work);
	void (*draw)(const struct work *work, void *state);
	void (*release)(void *state); /* may be NULL */
	bool skips_rows;	      /* when it shrinks */
};

extern const struct contender scanout_contender, pixman_contender, sdl_contender, cairo_contender,
	libyuv_contender, memcpy_contender;

void work_create(struct work *work, const struct bench_case *spec);
void work_reset_screen(const struct work *work);
void work_destroy(struct work *work);

#define BENCH_STOPS 3
extern const struct scanout_stop bench_stops[BENCH_STOPS];

struct scanout_point *shape_points_create(const struct work *work);
struct scanout_paint shape_paint(const struct bench_case *spec);

/* The picture with its colour key turned into alpha, for the caller to free. */
uint32_t *work_premultiply(const struct work *work);

/* For each channel of two screens. */
double mean_difference(const struct scanout_canvas *a, const struct scanout_canvas *b);

double now_ms(void);
void report_scenes(const char *word);
void report_cluster(void);

/* Exits if the pointer is NULL. */
void *needed(void *pointer);

#endif
