// SPDX-License-Identifier: MIT
/* Times examples/cluster.scene beside cairo, which is given the same picture as calls. */
#include <cairo.h>
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/scene.h>

#include "base/util.h"
#include "tests/bench/bench.h"

#define STEPS 100
/* The scene's lengths are in per cent of the height. */
#define PERCENT (SCREEN_HEIGHT / 100.0)
#define UNIT	(0.32 * PERCENT)
#define DEGREE	(M_PI / 180)
#define GRAY	0x7f8ca6
/* The most that the two pictures may differ by, as a mean per channel. */
#define TOLERANCE 1
/*
 * The mean would miss a lost needle, so pixels that are off by over 64 are counted too. The limit
 * allows for the edges of letters, and is less than a needle's area.
 */
#define MAX_STRAYS 2500

struct cluster {
	struct scanout_scene *scene;
	struct scanout_view *view;
	struct scanout_canvas *ours, *theirs;
	cairo_t *cairo;
};

struct dial {
	double x, minor, major, red_from, degrees_a_unit;
	const char *numerals, *needle, *readout, *caption;
};

static const struct dial dials[] = {
	{ 0.25 * SCREEN_WIDTH, 5, 30, 135, 1, "speeds", "speed", "speed", "km/h" },
	{ 0.75 * SCREEN_WIDTH, 7.2, 36, 81, 3.6, "thousands", "revs", "gear", "gear" },
};

static const char *variable(const struct cluster *cluster, const char *wanted)
{
	const char *name, *value;

	for (size_t i = 0; (name = scanout_scene_variable(cluster->scene, i, &value)); i++)
		if (!strcmp(name, wanted))
			return value;
	errx(EXIT_FAILURE, "the cluster has no variable '%s'", wanted);
}

