// SPDX-License-Identifier: MIT
/* Every call that can fail does so in turn. Nothing may leak, and the picture must come back. */
#include <drm_fourcc.h>
#include <string.h>

#include "tests/unit/drm/app.h"

/* Longer than all the retries. */
#define SETTLE 10000

#define EXPECT_DESPITE_FAULT(condition)                                                           \
	CHECK(condition, "%s, with call %ld (%s) failing: %s", fake.atomic ? "atomic" : "legacy", \
	      fake.failing_call, fake.failed ? fake.failed : "none", #condition)

static void fail_each_call_of(bool (*story)(void))
{
	for (int atomic = 0; atomic < 2; atomic++) {
		long call = 0;
		bool sound;

		do {
			fake_boot(atomic);
			app = (struct app){ 0 };
			fake.failing_call = ++call;
			sound = story();
			app_close();
			sound &= EXPECT_DESPITE_FAULT(fake_halt() == 0);
		} while (sound && fake.failed);
		CHECK(call > 5, "the story ended at call %ld", call);
	}
}

static bool day_of_a_display(void)
{
	struct fake_card *card = fake_add_card(1, 2);
	struct fake_connector *first = add_monitor(card, 16, 12);
	struct fake_connector *second = fake_add_connector(card, HDMI);

	fake_add_card(0, 0);
	card->has_vblank = card->needs_flush = true;
	fake_show_foreign(first, 0);
	if (!app_open((struct scanout_display_options){
		    .page_flip = true, .shadow = true, .wait = true }))
		return EXPECT_DESPITE_FAULT(fake.failed && app.error.code && *app.error.message);
	for (int step = 0; step < 5; step++) {
		int failures = app.failures;

		if (step == 3)
			fake_plug(second, 24, 14);
		else if (step == 4)
			fake_plug(first, 20, 10);
		else
			app_change_picture();
		app_run(SETTLE);
		/* With no memory for the shadow, the program was told, and it asks again. */
		if (app.failures > failures) {
			app_change_picture();
			app_run(SETTLE);
		}
		if (strstr(app.trouble.message, "no uevent socket"))
			return EXPECT_DESPITE_FAULT(is_up_to_date(first));
		if (!EXPECT_DESPITE_FAULT(is_up_to_date(first)) ||
		    !EXPECT_DESPITE_FAULT(step < 3 || is_up_to_date(second)))
			return false;
	}
	return true;
}

static void a_display_outlives_any_one_failure(void)
{
	fail_each_call_of(day_of_a_display);
}

static bool probe(void)
{
	struct scanout_error error = { 0 };
	struct scanout_probe *found;

	add_monitor(fake_add_card(0, 1), 16, 12);
	found = scanout_probe_create(NULL, &error);
	scanout_probe_destroy(found);
	return EXPECT_DESPITE_FAULT(found || (fake.failed && error.code));
}

static void a_probe_leaks_nothing(void)
{
	fail_each_call_of(probe);
}

static bool grab(void)
{
	struct scanout_error error = { 0 };
	struct scanout_canvas *picture;

	fake_show_foreign(add_monitor(fake_add_card(0, 1), 16, 12), 0);
	picture = scanout_grab(NULL, NULL, &error);
	scanout_canvas_destroy(picture);
	return EXPECT_DESPITE_FAULT(
		picture || (fake.failed && error.code && error.code != SCANOUT_ERROR_NO_DISPLAY));
}

static void a_grab_that_fails_does_not_blame_the_screen(void)
{
	fail_each_call_of(grab);
}

MACHINE_TEST(a_tiled_frame_is_refused_by_name)
{
	fake_show_foreign(add_monitor(fake_add_card(0, 1), 16, 12), 0)->modifier =
		I915_FORMAT_MOD_X_TILED;
	EXPECT(!scanout_grab(NULL, NULL, &app.error) && strstr(app.error.message, "tiled"));
}

/* Refuses both the flip and the blocking commit that follows it. */
static void refuse_one_frame(void)
{
	fake.refused = "drmModeAtomicCommit drmModePageFlip drmModeSetCrtc";
	fake.refusals = 2;
	app_change_picture();
	app_run(60 * 1000);
}

MACHINE_TEST(refused_frames_never_blank_the_screen_and_each_is_reported)
{
	struct fake_connector *monitor = add_monitor(fake_add_card(0, 1), 16, 12);

	app_start((struct scanout_display_options){ .page_flip = true });
	for (int round = 1; round <= 20; round++) {
		refuse_one_frame();
		if (!EXPECT(is_up_to_date(monitor)) || !EXPECT(monitor->card->blackouts == 0) ||
		    !EXPECT(app.troubles == round))
			break;
	}
}

MACHINE_TEST(a_lasting_refusal_is_reported_once_and_then_left_until_a_change)
{
	struct fake_connector *monitor = add_monitor(fake_add_card(0, 1), 16, 12);

	fake.refused = "CREATE_DUMB";
	fake.refusals = 1000;
	app_start((struct scanout_display_options){ .wait = true });
	app_run(3600 * 1000);
	/* There are seven tries, each of which then tests both formats. */
	EXPECT(app.troubles == 1 && fake.refusals == 1000 - 7 * 3);
	fake.refusals = 0;
	fake_uevent();
	app_run(0);
	EXPECT(is_up_to_date(monitor));
}

const CU_TestInfo tests[] = {
	TEST(a_display_outlives_any_one_failure),
	TEST(a_probe_leaks_nothing),
	TEST(a_grab_that_fails_does_not_blame_the_screen),
	TEST(a_tiled_frame_is_refused_by_name),
	TEST(refused_frames_never_blank_the_screen_and_each_is_reported),
	TEST(a_lasting_refusal_is_reported_once_and_then_left_until_a_change),
	CU_TEST_INFO_NULL,
};
