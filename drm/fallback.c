// SPDX-License-Identifier: MIT
/*
 * The console's buffer, /dev/fb0, is what the kernel shows whenever no program is DRM master. With
 * the console unbound it can hold our picture. Showing the picture from there takes no master,
 * which matters because an application that starts while we borrow master fails.
 */
#include <fcntl.h>
#include <linux/fb.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "drm/output.h"

/* While another program has it open, each check compares one row in so many, in turns. */
#define SAMPLED_ROWS   8
#define CONSOLE_COLORS 16
#define BAND_ROWS      32
/* A kernel thread copies what is written to video memory, and no call waits for that. */
#define COPY_TIME (20 * MILLISECOND)
/* A picture that is left behind has to stay untouched this long. BusyBox kills after a second. */
#define QUIET_TIME     (100 * MILLISECOND)
#define MAX_LEAVE_TIME (500 * MILLISECOND)

void fallback_close(struct scanout_display *display)
{
	if (display->fallback.is_open)
		close(display->fallback.fd);
	display->fallback.is_open = false;
}

void fallback_open(struct scanout_display *display)
{
	struct fallback *fallback = &display->fallback;

	if (fallback->is_open &&
	    fb_screen_read(fallback->fd, FALLBACK_PATH, &fallback->screen, NULL))
		return;
	fallback_close(display);
	fallback->fd = open(FALLBACK_PATH, O_RDWR | O_CLOEXEC);
	fallback->is_open = fallback->fd >= 0;
	if (!fb_screen_read(fallback->fd, FALLBACK_PATH, &fallback->screen, NULL))
		fallback_close(display);
}

/* /dev/fb0 holds the first output's picture, unless it is itself that output. */
static bool serves(const struct scanout_output *output)
{
	const struct scanout_display *display = output->device->display;

	return display->fallback.is_open && output == display->outputs &&
	       output->device->ops->whose_frame;
}

bool fallback_fits(const struct scanout_output *output)
{
	const struct scanout_display *display = output->device->display;
	const struct fb_screen *screen = &display->fallback.screen;
	const struct output_shape *shape = &output->shape;

	/* The kernel chooses its own connectors and mode, and may make a half turn by itself. */
	return serves(output) && !output->next && !display->connector && !display->options.width &&
	       shape->orientation != SCANOUT_ROTATE_180 && screen->width == shape->width &&
	       screen->height == shape->height &&
	       screen->layout.bytes >= (uint32_t)format_bytes(shape->format);
}

/* Converts whole rows to the layout of /dev/fb0. What the picture does not reach is black. */
static void convert_rows(const struct fb_screen *screen, uint8_t *rows,
			 const struct scanout_canvas *picture, int top, int count)
{
	struct scanout_rect part = { 0, top, screen->width, count };
	struct scanout_canvas band;

	memset(rows, 0, screen->stride * (size_t)count);
	if (!picture || rect_is_empty(part = rect_intersect(part, picture->bounds)))
		return;
	part.y = 0;
	band = canvas_over(canvas_at(picture, 0, top), part, picture->stride, picture->format);
	layout_write(&screen->layout, rows, screen->stride, &band, part);
}

static off_t row_offset(const struct fb_screen *screen, int y)
{
	return (off_t)(screen->origin - screen->lead + (size_t)y * screen->stride);
}

/* Uses write(), which needs no mapping and tells the driver what has changed. */
static void write_rows(const struct fallback *fallback, const struct scanout_canvas *picture,
		       int top, int bottom)
{
	const struct fb_screen *screen = &fallback->screen;
	uint8_t *rows = malloc(screen->stride * BAND_ROWS);

	bottom = MIN(bottom, screen->height);
	for (int y = top; rows && y < bottom; y += BAND_ROWS) {
		int count = MIN(BAND_ROWS, bottom - y);

		convert_rows(screen, rows, picture, y, count);
		if (pwrite(fallback->fd, rows, screen->stride * (size_t)count,
			   row_offset(screen, y)) < 0)
			break;
	}
	free(rows);
}

void fallback_clear(struct scanout_display *display)
{
	if (display->outputs && serves(display->outputs) && !display->openers.of_fallback)
		write_rows(&display->fallback, NULL, 0, display->fallback.screen.height);
}