static void use_color(cairo_t *cairo, uint32_t rgb)
{
	cairo_set_source_rgb(cairo, (rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0,
			     (rgb & 0xff) / 255.0);
}

/* The gradient has a third stop between the two ends, unless `at` is 0. */
static void use_gradient(cairo_t *cairo, cairo_pattern_t *pattern, uint32_t first, double at,
			 uint32_t between, uint32_t last)
{
	const uint32_t colors[] = { first, at > 0 ? between : first, last };
	const double offsets[] = { 0, at, 1 };

	for (size_t i = 0; i < ARRAY_SIZE(colors); i++)
		cairo_pattern_add_color_stop_rgb(pattern, offsets[i], (colors[i] >> 16) / 255.0,
						 (colors[i] >> 8 & 0xff) / 255.0,
						 (colors[i] & 0xff) / 255.0);
	cairo_set_source(cairo, pattern);
	cairo_pattern_destroy(pattern);
}

static void use_bezel(cairo_t *cairo, double radius)
{
	use_gradient(cairo, cairo_pattern_create_linear(0, -radius * PERCENT, 0, radius * PERCENT),
		     0x8794ad, 0.45, 0x232a3a, 0x4a556b);
}

static void use_sweep(cairo_t *cairo, double left, double right)
{
	use_gradient(cairo, cairo_pattern_create_linear(left, 0, right, 0), 0x22d3ee, 0, 0,
		     0x7c6cff);
}

static void disc(cairo_t *cairo, double radius)
{
	cairo_arc(cairo, 0, 0, radius * PERCENT, 0, 2 * M_PI);
	cairo_fill(cairo);
}

static void ring(cairo_t *cairo, double radius, double stroke, double from, double to)
{
	cairo_arc(cairo, 0, 0, (radius - stroke / 2) * PERCENT, (from - 90) * DEGREE,
		  (to - 90) * DEGREE);
	cairo_set_line_width(cairo, stroke * PERCENT);
	cairo_stroke(cairo);
}

static void ticks(cairo_t *cairo, double length, double width, double degrees_apart)
{
	double radius = 28.5 - length / 2;
	double dashes[] = { width * PERCENT, (radius * degrees_apart * DEGREE - width) * PERCENT };

	cairo_save(cairo);
	cairo_set_line_cap(cairo, CAIRO_LINE_CAP_BUTT);
	cairo_set_dash(cairo, dashes, 2, 0);
	ring(cairo, 28.5, length, -135 - width / 2 / radius / DEGREE, 136);
	cairo_restore(cairo);
}

/* Parses only the path commands that the scene uses, each with its letter. */
static void trace(cairo_t *cairo, const char *data, double degrees)
{
	cairo_save(cairo);
	cairo_rotate(cairo, degrees * DEGREE);
	cairo_scale(cairo, UNIT, UNIT);
	for (char *end; *(data += strspn(data, " "));) {
		char command = *data++;
		double n[4];

		for (size_t i = 0; i < ARRAY_SIZE(n); i++, data = end)
			n[i] = strtod(data, &end);
		if (command == 'M')
			cairo_move_to(cairo, n[0], n[1]);
		else if (command == 'm')
			cairo_rel_move_to(cairo, n[0], n[1]);
		else if (command == 'q')
			cairo_rel_curve_to(cairo, n[0] * 2 / 3, n[1] * 2 / 3, (2 * n[0] + n[2]) / 3,
					   (2 * n[1] + n[3]) / 3, n[2], n[3]);
		else if (command == 'z')
			cairo_close_path(cairo);
		else if (command == 'v')
			cairo_rel_line_to(cairo, 0, n[0]);
		else
			cairo_rel_line_to(cairo, n[0], n[1]);
	}
	cairo_restore(cairo);
}

static void label(cairo_t *cairo, const char *text, double y, double size, uint32_t color)
{
	cairo_text_extents_t extents;

	use_color(cairo, color);
	cairo_set_font_size(cairo, size * PERCENT);
	cairo_text_extents(cairo, text, &extents);
	cairo_move_to(cairo, round(-extents.x_advance / 2), round((y - 50) * PERCENT));
	cairo_show_text(cairo, text);
	cairo_new_path(cairo);
}

static void draw_dial(const struct cluster *cluster, const struct dial *dial)
{
	cairo_t *cairo = cluster->cairo;

	use_bezel(cairo, 32);
	ring(cairo, 32, 1, 0, 360);
	use_gradient(cairo, cairo_pattern_create_radial(0, 0, 0, 0, 0, 31.2 * PERCENT), 0x1c2b4a,
		     0.75, 0x0b1120, 0x05070d);
	disc(cairo, 31.2);
	use_sweep(cairo, -30 * PERCENT, 30 * PERCENT);
	ring(cairo, 30, 0.7, -135, dial->red_from);
	use_color(cairo, 0xff3b4e);
	if (dial->red_from < 135)
		ring(cairo, 30, 0.7, dial->red_from, 135);
	use_color(cairo, GRAY);
	ticks(cairo, 1.4, 0.2, dial->minor);
	use_color(cairo, 0xffffff);
	ticks(cairo, 3, 0.5, dial->major);
	use_color(cairo, 0xdfe7f5);
	trace(cairo, variable(cluster, dial->numerals), 0);
	cairo_set_line_width(cairo, 0.35 * PERCENT);
	cairo_stroke(cairo);
	label(cairo, variable(cluster, dial->readout), 70, 8, 0xffffff);
	label(cairo, dial->caption, 74.5, 2.6, GRAY);
	use_color(cairo, 0xff5a3c);
	trace(cairo, variable(cluster, "needle"),
	      strtod(variable(cluster, dial->needle), NULL) * dial->degrees_a_unit);
	cairo_fill(cairo);
	use_bezel(cairo, 3);
	disc(cairo, 3);
	use_color(cairo, 0x0b1120);
	disc(cairo, 2.5);
}

static void bar(cairo_t *cairo, double share)
{
	double height = round(1.2 * PERCENT), width = 0.2 * SCREEN_WIDTH;

	cairo_move_to(cairo, (height - width) / 2, round(37 * PERCENT) + height / 2);
	cairo_rel_line_to(cairo, share * width - height, 0);
	cairo_set_line_width(cairo, height);
	cairo_stroke(cairo);
}

static void draw_with_cairo(const struct cluster *cluster, struct scanout_damage damage)
{
	cairo_t *cairo = cluster->cairo;

	cairo_save(cairo);
	for (const struct scanout_rect *r = damage.rects; r < damage.rects + damage.count; r++)
		cairo_rectangle(cairo, r->x, r->y, r->width, r->height);
	cairo_clip(cairo);
	use_gradient(cairo, cairo_pattern_create_linear(0, 0, 0, SCREEN_HEIGHT), 0x121826, 0, 0,
		     0x04060a);
	cairo_paint(cairo);
	for (size_t i = 0; i < ARRAY_SIZE(dials); i++) {
		cairo_translate(cairo, dials[i].x, SCREEN_HEIGHT / 2.0);
		draw_dial(cluster, &dials[i]);
		cairo_identity_matrix(cairo);
	}
	cairo_translate(cairo, SCREEN_WIDTH / 2.0, SCREEN_HEIGHT / 2.0);
	cairo_set_source_rgba(cairo, 1, 1, 1, 0x20 / 255.0);
	bar(cairo, 1);
	use_sweep(cairo, -0.1 * SCREEN_WIDTH, 0.1 * SCREEN_WIDTH);
	bar(cairo, strtod(variable(cluster, "fuel"), NULL) / 100);
	label(cairo, "fuel", 92.5, 2.6, GRAY);
	cairo_restore(cairo);
}

static struct scanout_damage draw_with_scanout(const struct cluster *cluster, int step,
					       int buffer_age)
{
	struct scanout_screen screen = { .width = SCREEN_WIDTH, .height = SCREEN_HEIGHT };
	struct scanout_paint_options how = { .buffer_age = buffer_age };
	struct scanout_damage damage;
	struct scanout_error error;
	char speed[16], revs[16];

	snprintf(speed, sizeof(speed), "%d", 2 * step);
	snprintf(revs, sizeof(revs), "%.1f", 10 + 0.6 * step);
	if (!scanout_scene_set(cluster->scene, "speed", speed, &error) ||
	    !scanout_scene_set(cluster->scene, "revs", revs, &error) ||
	    !scanout_view_update(cluster->view, &screen, &error) ||
	    !scanout_view_paint(cluster->view, cluster->ours, &how, &damage, &error))
		errx(EXIT_FAILURE, "%s", error.message);
	return damage;
}

static int count_strays(const struct cluster *cluster)
{
	int strays = 0;

	for (int y = 0; y < SCREEN_HEIGHT; y++) {
		for (int x = 0; x < SCREEN_WIDTH; x++) {
			struct scanout_color p = scanout_canvas_get_pixel(cluster->ours, x, y),
					     q = scanout_canvas_get_pixel(cluster->theirs, x, y);

			strays += MAX(abs(p.r - q.r), MAX(abs(p.g - q.g), abs(p.b - q.b))) > 64;
		}
	}
	return strays;
}

/* Both needles move in each frame. For a step, cairo is clipped to scanout's damage. */
static void report(const struct cluster *cluster, const char *name, int buffer_age)
{
	double ours = 0, theirs = 0, difference;

	draw_with_cairo(cluster, draw_with_scanout(cluster, 0, 0));
	for (int step = 1; step <= STEPS; step++) {
		double start = now_ms();
		struct scanout_damage damage = draw_with_scanout(cluster, step, buffer_age);
		double between = now_ms();

		draw_with_cairo(cluster, damage);
		ours += between - start;
		theirs += now_ms() - between;
	}
	difference = mean_difference(cluster->ours, cluster->theirs);
	if (difference > TOLERANCE || count_strays(cluster) > MAX_STRAYS)
		errx(EXIT_FAILURE,
		     "%s: cairo differs from scanout by %.2f a channel, and widely in %d pixels",
		     name, difference, count_strays(cluster));
	printf("%-34s%9.3f%9.3f%9.2f%9.2f\n", name, ours / STEPS, theirs / STEPS, theirs / ours,
	       difference);
}

static struct scanout_canvas *create_screen(void)
{
	return needed(
		scanout_canvas_create(SCREEN_WIDTH, SCREEN_HEIGHT, SCANOUT_FORMAT_XRGB8888, NULL));
}

void report_cluster(void)
{
	struct cluster cluster = { .ours = create_screen(), .theirs = create_screen() };
	cairo_surface_t *surface = cairo_image_surface_create_for_data(
		scanout_canvas_pixels(cluster.theirs), CAIRO_FORMAT_RGB24, SCREEN_WIDTH,
		SCREEN_HEIGHT, (int)scanout_canvas_stride(cluster.theirs));
	struct scanout_error error;

	cluster.scene = scanout_scene_load("examples/cluster.scene", NULL, &error);
	if (!cluster.scene || !(cluster.view = scanout_view_create(cluster.scene, &error)))
		errx(EXIT_FAILURE, "%s", error.message);
	cluster.cairo = cairo_create(surface);
	cairo_select_font_face(cluster.cairo, "DejaVu Sans", CAIRO_FONT_SLANT_NORMAL,
			       CAIRO_FONT_WEIGHT_NORMAL);
	cairo_set_line_cap(cluster.cairo, CAIRO_LINE_CAP_ROUND);
	cairo_set_line_join(cluster.cairo, CAIRO_LINE_JOIN_ROUND);

	printf("\n%-34s%9s%9s%9s%9s\n", "ms for the instrument cluster", "scanout", "cairo",
	       "ratio", "off by");
	report(&cluster, "whole frame", 0);
	report(&cluster, "step of the needles", 1);

	cairo_destroy(cluster.cairo);
	cairo_surface_destroy(surface);
	scanout_view_destroy(cluster.view);
	scanout_scene_destroy(cluster.scene);
	scanout_canvas_destroy(cluster.ours);
	scanout_canvas_destroy(cluster.theirs);
}
