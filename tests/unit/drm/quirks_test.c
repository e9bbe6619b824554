// SPDX-License-Identifier: MIT
/* Drivers that refuse, and what an earlier master leaves behind. */
#include <drm_fourcc.h>
#include <string.h>

#include "tests/unit/drm/app.h"

static const struct scanout_display_options usual, waiting = { .wait = true };

static struct fake_card *add_card(int crtcs, struct fake_driver driver)
{
	struct fake_card *card = fake_add_card(0, crtcs);

	card->driver = driver;
	return card;
}

static void add_mode(struct fake_connector *connector, int width, int height)
{
	connector->monitor.modes[connector->monitor.mode_count++] = fake_mode(width, height, 0);
}

/* The step is logged once, and a later scan neither undoes it nor blinks. */
static void expect_it_to_last(const struct fake_connector *monitor, const char *step)
{
	const struct fake_buffer *screen = fake_screen(monitor);
	int modesets = monitor->card->modesets;

	app_run(20000);
	fake_uevent();
	app_run(20000);
	EXPECT(app.troubles == 1 && strstr(app.trouble.message, step) && !app.failures);
	EXPECT(screen && fake_screen(monitor) == screen && monitor->card->modesets == modesets);
}

MACHINE_TEST(a_mode_that_one_crtc_refuses_goes_to_another)
{
	struct fake_connector *tv = add_monitor(add_card(2, fake_rockchip), 384, 216);

	add_mode(tv, 192, 108);
	app_start(usual);
	EXPECT(is_up_to_date(tv) && app.frames == 1);
	expect_it_to_last(tv, "384x216@60 in xrgb8888 on another CRTC");
}

MACHINE_TEST(with_that_crtc_taken_the_largest_mode_that_works_is_used)
{
	struct fake_card *card = add_card(2, fake_rockchip);
	struct fake_connector *tv = add_monitor(card, 384, 216), *panel = add_monitor(card, 64, 48);

	add_mode(tv, 128, 72);
	add_mode(tv, 192, 108);
	app_start(usual);
	app_run(100);
	EXPECT(shows_picture(tv, 0, 192, 108) && is_up_to_date(panel));
	expect_it_to_last(tv, "192x108");
}

MACHINE_TEST(too_little_memory_gets_rgb565_before_a_smaller_mode)
{
	struct fake_connector *panel = add_monitor(add_card(1, fake_sun4i), 100, 75);

	add_mode(panel, 64, 48);
	app_start(usual);
	EXPECT(is_up_to_date(panel) && fake_screen(panel)->format == DRM_FORMAT_RGB565);
	expect_it_to_last(panel, "100x75@60 in rgb565");
}

MACHINE_TEST(a_test_that_passes_in_vain_is_not_trusted_for_long)
{
	struct fake_connector *panel = add_monitor(add_card(1, fake_hibmc), 100, 75);

	app_start(waiting);
	app_run(1000);
	EXPECT(is_up_to_date(panel) && fake_screen(panel)->format == DRM_FORMAT_RGB565);
}

MACHINE_TEST(what_an_option_asks_for_is_kept_or_is_an_error)
{
	struct scanout_display_options full = { .format = SCANOUT_FORMAT_XRGB8888 };
	struct fake_connector *panel = add_monitor(add_card(1, fake_sun4i), 100, 75);

	add_mode(panel, 64, 48);
	app_start(full);
	EXPECT(shows_picture(panel, 0, 64, 48) &&
	       fake_screen(panel)->format == DRM_FORMAT_XRGB8888);
	app_close();
	full.width = 100;
	full.height = 75;
	app_start(full);
	EXPECT(app.failures && strstr(app.error.message, "cannot make a buffer of 100x75") &&
	       !fake_screen(panel));
	app_close();
	full.wait = true;
	app_start(full);
	EXPECT(is_up_to_date(panel));
}

MACHINE_TEST(an_output_that_nothing_lights_does_not_count)
{
	struct fake_card *card = add_card(1, fake_rockchip);
	struct fake_connector *tv = add_monitor(card, 384, 216);

	app_start(waiting);
	EXPECT(!scanout_display_output(app.display, 0));
	app_run(60000);
	fake.wakeups = 0;
	app_run(3600 * 1000);
	EXPECT(!scanout_display_output(app.display, 0) && app.troubles == 1 && fake.wakeups == 0);
	EXPECT(app.trouble.code == SCANOUT_ERROR_UNSUPPORTED);
	fake_plug(tv, 192, 108);
	app_run(0);
	EXPECT(is_up_to_date(tv));
}

MACHINE_TEST(a_cable_can_be_swapped_for_one_that_shares_its_encoder)
{
	struct fake_card *card = add_card(2, fake_i915);
	struct fake_connector *port = add_monitor(card, 64, 48),
			      *adapter = fake_add_connector(card, HDMI);

	port->shares_encoder = adapter->shares_encoder = true;
	app_start(usual);
	fake_unplug(port);
	app_run(1000);
	EXPECT(!card->state.pipes[0].active);
	app.troubles = 0;
	fake_plug(adapter, 96, 54);
	app_run(0);
	EXPECT(is_up_to_date(adapter) && !app.troubles);
}

static void change_format_there_and_back(struct fake_driver driver)
{
	struct scanout_display_options half = { .format = SCANOUT_FORMAT_RGB565 };
	struct fake_card *card = add_card(1, driver);
	struct fake_connector *panel = add_monitor(card, 64, 48);
	const struct fake_buffer *console = fake_show_foreign(panel, 0), *successor;

	app_start(usual);
	app_close();
	EXPECT(fake_screen(panel) == console && card->modesets == 0);
	app_start(half);
	EXPECT(is_up_to_date(panel));
	app_close();
	EXPECT(fake_screen(panel) == console);
	app_start(half);
	scanout_display_release(app.display);
	successor = fake_show_foreign(panel, 0);
	EXPECT(fake_screen(panel) == successor);
}

