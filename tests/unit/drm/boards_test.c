// SPDX-License-Identifier: MIT
/* Cards and connectors that QEMU does not have. */
#include <string.h>

#include "tests/unit/drm/app.h"

static const struct scanout_display_options usual, waiting = { .wait = true };

MACHINE_TEST(a_padded_pitch_keeps_lines_straight_and_is_left_alone)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *narrow = add_monitor(card, 376, 96);
	struct fake_connector *wide = add_monitor(card, 1366, 76);

	card->pitch_alignment = 256;
	for (int way = 0; way < 8; way++) {
		app_start((struct scanout_display_options){
			.format = way & 1 ? SCANOUT_FORMAT_RGB565 : SCANOUT_FORMAT_XRGB8888,
			.shadow = way & 2,
			.page_flip = way & 4,
		});
		EXPECT(is_up_to_date(narrow) && is_up_to_date(wide));
		app_change_picture();
		app_run(100);
		EXPECT(is_up_to_date(narrow) && is_up_to_date(wide));
		EXPECT(fake_screen(narrow)->pitch == (way & 1 ? 768 : 1536));
		app_close();
	}
}

MACHINE_TEST(the_display_is_found_on_card2)
{
	struct fake_connector *monitor = add_monitor(fake_add_card(2, 1), 64, 48);

	fake_add_card(0, 0);
	app_start(usual);
	EXPECT(is_up_to_date(monitor) && app.troubles == 0);
	EXPECT(!fake.cards[0].master);
	app_close();
	EXPECT(!app_open((struct scanout_display_options){ .device = "/dev/dri/card0" }));
	EXPECT(strstr(app.error.message, "only renders"));
}

MACHINE_TEST(one_fixed_mode_is_drawn_on_at_once_with_no_modeset)
{
	struct fake_card *card = fake_add_card(0, 1);
	struct fake_connector *panel = add_monitor(card, 80, 60);
	const struct fake_buffer *firmware;
	int64_t start = fake.now;

	/* As simpledrm gives it: no blanking, and a clock to suit. */
	panel->monitor.modes[0].htotal = 80;
	panel->monitor.modes[0].vtotal = 60;
	panel->monitor.modes[0].clock = 80 * 60 * 60 / 1000;
	card->needs_flush = true;
	firmware = fake_show_foreign(panel, 0);
	app_start(waiting);
	EXPECT(is_up_to_date(panel) && fake.now == start && card->modesets == 0);
	app_close();
	EXPECT(fake_screen(panel) == firmware && card->blackouts == 0);
}

MACHINE_TEST(a_card_that_comes_late_or_is_replaced_gets_the_picture_at_once)
{
	struct fake_connector *monitor;

	app_start(waiting);
	app_run(20000);
	monitor = add_monitor(fake_add_card(0, 1), 64, 48);
	app_run(0);
	EXPECT(is_up_to_date(monitor));
	fake_remove_card(monitor->card);
	monitor = add_monitor(fake_add_card(1, 1), 96, 54);
	app_run(0);
	EXPECT(is_up_to_date(monitor) && app.removals == 1);
}

MACHINE_TEST(a_writeback_connector_is_no_screen)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *writeback = fake_add_connector(card, DRM_MODE_CONNECTOR_WRITEBACK);
	struct fake_connector *socket = fake_add_connector(card, HDMI);

	fake_plug(writeback, 64, 48);
	EXPECT(!app_open(usual) && app.error.code == SCANOUT_ERROR_NO_DISPLAY);
	app_start(waiting);
	fake.wakeups = 0;
	app_run(3600 * 1000);
	EXPECT(fake.wakeups == 0 && app.frames == 0);
	fake_plug(socket, 96, 54);
	app_run(0);
	EXPECT(is_up_to_date(socket) && !fake_screen(writeback));
}

