// SPDX-License-Identifier: MIT
/* `scanout testcard`: generates the card as an ordinary scene, with a few computed pictures. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/common/report.h"
#include "cli/common/scenes.h"
#include "cli/common/still.h"
#include "cli/run/run.h"
#include "cli/sources/scene_file.h"
#include "cli/verbs.h"

/* Room for the scene's text and the patterns' headers. */
#define TEXT_BYTES 16384
#define DISC	   128
/* The grids are cropped to their box and never scaled, so they are sized for 4K. */
#define GRIDS_WIDTH  808
#define GRIDS_HEIGHT 368

/* Colour and alpha from 0 to 1. */
typedef void shader(int x, int y, double rgba[4]);

struct pattern {
	const char *name;
	int width, height;
	shader *shade;
};

static void shade_ramps(int x, int y, double rgba[4])
{
	for (int channel = 0; channel < 3; channel++)
		rgba[channel] = y == 0			    ? floor(x / 16.0) / 15
				: y < 3 || y - 3 == channel ? x / 255.0
							    : 0;
}

/* Columns, rows and a chequer, beside the grey that each should look like from afar. */
static void shade_grids(int x, int y, double rgba[4])
{
	int lit[] = { x % 2, y % 2, (x + y) % 2 },
	    patch = x / (GRIDS_WIDTH / 2) + y / (GRIDS_HEIGHT / 2) * 2;

	rgba[0] = rgba[1] = rgba[2] = patch < 3 ? lit[patch] : 188 / 255.0;
}

/* Three discs, each in a square of its own, that fade towards their rims. */
static void shade_discs(int x, int y, double rgba[4])
{
	double radius = hypot(x % DISC - (DISC - 1) / 2.0, y - (DISC - 1) / 2.0) * 2 / DISC;

	for (int channel = 0; channel < 3; channel++)
		rgba[channel] = x / DISC == channel ? 1 : 0.12;
	rgba[3] = MIN(MAX(3 * (1 - radius), 0), 0.75);
}

static const struct pattern patterns[] = {
	{ "ramps", 256, 6, shade_ramps },
	{ "grids", GRIDS_WIDTH, GRIDS_HEIGHT, shade_grids },
	{ "discs", DISC * 3, DISC, shade_discs },
};

/* Writes the pattern as PAM, which every build can decode. */
static void write_pattern(FILE *file, const struct pattern *pattern)
{
	fprintf(file, "P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
		pattern->width, pattern->height);
	for (int y = 0; y < pattern->height; y++)
		for (int x = 0; x < pattern->width; x++) {
			double rgba[4] = { [3] = 1 };

			pattern->shade(x, y, rgba);
			for (int channel = 0; channel < 4; channel++)
				putc_unlocked((int)lround(rgba[channel] * 255), file);
		}
}

static void write_frame(FILE *scene)
{
	fputs("set scanout.back #16191e\nset scanout.back@mono black\n"
	      "set scanout.grid #262b33\nset scanout.grid@mono black\n"
	      "set scanout.ring #59616e\nset scanout.ring@mono white\n"
	      "set scanout.pen 2\nset scanout.pen@240 1\n"
	      "set scanout.amber #ffd040\nset scanout.amber@mono white\n"
	      "set scanout.green #40d080\nset scanout.green@mono white\n"
	      "set scanout.arrow 0.6%\nset scanout.arrow@167 1\n"
	      "set scanout.smooth yes\nset scanout.smooth@mono no\n"
	      "background ${scanout.back}\n",
	      scene);
	for (int i = 5; i < 100; i += 5)
		fprintf(scene,
			"line %d%% 0 %d%% 100%% ${scanout.grid}\n"
			"line 0 %d%% 100%% %d%% ${scanout.grid}\n",
			i, i, i, i);
	fputs("circle 50% 50% 49% ${scanout.ring} stroke=${scanout.pen} smooth=${scanout.smooth}\n"
	      "rect 0 0 100% 100% white stroke=1\n"
	      "rect 2.5% 2.5% 95% 95% ${scanout.amber} stroke=1\n"
	      "rect 5% 5% 90% 90% ${scanout.green} stroke=1\n"
	      "rect 0 0 2.5% 2.5% red\n"
	      "rect 100% 0 2.5% 2.5% lime anchor=top-right\n"
	      "rect 0 100% 2.5% 2.5% blue anchor=bottom-left\n"
	      "rect 100% 100% 2.5% 2.5% white anchor=bottom-right\n"
	      "polyline 48% 10% 50% 6.5% 52% 10% white smooth=${scanout.smooth} "
	      "width=${scanout.arrow}\n"
	      "line 50% 6.8% 50% 14.5% white smooth=${scanout.smooth} width=${scanout.arrow}\n",
	      scene);
}

