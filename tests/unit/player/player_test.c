// SPDX-License-Identifier: MIT
/* The player's public calls, on a display in memory and with real threads. */
#include <poll.h>
#include <semaphore.h>
#include <string.h>

#include <scanout/scanout.h>

#include "tests/unit/support/test.h"

#define PATIENCE_MS 60000

static struct scanout_display *display;
static struct scanout_player *player;
static sem_t at_gate, gate, released;

static void start(void)
{
	display = scanout_display_open(
		&(struct scanout_display_options){ .device = "memory", .width = 100, .height = 50 },
		NULL);
	player = display ? scanout_player_create(display, NULL) : NULL;
	REQUIRE(player);
	sem_init(&at_gate, 0, 0);
	sem_init(&gate, 0, 0);
	sem_init(&released, 0, 0);
}

static void stop(void)
{
	scanout_player_destroy(player);
	scanout_display_close(display);
}

/* The path is the scene's text. With a context, it waits at the gate first. */
static struct scanout_scene *make(void *context, const char *path,
				  const struct scanout_scene_options *options,
				  struct scanout_error *error)
{
	struct scanout_scene *scene = scanout_scene_create(NULL, options, error);

	if (context && !sem_post(&at_gate))
		sem_wait(context);
	if (scene && scanout_scene_feed(scene, path, strlen(path), error) &&
	    scanout_scene_finish(scene, error))
		return scene;
	scanout_scene_destroy(scene);
	return NULL;
}

static void release(void *context)
{
	if (context)
		sem_post(&released);
}

static struct scanout_slide *show(const char *text, sem_t *wait, double fade)
{
	struct scanout_slide_options how = { .make = make, .release = release, .context = wait };
	struct scanout_slide *slide = scanout_player_load(player, text, &how, NULL);

	REQUIRE(slide);
	scanout_slide_show(slide, fade);
	return slide;
}

static struct scanout_player_event await(enum scanout_player_event_type type, uint64_t ticket)
{
	struct scanout_player_event event;

	do
		REQUIRE(scanout_player_next_event(player, PATIENCE_MS, &event, NULL) && event.type);
	while (event.type != type || event.ticket != ticket);
	return event;
}

static uint32_t color(void)
{
	await(SCANOUT_PLAYER_DONE, scanout_player_sync(player, NULL));
	return scanout_color_to_argb(scanout_canvas_get_pixel(
		       scanout_output_front(scanout_display_output(display, 0)), 0, 0)) &
	       0xffffff;
}

