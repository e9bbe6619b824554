// SPDX-License-Identifier: MIT
/* Flips on a card with a real vblank, which QEMU's cards only pretend to have. */
#include "tests/unit/drm/app.h"

static const struct scanout_display_options flipping = { .page_flip = true };

static struct fake_card *animate_on(bool has_vblank)
{
	struct fake_card *card = fake_add_card(0, 2);

	card->has_vblank = has_vblank;
	app.watched = add_monitor(card, 64, 48);
	app.animating = true;
	app_start(flipping);
	return card;
}

MACHINE_TEST(there_is_one_frame_for_each_vblank_and_none_tears)
{
	struct fake_card *card = animate_on(true);

	app_run(10 * 1000);
	EXPECT(app.frames >= 599 && app.frames <= 602);
	EXPECT(app.tears == 0 && card->busy_flips == 0 && card->flip_count == app.frames - 1);
}

MACHINE_TEST(flips_that_complete_at_once_are_paced)
{
	animate_on(false);
	app_run(10 * 1000);
	EXPECT(app.frames >= 599 && app.frames <= 602 && app.tears == 0);
}

MACHINE_TEST(a_program_with_no_loop_waits_for_each_flip)
{
	struct fake_card *card = animate_on(true);
	int64_t start = fake.now;

	for (int i = 0; i < 61; i++)
		app_draw(scanout_display_output(app.display, 0));
	EXPECT(app.tears == 0 && card->busy_flips == 0);
	EXPECT(fake.now - start > 980 * MILLISECOND && fake.now - start <= SECOND);
}

MACHINE_TEST(ebusy_costs_no_frame)
{
	struct fake_card *card = animate_on(true);

	app.animating = false;
	app_run(100);
	/* As the last flip of an earlier master would be. */
	card->flips[0] = (struct fake_flip){ .time = fake.now + 50 * MILLISECOND };
	app_change_picture();
	app_run(100);
	EXPECT(card->busy_flips == 1 && is_up_to_date(app.watched) && app.troubles == 0);
}

MACHINE_TEST(a_flip_event_that_never_comes_does_not_stop_the_picture)
{
	animate_on(true)->loses_events = true;
	app_run(5500);
	EXPECT(app.frames >= 6 && is_up_to_date(app.watched));
}

MACHINE_TEST(a_still_picture_makes_no_wakeups)
{
	animate_on(true);
	app.animating = false;
	app_run(100);
	fake.wakeups = 0;
	app_run(3600 * 1000);
	EXPECT(fake.wakeups == 0);
}

const CU_TestInfo tests[] = {
	TEST(there_is_one_frame_for_each_vblank_and_none_tears),
	TEST(flips_that_complete_at_once_are_paced),
	TEST(a_program_with_no_loop_waits_for_each_flip),
	TEST(ebusy_costs_no_frame),
	TEST(a_flip_event_that_never_comes_does_not_stop_the_picture),
	TEST(a_still_picture_makes_no_wakeups),
	CU_TEST_INFO_NULL,
};
