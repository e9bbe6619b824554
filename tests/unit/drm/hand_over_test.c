// SPDX-License-Identifier: MIT
/* Telling a successor from all that is not one. */
#include "tests/unit/drm/app.h"

static const struct scanout_display_options usual;

MACHINE_TEST(a_successor_is_seen_on_any_crtc)
{
	for (int crtc = 0; crtc < 2; crtc++) {
		struct fake_connector *monitor = add_monitor(fake_add_card(0, 2), 64, 48);
		const struct fake_buffer *theirs;

		app_start(usual);
		scanout_display_release(app.display);
		app_run(1000);
		EXPECT(is_up_to_date(monitor) && !monitor->card->master);
		EXPECT(app.replacements == crtc);
		theirs = fake_show_foreign(monitor, crtc);
		app_run(200);
		EXPECT(app.replacements == crtc + 1);
		app_close();
		EXPECT(fake_screen(monitor) == theirs);
	}
}

MACHINE_TEST(a_crtc_that_changes_hands_is_no_successor)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *easy = add_monitor(card, 64, 48);
	struct fake_connector *fussy = fake_add_connector(card, HDMI);

	fussy->possible_crtcs = 1;
	app_start(usual);
	scanout_display_release(app.display);
	fake_plug(fussy, 96, 54);
	fake.refused = "drmModeAtomicCommit drmModeSetCrtc";
	fake.refusals = 1000;
	app_run(2000);
	fake.refusals = 0;
	app_run(5000);
	EXPECT(app.replacements == 0 && is_up_to_date(easy) && is_up_to_date(fussy));
}

MACHINE_TEST(a_monitor_that_came_while_the_card_was_owned_is_found_afterwards)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *first = add_monitor(card, 64, 48);
	struct fake_connector *second = fake_add_connector(card, HDMI);

	app_start(usual);
	scanout_display_release(app.display);
	card->owned = true;
	fake_plug(second, 96, 54);
	app_run(1000);
	card->owned = false;
	EXPECT(scanout_display_reclaim(app.display, NULL));
	app_run(0);
	EXPECT(is_up_to_date(first) && is_up_to_date(second));
}

MACHINE_TEST(the_kernels_console_is_no_successor)
{
	/* A driver may announce its card before it has made the console's buffer. */
	for (int is_late = 0; is_late < 2; is_late++) {
		struct fake_connector *monitor = add_monitor(fake_add_card(is_late, 1), 64, 48);
		const struct fake_buffer *console = is_late ? NULL : fake_show_foreign(monitor, 0);

		app = (struct app){ 0 };
		app_start(usual);
		scanout_display_release(app.display);
		if (is_late) {
			console = fake_show_foreign(monitor, 0);
			fake_uevent();
		}
		for (int round = 0; round < 3; round++) {
			fake_show_again(monitor, 0, console);
			app_run(500);
			EXPECT(app.replacements == 0 && is_up_to_date(monitor));
		}
		EXPECT(!monitor->card->master);
		fake_show_foreign(monitor, 0);
		app_run(200);
		EXPECT(app.replacements == 1);
		app_close();
		fake_remove_card(monitor->card);
	}
}

MACHINE_TEST(a_display_that_is_owned_can_be_opened_behind_its_owner)
{
	struct fake_connector *monitor = add_monitor(fake_add_card(0, 1), 64, 48);
	const struct fake_buffer *theirs = fake_show_foreign(monitor, 0);

	monitor->card->owned = true;
	monitor->probed = monitor->monitor;
	EXPECT(!app_open(usual) && app.error.code == SCANOUT_ERROR_BUSY);
	app.error = (struct scanout_error){ 0 };
	REQUIRE(app_open((struct scanout_display_options){ .behind = true }));
	app_run(1000);
	EXPECT(app.replacements == 1 && app.frames == 0 && fake_screen(monitor) == theirs);
	EXPECT(!scanout_display_set_power(app.display, false, &app.error) &&
	       app.error.code == SCANOUT_ERROR_BUSY);
}

MACHINE_TEST(while_off_nothing_is_drawn_and_a_new_monitor_stays_dark)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *first = add_monitor(card, 64, 48);
	struct fake_connector *second = fake_add_connector(card, HDMI);
	int frames, wakeups;

	app.animating = true;
	app_start(usual);
	EXPECT(scanout_display_set_power(app.display, false, NULL) && !fake_screen(first));
	frames = app.frames;
	fake_plug(second, 96, 54);
	app_run(1000);
	wakeups = fake.wakeups;
	app_run(60000);
	EXPECT(app.frames == frames && !fake_screen(first) && !fake_screen(second));
	EXPECT(fake.wakeups - wakeups <= 1 && !scanout_display_is_on(app.display));
	app.animating = false;
	EXPECT(scanout_display_set_power(app.display, true, NULL));
	app_run(100);
	EXPECT(is_up_to_date(first) && is_up_to_date(second));
}

const CU_TestInfo tests[] = {
	TEST(a_successor_is_seen_on_any_crtc),
	TEST(a_crtc_that_changes_hands_is_no_successor),
	TEST(a_monitor_that_came_while_the_card_was_owned_is_found_afterwards),
	TEST(the_kernels_console_is_no_successor),
	TEST(a_display_that_is_owned_can_be_opened_behind_its_owner),
	TEST(while_off_nothing_is_drawn_and_a_new_monitor_stays_dark),
	CU_TEST_INFO_NULL,
};
