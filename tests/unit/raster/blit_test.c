// SPDX-License-Identifier: MIT
/* Tests of blits against the formula, scaled and unscaled. */
#include <math.h>
#include <string.h>

#include "raster/scaler.h"
#include "tests/unit/raster/sample.h"

struct job {
	struct sample image;
	int x, y;
	struct scanout_blit_options options;
	/* What the options come to. */
	struct scanout_rect crop;
	int turned_width, turned_height, width, height;
};

static void draw(struct scanout_canvas *canvas, const void *what)
{
	const struct job *job = what;

	CU_ASSERT(scanout_blit(canvas, &job->image.canvas, job->x, job->y, &job->options, NULL));
}

static struct real_color turned_pixel(const struct job *job, int x, int y)
{
	int right = job->crop.width - 1, bottom = job->crop.height - 1;
	int columns[4] = { x, y, right - x, right - y }, rows[4] = { y, bottom - x, bottom - y, x };
	int column = columns[job->options.rotation], row = rows[job->options.rotation];

	if (job->options.flip & SCANOUT_FLIP_HORIZONTAL)
		column = right - column;
	if (job->options.flip & SCANOUT_FLIP_VERTICAL)
		row = bottom - row;
	return real_at(&job->image.canvas, job->crop.x + column, job->crop.y + row);
}

static bool is_dropped(const struct scanout_blit_options *options, struct real_color pixel)
{
	struct scanout_color key = options->key;

	return (key.a && pixel.of[0] == key.r && pixel.of[1] == key.g && pixel.of[2] == key.b) ||
	       pixel.of[3] < options->alpha_min ||
	       (options->alpha_below && pixel.of[3] >= options->alpha_below);
}

/* The share of source pixel j in output pixel i. */
static double share(enum scanout_filter filter, int from, int to, int i, int j)
{
	double scale = (double)from / to;

	if (filter == SCANOUT_FILTER_NEAREST)
		return j == (int64_t)i * from / to;
	if (to > from)
		return fmax(0, 1 - fabs(fmin(fmax((i + 0.5) * scale - 0.5, 0), from - 1) - j));
	return fmax(0, fmin((i + 1) * scale, j + 1) - fmax(i * scale, j)) / scale;
}

/* The filtered source: its colour, and from 0 to 1 its alpha and how much of it was kept. */
struct filtered {
	struct real_color color;
	double alpha, coverage;
};

static struct filtered filter_at(const struct job *job, int x, int y, bool uses_alpha)
{
	struct filtered sum = { 0 };

	for (int j = 0; j < job->turned_height; j++) {
		double down = share(job->options.filter, job->turned_height, job->height, y, j);

		for (int i = 0; down > 0 && i < job->turned_width; i++) {
			double weight = down * share(job->options.filter, job->turned_width,
						     job->width, x, i);
			struct real_color pixel;

			if (weight <= 0)
				continue;
			pixel = turned_pixel(job, i, j);
			if (is_dropped(&job->options, pixel))
				continue;
			sum.coverage += weight;
			weight *= uses_alpha ? pixel.of[3] / 255 : 1;
			sum.alpha += weight;
			for (int c = 0; c < 3; c++)
				sum.color.of[c] += weight * pixel.of[c];
		}
	}
	for (int c = 0; c < 3 && sum.alpha > 0; c++)
		sum.color.of[c] /= sum.alpha;
	return sum;
}