MACHINE_TEST(a_headset_is_used_only_by_name)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *headset = add_monitor(card, 32, 32);
	struct fake_connector *monitor = add_monitor(card, 64, 48);

	headset->non_desktop = true;
	app_start(usual);
	EXPECT(is_up_to_date(monitor) && !fake_screen(headset));
	app_close();
	app_start((struct scanout_display_options){ .connector = "HDMI-A-1" });
	EXPECT(is_up_to_date(headset) && !fake_screen(monitor));
}

MACHINE_TEST(a_connector_that_cannot_tell_counts_only_alone)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *composite = add_monitor(card, 72, 57);
	struct fake_connector *socket = fake_add_connector(card, HDMI);

	composite->monitor.status = DRM_MODE_UNKNOWNCONNECTION;
	app_start(usual);
	EXPECT(is_up_to_date(composite));
	fake_plug(socket, 64, 48);
	app_run(0);
	EXPECT(is_up_to_date(socket) && !fake_screen(composite));
}

MACHINE_TEST(an_output_gives_up_the_only_crtc_that_another_can_use)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *easy = add_monitor(card, 64, 48);
	struct fake_connector *fussy = fake_add_connector(card, HDMI);

	fussy->possible_crtcs = 1;
	app_start(usual);
	fake_plug(fussy, 96, 54);
	app_run(0);
	EXPECT(is_up_to_date(easy) && is_up_to_date(fussy) && app.troubles == 0);
}

MACHINE_TEST(an_output_with_no_crtc_is_named_and_gets_the_next_free_one)
{
	struct fake_card *card = fake_add_card(0, 1);
	struct fake_connector *first = add_monitor(card, 64, 48);
	struct fake_connector *second = add_monitor(card, 96, 54);

	app_start(usual);
	EXPECT(is_up_to_date(first) && !fake_screen(second));
	EXPECT(app.troubles == 1 && strstr(app.trouble.message, "HDMI-A-2 stays dark"));
	fake_unplug(first);
	app_run(0);
	EXPECT(is_up_to_date(second));
}

MACHINE_TEST(a_tv_that_wakes_slowly_ends_at_its_own_mode)
{
	struct fake_connector *tv = add_monitor(fake_add_card(0, 1), 1920, 1080);

	app_start(usual);
	fake_unplug(tv);
	app_run(1000);
	fake_plug(tv, 1920, 1080);
	tv->monitor.mode_count = 0;
	app_run(1000);
	EXPECT(!scanout_display_output(app.display, 0));

	/* With no EDID, the kernel makes up some modes and prefers none. */
	fake_plug(tv, 1024, 768);
	tv->monitor.modes[0].type = 0;
	app_run(1000);
	EXPECT(shows_picture(tv, 0, 1024, 768));

	fake_plug(tv, 1920, 1080);
	tv->monitor.modes[tv->monitor.mode_count++] = fake_mode(1024, 768, 0);
	app_run(0);
	EXPECT(shows_picture(tv, 0, 1920, 1080));
}

MACHINE_TEST(a_bad_link_is_set_up_again)
{
	struct fake_card *card = fake_add_card(0, 1);
	struct fake_connector *monitor = add_monitor(card, 64, 48);

	app_start(usual);
	card->state.links[0].bad = true;
	fake_uevent();
	app_run(0);
	EXPECT(is_up_to_date(monitor));
}

const CU_TestInfo tests[] = {
	TEST(a_padded_pitch_keeps_lines_straight_and_is_left_alone),
	TEST(the_display_is_found_on_card2),
	TEST(one_fixed_mode_is_drawn_on_at_once_with_no_modeset),
	TEST(a_card_that_comes_late_or_is_replaced_gets_the_picture_at_once),
	TEST(a_writeback_connector_is_no_screen),
	TEST(a_headset_is_used_only_by_name),
	TEST(a_connector_that_cannot_tell_counts_only_alone),
	TEST(an_output_gives_up_the_only_crtc_that_another_can_use),
	TEST(an_output_with_no_crtc_is_named_and_gets_the_next_free_one),
	TEST(a_tv_that_wakes_slowly_ends_at_its_own_mode),
	TEST(a_bad_link_is_set_up_again),
	CU_TEST_INFO_NULL,
};
