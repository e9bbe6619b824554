// SPDX-License-Identifier: MIT
/* Each frame that variations and their fades bring is held against a plain view's fresh paint. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <scanout/scanout.h>

#include "base/clock.h"
#include "drm/output.h"
#include "player/slide.h"
#include "tests/unit/support/test.h"

#define PATIENCE_MS 60000
#define WIDTH	    160
#define HEIGHT	    90
#define TICKER_TOP  81

static struct scanout_display *display;
static struct scanout_player *player;
static struct scanout_slide *pattern;

/* The plain scene gets the same values as the player's. */
static struct scanout_scene *plain;

/* A path with no line break names a file, and any other is the scene's text. */
static struct scanout_scene *make(void *context, const char *path,
				  const struct scanout_scene_options *options,
				  struct scanout_error *error)
{
	struct scanout_scene *scene;

	(void)context;
	if (!strchr(path, '\n'))
		return scanout_scene_open(path, options, NULL, error);
	scene = scanout_scene_create(NULL, options, error);
	if (scene && scanout_scene_feed(scene, path, strlen(path), error) &&
	    scanout_scene_finish(scene, error))
		return scene;
	scanout_scene_destroy(scene);
	return NULL;
}

static struct scanout_player_event next_event(void)
{
	struct scanout_player_event event;

	REQUIRE(scanout_player_next_event(player, PATIENCE_MS, &event, NULL) && event.type);
	return event;
}

static void await(enum scanout_player_event_type type)
{
	while (next_event().type != type)
		continue;
}

static void start(const char *text)
{
	struct scanout_display_options options = { "memory", .width = WIDTH, .height = HEIGHT };
	struct scanout_slide_options how = { .make = make, .is_pattern = true };

	display = scanout_display_open(&options, NULL);
	player = display ? scanout_player_create(display, NULL) : NULL;
	pattern = player ? scanout_player_load(player, text, &how, NULL) : NULL;
	plain = make(NULL, text, NULL, NULL);
	REQUIRE(pattern && plain);
	await(SCANOUT_PLAYER_LOADED);
}

static void stop(void)
{
	scanout_player_destroy(player);
	scanout_display_close(display);
	scanout_scene_destroy(plain);
}

static struct scanout_slide *vary(void)
{
	struct scanout_slide *slide = scanout_slide_vary(pattern, false, NULL);

	REQUIRE(slide);
	return slide;
}

static bool attach_gray(struct scanout_slide *slide, int gray)
{
	char *data;
	int size = asprintf(&data, "P2 1 1 255 %d\n", gray);

	REQUIRE(size > 0);
	return scanout_slide_attach(slide, "own", data, (size_t)size, NULL);
}

static struct scanout_slide *vary_picture(int gray)
{
	struct scanout_slide *slide = vary();

	REQUIRE(attach_gray(slide, gray) && scanout_slide_set(slide, "picture.path", "own", NULL));
	return slide;
}

static void show(struct scanout_slide *slide, double fade)
{
	scanout_slide_show(slide, fade);
	scanout_slide_close(slide);
}

static struct scanout_output *output(void)
{
	return scanout_display_output(display, 0);
}

static int green_at(const struct scanout_canvas *canvas, int x, int y)
{
	return scanout_canvas_get_pixel(canvas, x, y).g;
}

static int shown_at(int x, int y)
{
	return green_at(scanout_output_front(output()), x, y);
}

static struct scanout_canvas *create_canvas(void)
{
	struct scanout_canvas *canvas =
		scanout_canvas_create(WIDTH, HEIGHT, SCANOUT_FORMAT_XRGB8888, NULL);

	REQUIRE(canvas);
	return canvas;
}

static void paint(struct scanout_view *view, struct scanout_canvas *canvas, int64_t time)
{
	struct scanout_screen screen = { WIDTH, HEIGHT, .time = time };

	REQUIRE(scanout_view_update(view, &screen, NULL) &&
		scanout_view_paint(view, canvas, NULL, NULL, NULL));
}