static bool check_formula(const struct job *job, const struct scanout_canvas *before,
			  const struct scanout_canvas *after, int x, int y)
{
	const struct scanout_blit_options *options = &job->options;
	int64_t column = (int64_t)x - job->x, row = (int64_t)y - job->y;
	bool copies = options->mode == SCANOUT_BLIT_COPY,
	     replaces = copies && after->format == ARGB;
	bool smooths = options->filter == SCANOUT_FILTER_SMOOTH &&
		       (job->width != job->turned_width || job->height != job->turned_height);
	struct real_color expected = real_at(before, x, y);
	struct filtered source;
	double alpha, tolerance;

	if (rect_is_empty(job->crop) || column < 0 || column >= job->width || row < 0 ||
	    row >= job->height)
		return check_pixel(after, x, y, expected, 0);
	source = filter_at(job, (int)column, (int)row,
			   replaces || options->mode == SCANOUT_BLIT_BLEND);
	alpha = source.alpha * (copies ? 1 : 1 - options->transparency);
	if (replaces && source.coverage > 0)
		expected.of[3] *= alpha < 1 ? (1 - source.coverage) / (1 - alpha) : 0;
	expected = real_over(expected, source.color, alpha);

	if (smooths)
		tolerance = 2;
	else
		tolerance = alpha == 0 || (alpha == 1 && after->format != RGB565) ? 0 : 1;
	/* A filtered alpha is rounded, and that moves a colour more the fainter the result is. */
	if (smooths || (replaces && alpha == 0 && source.coverage > 0)) {
		struct real_color got = real_at(after, x, y);

		for (int c = 0; c < 3; c++)
			expected.of[c] =
				got.of[c] + (expected.of[c] - got.of[c]) * expected.of[3] / 255;
	}
	return check_pixel(after, x, y, expected, tolerance);
}

/* Takes the job's image. */
static void check_job(struct job *job, int width, int height, enum scanout_format format)
{
	const struct scanout_blit_options *options = &job->options;
	struct sample before = sample_create(width, height, format);
	struct sample after = draw_every_way(&before, draw, job);
	bool swaps = options->rotation % 2, good = true;

	job->crop = job->image.canvas.bounds;
	if (options->crop.width)
		job->crop = rect_intersect(job->crop, options->crop);
	job->turned_width = swaps ? job->crop.height : job->crop.width;
	job->turned_height = swaps ? job->crop.width : job->crop.height;
	job->width = options->width ? options->width : job->turned_width;
	job->height = options->height ? options->height : job->turned_height;
	for (int i = 0; good && i < width * height; i++)
		good = check_formula(job, &before.canvas, &after.canvas, i % width, i / width);
	sample_destroy(&before);
	sample_destroy(&after);
	sample_destroy(&job->image);
	REQUIRE(good);
}

static bool sometimes(void)
{
	return !random_int(0, 3);
}

static void scatter_key(struct job *job)
{
	struct scanout_canvas *image = &job->image.canvas;
	struct scanout_color key = scanout_canvas_get_pixel(image, 0, 0);

	for (int64_t i = rect_area(image->bounds) / 3; i > 0; i--) {
		struct scanout_rect at = random_part(image->bounds);

		key.a = (uint8_t)random_bits();
		scanout_canvas_set_pixel(image, at.x, at.y, key);
	}
	key.a = 255;
	job->options.key = key;
}

static struct job random_job(int width, int height)
{
	struct job job = { .image = sample_create(width, height, random_format()) };
	struct scanout_blit_options *options = &job.options;

	job.x = random_int(-9, 9);
	job.y = random_int(-3, 3);
	options->mode = (enum scanout_blit_mode)random_int(0, 2);
	options->flip = (enum scanout_flip)(random_int(0, 1) * random_int(0, 3));
	options->rotation = (enum scanout_rotation)(random_int(0, 1) * random_int(0, 3));
	if (random_int(0, 1))
		options->transparency = random_int(0, 100) / 100.0;
	if (sometimes())
		scatter_key(&job);
	if (sometimes())
		options->alpha_min = random_int(-1, 257);
	if (sometimes())
		options->alpha_below = random_int(-1, 257);
	if (sometimes())
		options->crop = random_part((struct scanout_rect){ -3, -3, width + 6, height + 6 });
	return job;
}

static void unscaled_follows_the_formula(void)
{
	for (int i = 0; i < 800; i++) {
		int long_side = random_int(1, i % 40 ? 70 : 600), short_side = random_int(1, 20);
		struct job job = i % 3 ? random_job(long_side, short_side)
				       : random_job(short_side, long_side);

		job.options.filter = (enum scanout_filter)random_int(0, 1);
		check_job(&job, long_side + random_int(0, 5), random_int(1, 20), random_format());
	}
}

static void scaled_follows_the_formula(void)
{
	for (int i = 0; i < 1000; i++) {
		struct job job = random_job(random_int(1, 50), random_int(1, 12));

		job.options.filter = sometimes() ? SCANOUT_FILTER_NEAREST : SCANOUT_FILTER_SMOOTH;
		job.options.width = random_int(0, 80);
		job.options.height = random_int(0, 24);
		check_job(&job, random_int(1, 70), random_int(1, 16), random_format());
	}
}