static void write_panels(FILE *scene)
{
	static const char *const bars[] = { "white",   "yellow", "cyan", "lime",
					    "magenta", "red",	 "blue", "black" };

	for (int i = 0; i < 8; i++)
		fprintf(scene, "rect %g%% 17%% 10.75%% 11%% %s\n", 7 + i * 10.75, bars[i]);
	fputs("image ramps 7% 75% size=86%x18% filter=nearest\n"
	      "rect 7% 31% 21% 41% black\n",
	      scene);
	for (int i = 0; i <= 12; i++)
		fprintf(scene,
			"line 7%%+1 72%%-1 28%%-1 %g%%+1 hsv(%d,60%%,100%%)\n"
			"line 7%%+1 72%%-1 %g%% 31%%+1 hsv(%d,60%%,100%%)\n",
			31 + i * 3.3, 180 + i * 14, 27.9 - i * 1.7, 180 - i * 14);
	fputs("image grids 72% 31% size=21%x17% fit=none\n"
	      "rect 72% 50% 10.5% 22% white\nrect 82.5% 50% 10.5% 22% black\n"
	      "chromaticity 50% 51.5% 40% anchor=center gamut=${screen.gamut}\n",
	      scene);
	for (int i = 0; i < 3; i++)
		fprintf(scene,
			"image discs %g%% %g%% size=12%%x14%% fit=contain anchor=center "
			"crop=%d,0,%d,%d\n",
			82.5 + (i ? i * 5 - 7.5 : 0), i ? 64.0 : 58.0, i * DISC, DISC, DISC);
}

/*
 * No label is under 11 pixels, at which capitals are 8 high. As the screen shrinks, the notes move
 * side by side and then go, and the headings move to the middle.
 */
static void write_labels(FILE *scene)
{
	fputs("set scanout.plate@720 #16191e\nset scanout.plate@mono black\n"
	      "set scanout.pale #aab2c0\nset scanout.pale@mono white\n"
	      "set scanout.heading 4%\nset scanout.heading@275 11\n"
	      "set scanout.wrap@240 100%\n"
	      "set scanout.name-x 7%\nset scanout.name-x@240 50%\n"
	      "set scanout.mode-x 93%\nset scanout.mode-x@240 50%\n"
	      "set scanout.name-size 4%\nset scanout.name-size@275 11\nset scanout.name-size@48 0\n"
	      "set scanout.heading-y 11%\nset scanout.heading-y@240 50%\n"
	      "set scanout.name-anchor left\nset scanout.name-anchor@240 bottom\n"
	      "set scanout.mode-anchor right\nset scanout.mode-anchor@240 top\n"
	      "text ${screen.connector} ${scanout.name-x} ${scanout.heading-y} white "
	      "size=${scanout.name-size} anchor=${scanout.name-anchor} width=${scanout.wrap} "
	      "backdrop=${scanout.plate}\n"
	      "text \"${screen.width}×${screen.height}, ${screen.refresh} Hz\" ${scanout.mode-x} "
	      "${scanout.heading-y} white size=${scanout.heading} anchor=${scanout.mode-anchor} "
	      "width=${scanout.wrap} backdrop=${scanout.plate}\n"

	      "set scanout.note 1.7%\nset scanout.note@720 11\nset scanout.note@240 0\n"
	      "set scanout.small 1.5%\nset scanout.small@720 11\nset scanout.small@240 0\n"
	      "set scanout.outer-anchor bottom\nset scanout.outer-anchor@720 bottom-right\n"
	      "set scanout.gap@720 6\n"
	      "set scanout.inner-anchor bottom\nset scanout.inner-anchor@720 bottom-left\n"
	      "set scanout.inner-y 95%-1\nset scanout.inner-y@720 97.5%-1\n"
	      "text \"2.5% overscan\" 50%-${scanout.gap} 97.5%-1 ${scanout.amber} "
	      "size=${scanout.note} anchor=${scanout.outer-anchor} backdrop=${scanout.plate}\n"
	      "text \"5% overscan\" 50%+${scanout.gap} ${scanout.inner-y} ${scanout.green} "
	      "size=${scanout.small} anchor=${scanout.inner-anchor} backdrop=${scanout.plate}\n"
	      "text \"gamut from EDID\" 50% 73.5% ${scanout.pale} size=${scanout.note} "
	      "anchor=center backdrop=${scanout.plate} if=${screen.gamut}\n",
	      scene);
}