void fallback_write(struct scanout_output *output, const struct buffer *buffer,
		    const struct damage *damage)
{
	struct scanout_display *display = output->device->display;
	struct scanout_rect changed = { 0, 0, 1, damage ? 0 : display->fallback.screen.height };

	for (size_t i = 0; damage && i < damage->count; i++)
		changed = rect_union(changed, damage->rects[i]);
	if (serves(output) && !display->openers.of_fallback)
		write_rows(&display->fallback, &buffer->canvas, changed.y,
			   changed.y + changed.height);
}

bool fallback_show(struct scanout_output *output)
{
	const struct fallback *fallback = &output->device->display->fallback;
	struct fb_var_screeninfo mode;

	if (!serves(output) || ioctl(fallback->fd, FBIOGET_VSCREENINFO, &mode) < 0)
		return false;
	/* The kernel ignores this while any program is master. */
	mode.activate = FB_ACTIVATE_NOW | FB_ACTIVATE_FORCE;
	return ioctl(fallback->fd, FBIOPUT_VSCREENINFO, &mode) == 0 &&
	       output->device->ops->whose_frame(output) == FRAME_OF_CONSOLE;
}

bool fallback_light(struct scanout_output *output, const struct buffer *buffer)
{
	fallback_write(output, buffer, NULL);
	if (!fallback_fits(output))
		return false;
	if (output->device->ops->whose_frame(output) == FRAME_OF_OURS)
		clock_sleep_until(clock_now() + COPY_TIME);
	if (!fallback_show(output))
		return false;
	/* Lighting a dark screen wipes video memory on some cards. */
	if (!output->lit)
		fallback_write(output, buffer, NULL);
	return true;
}

/*
 * The kernel sets no colours while any program is master. A console that came while we were, and
 * is bound again under our successor, would write in black on black.
 */
static void set_console_colors(const struct fallback *fallback)
{
	uint16_t parts[3][CONSOLE_COLORS];
	struct fb_cmap map = {
		.len = CONSOLE_COLORS, .red = parts[2], .green = parts[1], .blue = parts[0]
	};

	for (int part = 0; part < 3; part++)
		for (int color = 0; color < CONSOLE_COLORS; color++)
			parts[part][color] =
				(uint16_t)((color >> part & 1) * 0xaaaa + (color >> 3) * 0x5555);
	ioctl(fallback->fd, FBIOPUTCMAP, &map);
}

static bool has_picture(const struct scanout_output *output)
{
	const struct scanout_display *display = output->device->display;

	return output->lit && !display->is_off && display->ownership != DISPLAY_REPLACED;
}

void fallback_take_picture(struct scanout_display *display)
{
	struct scanout_output *output = display->outputs;

	if (!output || !serves(output))
		return;
	set_console_colors(&display->fallback);
	if (has_picture(output))
		fallback_light(output, output->front);
}

static bool rows_differ(const struct scanout_output *output, int first, int step)
{
	const struct fallback *fallback = &output->device->display->fallback;
	const struct fb_screen *screen = &fallback->screen;
	uint8_t *ours = malloc(2 * screen->stride);
	bool differs = false;

	for (int y = first; ours && !differs && y < screen->height; y += step) {
		uint8_t *theirs = ours + screen->stride;

		convert_rows(screen, ours, &output->front->canvas, y, 1);
		differs = pread(fallback->fd, theirs, screen->stride, row_offset(screen, y)) ==
				  (ssize_t)screen->stride &&
			  memcmp(ours, theirs, screen->stride) != 0;
	}
	free(ours);
	return differs;
}

void fallback_leave_picture(struct scanout_display *display)
{
	struct scanout_output *output = display->outputs;
	const struct fallback *fallback = &display->fallback;
	int64_t deadline = clock_now() + MAX_LEAVE_TIME;

	if (!output || !serves(output))
		return;
	set_console_colors(fallback);
	if (!has_picture(output))
		return;
	do {
		write_rows(fallback, &output->front->canvas, 0, fallback->screen.height);
		clock_sleep_until(clock_now() + QUIET_TIME);
	} while (rows_differ(output, 0, 1) && clock_now() < deadline);
	if (fallback_fits(output))
		fallback_show(output);
}

bool fallback_is_overdrawn(const struct scanout_output *output)
{
	const struct scanout_display *display = output->device->display;
	const struct openers *openers = &display->openers;
	bool may_differ = (openers->of_fallback || openers->has_left_fallback) && !display->away;
	int step = openers->has_left_fallback ? 1 : SAMPLED_ROWS;

	return may_differ && serves(output) && output->lit &&
	       rows_differ(output, (int)(display->fallback.checks % (unsigned)step), step);
}