static void a_variation_has_its_own_values_and_picture(void)
{
	struct scanout_slide *first, *second, *bad;

	start("set ink #001000\nimage ${picture.path} 0 0\nrect 9 0 9 9 ${ink}");
	first = vary_picture(50);
	second = vary_picture(60);
	CU_ASSERT(!attach_gray(second, 70));
	CU_ASSERT(scanout_slide_set(second, "ink", "#002000", NULL));
	scanout_slide_show(first, 0);
	await(SCANOUT_PLAYER_SHOWN);
	CU_ASSERT(shown_at(0, 0) == 50 && shown_at(9, 0) == 0x10);
	show(second, 0);
	await(SCANOUT_PLAYER_SHOWN);
	CU_ASSERT(shown_at(0, 0) == 60 && shown_at(9, 0) == 0x20);

	bad = vary();
	CU_ASSERT(scanout_slide_attach(bad, "own", strdup("no picture"), 10, NULL) &&
		  scanout_slide_set(bad, "picture.path", "own", NULL));
	show(bad, 0);
	await(SCANOUT_PLAYER_FAILED);
	CU_ASSERT_EQUAL(shown_at(0, 0), 60);

	scanout_slide_close(pattern);
	show(first, 0);
	await(SCANOUT_PLAYER_SHOWN);
	CU_ASSERT(shown_at(0, 0) == 50 && shown_at(9, 0) == 0x10);
	stop();
}

static bool lies_between(const struct scanout_canvas *one, const struct scanout_canvas *other)
{
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++) {
			int a = green_at(one, x, y), b = green_at(other, x, y);

			if (shown_at(x, y) < MIN(a, b) || shown_at(x, y) > MAX(a, b))
				return false;
		}
	return true;
}

static void partial_repaints_equal_a_fresh_paint(void)
{
	static const char *const names[] = { "a", "b", "c", "d" };
	struct scanout_canvas *fresh[] = { create_canvas(), create_canvas() };
	int values[ARRAY_SIZE(names)] = { 0 };
	bool was_shown = false;

	start("background #123 to=#456\nrect ${a} 5 9 9 lime\ncircle 50 ${b} 6 #fff8\n"
	      "rect 20 20 ${c} ${c} #0a08 radius=4\nline 0 0 ${d} 80 white\nrect 30 0 5 90 #0808");
	for (int step = 0; step < 80; step++) {
		struct scanout_canvas *now = fresh[step % 2], *before = fresh[!(step % 2)];
		struct scanout_view *view = scanout_view_create(plain, NULL);
		struct scanout_slide *slide = vary();
		enum scanout_player_event_type type;
		char text[16];

		for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
			values[i] = random_int(0, 2) ? values[i] : random_int(0, 99);
			snprintf(text, sizeof(text), "%d", values[i]);
			REQUIRE(scanout_slide_set(slide, names[i], text, NULL) &&
				scanout_scene_set(plain, names[i], text, NULL));
		}
		paint(view, now, 0);
		scanout_view_destroy(view);
		show(slide, random_int(0, 1) * 0.06);
		while ((type = next_event().type) != SCANOUT_PLAYER_SHOWN) {
			if (type != SCANOUT_PLAYER_PAINTED)
				continue;
			CHECK(!was_shown || lies_between(before, now), "in fade %d", step);
			/* The next slide then cuts this one's fade short. */
			if (!random_int(0, 5))
				break;
		}
		was_shown = type == SCANOUT_PLAYER_SHOWN;
		CHECK(!was_shown || lies_between(now, now), "after step %d", step);
	}
	scanout_canvas_destroy(fresh[0]);
	scanout_canvas_destroy(fresh[1]);
	stop();
}

static int count_buffers(void)
{
	return !!output()->buffers[0].canvas.pixels + !!output()->buffers[1].canvas.pixels;
}