/* Long enough for the string instructions, and for each vector loop of the opaque shrink. */
static void long_opaque_rows_follow_the_formula(void)
{
	for (int i = 0; i < 60; i++) {
		struct job job = {
			.image = sample_create(random_int(1024, 1100), random_int(1, 17), XRGB),
			.options = { .flip = (enum scanout_flip)random_int(0, 3) },
		};

		if (i % 4) {
			job.options.width = job.image.canvas.bounds.width * 10 /
					    random_int(10, i % 2 ? 30 : 170);
			job.options.height = random_int(1, job.image.canvas.bounds.height);
		}
		check_job(&job, i % 4 ? 45 : 1100, 3, XRGB);
	}
}

static void huge_sizes_and_places_cost_only_what_shows(void)
{
	static const int places[] = { INT_MIN, INT_MIN + 9, -INT_MAX / 2, -1000, 0, INT_MAX };

	for (int i = 0; i < 200; i++) {
		struct job job = random_job(random_int(1, 9), random_int(1, 9));

		job.x = places[random_int(0, 5)];
		job.y = places[random_int(0, 5)];
		job.options.width = job.options.height = INT_MAX - random_int(0, 1);
		job.options.filter = (enum scanout_filter)random_int(0, 1);
		if (sometimes())
			job.options.crop = (struct scanout_rect){ 1, -5, INT_MAX, INT_MAX };
		check_job(&job, 21, 9, random_format());
	}
}

static void extreme_shrinks_average(void)
{
	for (int i = 0; i < 4; i++) {
		int width = i % 2 ? 1 : SCANOUT_MAX_SIDE;
		struct job job = {
			.image =
				sample_create(width, SCANOUT_MAX_SIDE / width, i / 2 ? ARGB : XRGB),
			.options = { .mode = SCANOUT_BLIT_COPY, .width = 1, .height = 1 },
		};

		check_job(&job, 1, 1, ARGB);
	}
}

static void scaling_keeps_a_flat_colour(void)
{
	for (int i = 0; i < 100; i++) {
		struct sample image =
			sample_create(random_int(1, 300), random_int(1, 9), i % 2 ? ARGB : XRGB);
		struct sample out = sample_create(random_int(1, 300), random_int(1, 20), ARGB);
		struct scanout_rect size = out.canvas.bounds;
		struct scanout_blit_options options = { .mode = SCANOUT_BLIT_COPY,
							.width = size.width,
							.height = size.height };
		bool good = true;

		scanout_canvas_clear(&image.canvas,
				     scanout_color_from_argb(random_bits() | 1 << 24));
		REQUIRE(scanout_blit(&out.canvas, &image.canvas, 0, 0, &options, NULL));
		for (int at = 0; good && at < rect_area(size); at++)
			good = check_pixel(&out.canvas, at % size.width, at / size.width,
					   real_at(&image.canvas, 0, 0), 0);
		sample_destroy(&image);
		sample_destroy(&out);
	}
}

static void streaming_equals_a_smooth_copy(void)
{
	for (int i = 0; i < 300; i++) {
		enum scanout_format format = i % 2 ? ARGB : XRGB;
		int width = random_int(1, 40), height = random_int(1, 12);
		struct scanout_blit_options options = { .mode = SCANOUT_BLIT_COPY };
		struct sample image = sample_create(width, height, format), streamed, copied;
		struct scaler *scaler;

		options.width = sometimes() ? width : random_int(1, 40);
		options.height = sometimes() ? height : random_int(1, 12);
		/* A plain copy keeps the byte that means nothing, where a scaler sets it. */
		for (int at = 0; format == XRGB && options.width == width && at < width * height;
		     at++)
			*(uint32_t *)canvas_at(&image.canvas, at % width, at / width) |= 0xff000000;
		streamed = sample_create(options.width, options.height, format);
		copied = sample_clone(&streamed);
		scaler = scaler_create(
			&(struct scaling){ width, height, options.width, options.height,
					   .window = { 0, 0, options.width, options.height } },
			&streamed.canvas);
		REQUIRE(scaler &&
			scanout_blit(&copied.canvas, &image.canvas, 0, 0, &options, NULL));
		for (int y = 0; y <= height; y++) /* one too many */
			scaler_push_row(scaler, y, canvas_at(&image.canvas, 0, y % height));
		scaler_destroy(scaler);
		CHECK(!memcmp(streamed.memory.bytes, copied.memory.bytes, copied.memory.size),
		      "%dx%d to %dx%d differs", width, height, options.width, options.height);
		sample_destroy(&image);
		sample_destroy(&streamed);
		sample_destroy(&copied);
	}
}