static void a_slide_that_fails_leaves_the_picture(void)
{
	struct scanout_slide *bad;

	start();
	show("background red", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	bad = show("background blue\nimage no-such.png 0 0", NULL, 0);
	CU_ASSERT_EQUAL(await(SCANOUT_PLAYER_FAILED, 0).slide, bad);
	CU_ASSERT_EQUAL(color(), 0xff0000);
	stop();
}

static void only_the_wrong_value_of_several_is_taken_back(void)
{
	uint64_t wrong;

	start();
	show("set a red\nset w 5\nrect 0 0 ${w} 9 ${a}", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	CU_ASSERT(!scanout_player_set(player, "bad name", "x", NULL));
	scanout_player_set(player, "a", "lime", NULL);
	wrong = scanout_player_set(player, "w", "wide", NULL);
	scanout_player_set(player, "a", "blue", NULL);
	CU_ASSERT(await(SCANOUT_PLAYER_DONE, wrong).error != NULL);
	CU_ASSERT_EQUAL(color(), 0x0000ff);
	CU_ASSERT(!scanout_player_get(player, "w"));
	stop();
}

static void several_values_are_taken_or_refused_together(void)
{
	const char *const good[] = { "c.ink=lime", "c.old=1", "cold=1", NULL };
	const char *const bad[] = { "c.ink=blue", "w=wide", NULL };

	start();
	show("set c.ink red\nset w 5\nrect 0 0 ${w} 9 ${c.ink}", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	scanout_player_set_all(player, good, NULL);
	CU_ASSERT(await(SCANOUT_PLAYER_DONE, scanout_player_set_all(player, bad, NULL)).error !=
		  NULL);
	CU_ASSERT_EQUAL(color(), 0x00ff00);
	scanout_player_set_all(player, (const char *[]){ "c.new=1", "c", NULL }, NULL);
	CU_ASSERT_EQUAL(color(), 0xff0000);
	CU_ASSERT(!scanout_player_get(player, "c.old"));
	CU_ASSERT(scanout_player_get(player, "c.new") && scanout_player_get(player, "cold"));
	stop();
}

static void a_touch_has_the_name_and_the_box_that_it_began_in(void)
{
	static const double places[] = { 30, 70, 10 };

	start();
	show("rect 20 10 40 20 red tap=dial", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	for (unsigned i = 0; i < ARRAY_SIZE(places); i++) {
		struct scanout_event touch = { SCANOUT_EVENT_TOUCH_DOWN + i, .x = places[i],
					       .y = 15 };
		struct scanout_player_event event;

		REQUIRE(scanout_display_post_event(display, &touch, NULL));
		event = await(SCANOUT_PLAYER_TOUCH, 0);
		CU_ASSERT(event.display.type == touch.type && !strcmp(event.name, "dial"));
		CU_ASSERT(event.within.x == (places[i] - 20) / 40 && event.within.y == 0.25);
		CU_ASSERT_EQUAL(!scanout_player_get(player, "touch.dial"),
				touch.type == SCANOUT_EVENT_TOUCH_UP);
	}
	stop();
}

static void a_value_set_during_a_load_reaches_both_slides(void)
{
	start();
	show("set a red\nbackground ${a}", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	show("set a white\nbackground ${a}\nrect 0 0 9 9 #00000080", &gate, 0.05);
	scanout_player_set(player, "a", "lime", NULL);
	CU_ASSERT_EQUAL(color(), 0x00ff00);
	sem_post(&gate);
	await(SCANOUT_PLAYER_SHOWN, 0);
	CU_ASSERT_EQUAL(color(), 0x007f00);
	stop();
}

static void destroying_does_not_wait_for_a_load(void)
{
	struct scanout_player_event event;

	start();
	show("background red", &gate, 0);
	REQUIRE(scanout_player_next_event(player, 20, &event, NULL));
	sem_wait(&at_gate);
	stop();
	CU_ASSERT(sem_trywait(&released) < 0);
	sem_post(&gate);
	CU_ASSERT(sem_wait(&released) == 0);
}

static void an_idle_player_leaves_its_descriptor_quiet(void)
{
	struct pollfd poller = { .events = POLLIN };
	struct scanout_player_event event;
	int turns = 0;

	start();
	poller.fd = scanout_player_fd(player);
	show("background red", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	while (poll(&poller, 1, 200) > 0 && ++turns < 20)
		REQUIRE(scanout_player_next_event(player, 0, &event, NULL));
	CU_ASSERT(turns < 20);
	stop();
}

static void touch(enum scanout_event_type type, double x)
{
	REQUIRE(scanout_display_post_event(display, &(struct scanout_event){ type, .x = x, .y = 5 },
					   NULL));
}

static void a_touch_that_wanders_is_no_tap(void)
{
	struct scanout_player_event tap;

	start();
	show("rect 0 0 50 50 red tap=left\nrect 50 0 50 50 red tap=right", NULL, 0);
	await(SCANOUT_PLAYER_SHOWN, 0);
	touch(SCANOUT_EVENT_TOUCH_DOWN, 10);
	touch(SCANOUT_EVENT_TOUCH_MOVE, 30);
	touch(SCANOUT_EVENT_TOUCH_UP, 10);
	touch(SCANOUT_EVENT_TOUCH_DOWN, 51);
	touch(SCANOUT_EVENT_TOUCH_UP, 48);
	tap = await(SCANOUT_PLAYER_TAP, 0);
	CU_ASSERT(tap.name && !strcmp(tap.name, "right") && tap.display.x == 51);
	stop();
}

const CU_TestInfo tests[] = {
	TEST(a_slide_that_fails_leaves_the_picture),
	TEST(only_the_wrong_value_of_several_is_taken_back),
	TEST(several_values_are_taken_or_refused_together),
	TEST(a_touch_has_the_name_and_the_box_that_it_began_in),
	TEST(a_value_set_during_a_load_reaches_both_slides),
	TEST(destroying_does_not_wait_for_a_load),
	TEST(an_idle_player_leaves_its_descriptor_quiet),
	TEST(a_touch_that_wanders_is_no_tap),
	CU_TEST_INFO_NULL,
};