static void await_one_buffer(void)
{
	struct scanout_player_event event;
	int64_t deadline = clock_after(10);

	while (count_buffers() > 1 && clock_now() < deadline)
		REQUIRE(scanout_player_next_event(player, 50, &event, NULL));
	CU_ASSERT_EQUAL(count_buffers(), 1);
}

static void a_second_buffer_lasts_while_something_large_moves(void)
{
	start("animate x 90 0.5 repeat=bounce\nrect ${x} 0 ${side} ${side} white if=${side}");
	show(vary(), 0);
	await(SCANOUT_PLAYER_SHOWN);
	CU_ASSERT_EQUAL(count_buffers(), 1);
	for (int is_still = 0; is_still < 2; is_still++) {
		scanout_player_set(player, "side", "2", NULL);
		for (int i = 0; i < 9; i++)
			await(SCANOUT_PLAYER_PAINTED);
		CU_ASSERT_EQUAL(count_buffers(), 1);
		scanout_player_set(player, "side", "60", NULL);
		for (int i = 0; i < 9; i++)
			await(SCANOUT_PLAYER_PAINTED);
		CU_ASSERT_EQUAL(count_buffers(), 2);
		scanout_player_set(player, "side", is_still ? "" : "2", NULL);
		await_one_buffer();
	}
	stop();
}

#if WITH_TEXT
static bool has_ticker_of(const struct scanout_canvas *canvas)
{
	for (int y = TICKER_TOP; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++)
			if (shown_at(x, y) != green_at(canvas, x, y))
				return false;
	return true;
}

/* Each frame has the plain ticker of some moment since the last frame was awaited. */
static void the_ticker_of_the_sign_never_jumps(void)
{
	const char *wanted = getenv("SCANOUT_TEST_FADES");
	long fades = wanted ? strtol(wanted, NULL, 10) : 60, mixed = 0;
	struct scanout_canvas *canvas = create_canvas();
	struct scanout_view *view;
	int64_t time = 0, earliest = 0, asked = 0;

	start("examples/sign.scene");
	view = scanout_view_create(plain, NULL);
	canvas->clip = (struct scanout_rect){ 0, TICKER_TOP, WIDTH, HEIGHT - TICKER_TOP };
	paint(view, canvas, 0);
	show(vary_picture(0), 0);
	await(SCANOUT_PLAYER_SHOWN);
	for (long fade = 1; fade <= fades; fade++) {
		enum scanout_player_event_type type;

		show(vary_picture(fade % 2 ? 255 : 0), 0.04);
		do {
			int64_t began = slide_time_at(pattern, clock_now());

			type = next_event().type;
			if (type != SCANOUT_PLAYER_PAINTED)
				continue;
			time = MAX(time, earliest);
			for (paint(view, canvas, time); !has_ticker_of(canvas);
			     paint(view, canvas, time = scanout_view_due(view)))
				REQUIRE(time <= slide_time_at(pattern, clock_now()));
			mixed += shown_at(50, 40) % 255 != 0;
			earliest = asked;
			asked = began;
		} while (type != SCANOUT_PLAYER_SHOWN);
		CU_ASSERT_EQUAL(shown_at(50, 40), fade % 2 ? 255 : 0);
	}
	paint(view, canvas, time + 500);
	CU_ASSERT(mixed > 0 && !has_ticker_of(canvas));
	scanout_view_destroy(view);
	scanout_canvas_destroy(canvas);
	stop();
}
#endif

const CU_TestInfo tests[] = {
	TEST(a_variation_has_its_own_values_and_picture),
	TEST(partial_repaints_equal_a_fresh_paint),
	TEST(a_second_buffer_lasts_while_something_large_moves),
#if WITH_TEXT
	TEST(the_ticker_of_the_sign_never_jumps),
#endif
	CU_TEST_INFO_NULL,
};