MACHINE_TEST(mxsfb_gets_a_modeset_for_each_change_of_format)
{
	change_format_there_and_back(fake_mxsfb);
}

MACHINE_TEST(lcdif_gets_a_modeset_for_each_change_of_format)
{
	change_format_there_and_back(fake_lcdif);
}

MACHINE_TEST(a_panel_that_prefers_16_bits_gets_them)
{
	struct fake_connector *panel = add_monitor(add_card(1, fake_mipi_dbi), 64, 48);

	app_start(usual);
	EXPECT(is_up_to_date(panel) && fake_screen(panel)->format == DRM_FORMAT_RGB565);
	app_close();
	app_start((struct scanout_display_options){ .format = SCANOUT_FORMAT_XRGB8888 });
	EXPECT(is_up_to_date(panel) && fake_screen(panel)->format == DRM_FORMAT_XRGB8888);
}

MACHINE_TEST(tints_and_a_hidden_pointer_are_cleared_with_no_modeset)
{
	struct fake_card *card = add_card(1, fake_virtio);
	struct fake_connector *monitor = add_monitor(card, 64, 48);

	fake_show_foreign(monitor, 0);
	memset(card->state.leftovers, true, sizeof(card->state.leftovers));
	card->has_cursor = true;
	app_start(usual);
	EXPECT(is_up_to_date(monitor) && card->modesets == 0);
	EXPECT(!card->has_cursor);
	EXPECT(!memchr(card->state.leftovers, true, sizeof(card->state.leftovers)));
}

MACHINE_TEST(a_gamma_table_that_is_no_property_is_made_straight)
{
	struct fake_card *card = add_card(1, fake_radeon);

	add_monitor(card, 64, 48);
	card->has_bent_gamma = true;
	app_start(usual);
	EXPECT(!card->has_bent_gamma);
}

MACHINE_TEST(the_kernels_rotate_is_followed)
{
	static const struct {
		const char *line;
		enum scanout_rotation rotation;
	} cases[] = {
		{ "quiet video=HDMI-A-1:64x48@60,rotate=90\n", SCANOUT_ROTATE_270 },
		{ "video=64x48,rotate=180 ro", SCANOUT_ROTATE_180 },
		{ "video=HDMI-A-1:rotate=270 video=64x48,rotate=180", SCANOUT_ROTATE_90 },
		{ "video=HDMI-A-11:64x48,rotate=90 fbcon=rotate:1", SCANOUT_ROTATE_0 },
		{ "video=HDMI-A-1:64x48,rotate=45", SCANOUT_ROTATE_0 },
	};

	add_monitor(fake_add_card(0, 1), 64, 48);
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		fake.command_line = cases[i].line;
		REQUIRE(app_open(usual));
		CHECK(scanout_output_rotation(scanout_display_output(app.display, 0)) ==
			      cases[i].rotation,
		      "%s", cases[i].line);
		app_close();
	}
}

MACHINE_TEST(a_tiled_monitor_shows_the_picture_once)
{
	struct fake_card *card = fake_add_card(0, 2);
	struct fake_connector *right = add_monitor(card, 128, 144),
			      *left = add_monitor(card, 128, 144);

	left->tile = "1:1:2:1:0:0:128:144";
	right->tile = "1:1:2:1:1:0:128:144";
	add_mode(left, 192, 108);
	fake_show_foreign(right, 0);
	fake_show_foreign(left, 1);
	app_start(usual);
	EXPECT(shows_picture(left, 0, 192, 108) && !fake_screen(right));
}

MACHINE_TEST(a_change_of_driver_is_silent_and_a_loss_is_not)
{
	struct fake_card *firmware = fake_add_card(0, 1);
	struct fake_connector *monitor;

	add_monitor(firmware, 64, 48);
	app_start(waiting);
	firmware->is_orphan = true;
	fake_uevent();
	app_run(100);
	fake_remove_card(firmware);
	app_run(500);
	monitor = fake_add_connector(fake_add_card(1, 1), HDMI);
	app_run(2000);
	fake_plug(monitor, 96, 54);
	app_run(60000);
	EXPECT(is_up_to_date(monitor) && app.troubles == 0);
	fake_remove_card(monitor->card);
	app_run(60000);
	EXPECT(app.troubles == 1 && strstr(app.trouble.message, "no graphics card"));
}

const CU_TestInfo tests[] = {
	TEST(a_mode_that_one_crtc_refuses_goes_to_another),
	TEST(with_that_crtc_taken_the_largest_mode_that_works_is_used),
	TEST(too_little_memory_gets_rgb565_before_a_smaller_mode),
	TEST(a_test_that_passes_in_vain_is_not_trusted_for_long),
	TEST(what_an_option_asks_for_is_kept_or_is_an_error),
	TEST(an_output_that_nothing_lights_does_not_count),
	TEST(a_cable_can_be_swapped_for_one_that_shares_its_encoder),
	TEST(mxsfb_gets_a_modeset_for_each_change_of_format),
	TEST(lcdif_gets_a_modeset_for_each_change_of_format),
	TEST(a_panel_that_prefers_16_bits_gets_them),
	TEST(tints_and_a_hidden_pointer_are_cleared_with_no_modeset),
	TEST(a_gamma_table_that_is_no_property_is_made_straight),
	TEST(the_kernels_rotate_is_followed),
	TEST(a_tiled_monitor_shows_the_picture_once),
	TEST(a_change_of_driver_is_silent_and_a_loss_is_not),
	CU_TEST_INFO_NULL,
};