static void a_canvas_can_be_its_own_source(void)
{
	for (int i = 0; i < 200; i++) {
		struct job job = random_job(random_int(1, 40), random_int(1, 20));
		struct sample apart = sample_clone(&job.image);

		job.options.width = random_int(0, 1) * random_int(1, 40);
		draw(&apart.canvas, &job);
		draw(&job.image.canvas, &job);
		CU_ASSERT(!memcmp(apart.memory.bytes, job.image.memory.bytes, apart.memory.size));
		sample_destroy(&apart);
		sample_destroy(&job.image);
	}
}

static void wrong_options_draw_nothing(void)
{
	static const struct scanout_blit_options wrong[] = {
		{ .mode = 3 },		 { .flip = 4 },
		{ .rotation = 90 },	 { .filter = 2 },
		{ .width = -1 },	 { .height = INT_MIN },
		{ .transparency = NAN }, { .transparency = -0.1 },
		{ .transparency = 1.1 }, { .reserved[5] = 1 },
	};
	struct sample image = sample_create(4, 4, XRGB), before = sample_create(4, 4, XRGB);
	struct sample after = sample_clone(&before);

	for (size_t i = 0; i < ARRAY_SIZE(wrong); i++) {
		struct scanout_error error = { 0 };

		CU_ASSERT(!scanout_blit(&after.canvas, &image.canvas, 0, 0, &wrong[i], &error));
		CU_ASSERT_EQUAL(error.code, SCANOUT_ERROR_INVALID);
	}
	CU_ASSERT(!memcmp(before.memory.bytes, after.memory.bytes, after.memory.size));
	sample_destroy(&image);
	sample_destroy(&before);
	sample_destroy(&after);
}

static void fits_keep_proportions(void)
{
	static const struct {
		int width, height;
		enum scanout_fit fit;
		struct scanout_rect expected;
	} cases[] = {
		{ 40, 30, SCANOUT_FIT_FILL, { 10, 20, 160, 90 } },
		{ 40, 30, SCANOUT_FIT_CONTAIN, { 30, 20, 120, 90 } },
		{ 40, 30, SCANOUT_FIT_COVER, { 10, 5, 160, 120 } },
		{ 40, 30, SCANOUT_FIT_SCALE_DOWN, { 70, 50, 40, 30 } },
		{ 400, 100, SCANOUT_FIT_SCALE_DOWN, { 10, 45, 160, 40 } },
		{ 400, 100, SCANOUT_FIT_COVER, { -90, 20, 360, 90 } },
		{ 400, 100, SCANOUT_FIT_NONE, { -110, 15, 400, 100 } },
		{ 65535, 1, SCANOUT_FIT_CONTAIN, { 10, 64, 160, 1 } },
		{ 0, 5, SCANOUT_FIT_CONTAIN, { 10, 20, 0, 0 } },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct scanout_rect got =
			scanout_fit_rect(cases[i].width, cases[i].height,
					 (struct scanout_rect){ 10, 20, 160, 90 }, cases[i].fit);

		CHECK(rect_equal(got, cases[i].expected), "case %zu gives %dx%d at (%d, %d)", i,
		      got.width, got.height, got.x, got.y);
	}
}

const CU_TestInfo tests[] = {
	TEST(unscaled_follows_the_formula),
	TEST(scaled_follows_the_formula),
	TEST(long_opaque_rows_follow_the_formula),
	TEST(huge_sizes_and_places_cost_only_what_shows),
	TEST(extreme_shrinks_average),
	TEST(scaling_keeps_a_flat_colour),
	TEST(streaming_equals_a_smooth_copy),
	TEST(a_canvas_can_be_its_own_source),
	TEST(wrong_options_draw_nothing),
	TEST(fits_keep_proportions),
	CU_TEST_INFO_NULL,
};
