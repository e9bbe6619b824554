// SPDX-License-Identifier: MIT
/* A small client of the display API, and checks of what its screens show. */
#include "tests/unit/drm/app.h"

#include <drm_fourcc.h>
#include <string.h>

struct app app;

void app_test(void (*body)(void))
{
	for (int atomic = 0; atomic < 2; atomic++) {
		fake_boot(atomic);
		app = (struct app){ 0 };
		body();
		app_close();
		EXPECT(fake_halt() == 0);
	}
}

struct fake_connector *add_monitor(struct fake_card *card, int width, int height)
{
	struct fake_connector *connector = fake_add_connector(card, HDMI);

	fake_plug(connector, width, height);
	return connector;
}

bool app_open(struct scanout_display_options options)
{
	app.display = scanout_display_open(&options, &app.error);
	return app.display;
}

void app_close(void)
{
	scanout_display_close(app.display);
	app.display = NULL;
}

void app_start(struct scanout_display_options options)
{
	REQUIRE(app_open(options));
	app_run(0);
}

/* A picture is a ground with a line down its last column and one along its last row. */
static uint32_t color_at(int picture, bool on_line)
{
	static const uint32_t grounds[] = { 0xff0000, 0x00ff00, 0x0000ff, 0xffff00, 0x00ffff };

	return on_line ? 0xffffff : grounds[picture % (int)ARRAY_SIZE(grounds)];
}

void app_draw(struct scanout_output *output)
{
	struct scanout_canvas *canvas = scanout_output_begin(output, &app.error);
	int width = scanout_output_width(output), height = scanout_output_height(output);
	const struct fake_buffer *screen = app.watched ? fake_screen(app.watched) : NULL;

	if (!canvas) {
		app.failures++;
		return;
	}
	app.tears += app.frames && screen && screen->bytes == scanout_canvas_pixels(canvas);
	app.picture += app.animating;
	scanout_fill_rect(canvas, (struct scanout_rect){ 0, 0, width, height },
			  scanout_color_from_argb(0xff000000 | color_at(app.picture, true)));
	scanout_fill_rect(canvas, (struct scanout_rect){ 0, 0, width - 1, height - 1 },
			  scanout_color_from_argb(0xff000000 | color_at(app.picture, false)));
	app.failures += !scanout_output_present(output, NULL, 0, &app.error);
	app.frames++;
	if (app.animating)
		scanout_output_request_frame(output);
}

void app_run(int milliseconds)
{
	int64_t end = fake.now + milliseconds * MILLISECOND;
	struct scanout_event event;

	do {
		REQUIRE(scanout_display_next_event(app.display, milliseconds_until(end), &event,
						   NULL));
		app.removals += event.type == SCANOUT_EVENT_OUTPUT_REMOVED;
		app.replacements += event.type == SCANOUT_EVENT_REPLACED;
		if (event.type == SCANOUT_EVENT_FRAME)
			app_draw(event.output);
		if (event.type == SCANOUT_EVENT_TROUBLE) {
			app.trouble = *event.trouble;
			app.troubles++;
		}
	} while (event.type != SCANOUT_EVENT_NONE);
}

void app_change_picture(void)
{
	struct scanout_output *output;

	app.picture++;
	for (size_t i = 0; (output = scanout_display_output(app.display, i)); i++)
		scanout_output_request_frame(output);
}

static bool row_is_right(const struct fake_buffer *screen, uint32_t y, int picture)
{
	const uint8_t *row = screen->bytes + (size_t)y * screen->pitch;
	uint32_t bytes = screen->format == DRM_FORMAT_RGB565 ? 2 : 4;

	for (uint32_t x = 0; x < screen->width; x++) {
		uint32_t color =
			color_at(picture, x == screen->width - 1 || y == screen->height - 1);
		uint32_t pixel = 0;

		if (bytes == 2)
			color = (color >> 8 & 0xf800) | (color >> 5 & 0x7e0) | (color >> 3 & 0x1f);
		memcpy(&pixel, row + x * bytes, bytes);
		if ((pixel & 0xffffff) != color)
			return false;
	}
	for (uint32_t at = screen->width * bytes; at < screen->pitch; at++)
		if (row[at] != FAKE_PADDING)
			return false;
	return true;
}

bool shows_picture(const struct fake_connector *connector, int picture, int width, int height)
{
	const struct fake_buffer *screen = fake_screen(connector);
	bool right = screen && (int)screen->width == width && (int)screen->height == height;

	for (uint32_t y = 0; right && y < screen->height; y++)
		right = row_is_right(screen, y, picture);
	return right;
}

bool is_up_to_date(const struct fake_connector *connector)
{
	const drmModeModeInfo *mode = connector->monitor.modes;

	return shows_picture(connector, app.picture, mode->hdisplay, mode->vdisplay);
}
