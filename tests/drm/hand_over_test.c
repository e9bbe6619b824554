// SPDX-License-Identifier: MIT
/* Successors on cards with more than one CRTC. */
#include "tests/drm/app.h"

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

const CU_TestInfo tests[] = {
	TEST(a_successor_is_seen_on_any_crtc),
	TEST(a_crtc_that_changes_hands_is_no_successor),
	TEST(a_monitor_that_came_while_the_card_was_owned_is_found_afterwards),
	CU_TEST_INFO_NULL,
};