/* Black edges keep the crosshair visible over every patch. */
static void write_touch(FILE *scene)
{
	fputs("rect ${scanout.touch-x}-1 0 3 100% black if=${scanout.touch-x}\n"
	      "rect 0 ${scanout.touch-y}-1 100% 3 black if=${scanout.touch-x}\n"
	      "rect ${scanout.touch-x} 0 1 100% white if=${scanout.touch-x}\n"
	      "rect 0 ${scanout.touch-y} 100% 1 white if=${scanout.touch-x}\n",
	      scene);
	if (scanout_has_part("text"))
		fputs("set scanout.readout-y 29.5%\nset scanout.readout-y@240 50%\n"
		      "set scanout.readout-anchor center\nset scanout.readout-anchor@240 bottom\n"
		      "text \"${scanout.touch-x}, ${scanout.touch-y}\" 50% ${scanout.readout-y} "
		      "black size=${scanout.heading} anchor=${scanout.readout-anchor} "
		      "width=${scanout.wrap} backdrop=white if=${scanout.touch-x}\n",
		      scene);
}

/* Returns the patterns and then the scene in one block. `ends` gets each pattern's end offset. */
static char *write_card(long ends[ARRAY_SIZE(patterns)])
{
	size_t size = TEXT_BYTES;
	char *block;
	FILE *file;

	for (size_t i = 0; i < ARRAY_SIZE(patterns); i++)
		size += (size_t)patterns[i].width * (size_t)patterns[i].height * 4;
	/* A stream that grows by itself would drop text, with no error, when memory is short. */
	block = malloc(size);
	file = block ? fmemopen(block, size, "w") : NULL;
	if (!file) {
		free(block);
		return NULL;
	}
	for (size_t i = 0; i < ARRAY_SIZE(patterns); i++) {
		write_pattern(file, &patterns[i]);
		ends[i] = ftell(file);
	}
	write_frame(file);
	write_panels(file);
	if (scanout_has_part("text"))
		write_labels(file);
	write_touch(file);
	fclose(file);
	return block;
}

/* The scene refers to the block, which is kept in `context` until the program ends. */
static struct scanout_scene *make_card(void *context, const char *path,
				       const struct scanout_scene_options *options,
				       struct scanout_error *error)
{
	long ends[ARRAY_SIZE(patterns)], start = 0;
	char *block = *(char **)context = write_card(ends);
	struct scanout_scene *scene = block ? scanout_scene_create(NULL, options, error) : NULL;
	bool done = scene && scene_append(scene, block + ends[ARRAY_SIZE(ends) - 1], error);

	if (!block)
		error_set(error, SCANOUT_ERROR_MEMORY, "%s: out of memory", path);
	for (size_t i = 0; done && i < ARRAY_SIZE(patterns); start = ends[i++])
		done = scanout_scene_attach(scene, patterns[i].name, block + start,
					    (size_t)(ends[i] - start), error);
	return scene_if(done, scene);
}

static void set_number(struct runner *runner, const char *name, double value)
{
	char text[32];

	snprintf(text, sizeof(text), "%.0f", floor(value));
	scanout_player_set(runner->player, name, text, NULL);
}

static bool mark_touch(struct source *source, const struct scanout_player_event *event)
{
	const struct scanout_event *touch = &event->display;

	if (touch->type == SCANOUT_EVENT_TOUCH_DOWN || touch->type == SCANOUT_EVENT_TOUCH_MOVE) {
		set_number(source->runner, "scanout.touch-x", touch->x);
		set_number(source->runner, "scanout.touch-y", touch->y);
	}
	return false;
}

bool run_testcard(const struct options *options)
{
	static const struct source_kind marker_kind = { .take_event = mark_touch };
	static char *block;
	struct scene_file card = { "the test card",
				   .how = { .make = make_card, .context = &block } };
	struct source marker;
	struct runner runner;

	if (options->target.saving == SAVE_ONE_SHOT)
		return still_render(&options->target, card.path, &card.how);
	run_init(&runner, &options->target, &options->look);
	scene_file_add(&runner, &card);
	runner_add(&runner, &marker, &marker_kind);
	return run_to_end(&runner);
}
