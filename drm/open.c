// SPDX-License-Identifier: MIT
/* Opening and closing a display. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "console/console.h"
#include "drm/output.h"

static bool check_options(const struct scanout_display_options *options,
			  struct scanout_error *error)
{
	int width = options->width, height = options->height;

	if ((width || height) && (width < 1 || height < 1))
		return fail(error, SCANOUT_ERROR_INVALID, "a display of %dx%d has no pixels", width,
			    height);
	if (width > SCANOUT_MAX_DISPLAY_SIDE || height > SCANOUT_MAX_DISPLAY_SIDE)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "a display of %dx%d is over the limit of %d pixels a side", width,
			    height, SCANOUT_MAX_DISPLAY_SIDE);
	if (options->refresh != 0 && !(width && options->refresh >= 1 && options->refresh <= 1000))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a refresh rate must be from 1 to 1000 Hz, and come with a size");
	if (options->format && options->format != SCANOUT_FORMAT_XRGB8888 &&
	    options->format != SCANOUT_FORMAT_RGB565)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a display's format must be XRGB8888 or RGB565");
	if (options->grays && (options->grays < 2 || options->grays > 256))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a display has from 2 to 256 grays, not %d", options->grays);
	if (llabs(options->margin) > SCANOUT_MAX_DISPLAY_SIDE ||
	    !(options->margin_share >= 0 && options->margin_share < 0.5))
		return fail(error, SCANOUT_ERROR_INVALID,
			    "a margin must be under half of the screen");
	if ((unsigned)options->rotation > SCANOUT_ROTATE_270)
		return fail(error, SCANOUT_ERROR_INVALID, "%d is not a SCANOUT_ROTATE value",
			    options->rotation);
	return true;
}

static bool copy_options(struct scanout_display *display,
			 const struct scanout_display_options *options, struct scanout_error *error)
{
	const char *device = device_name_or_default(options->device);

	display->kind = device_kind_named(device);
	if (device && !(display->device_path = strdup(device)))
		return fail_memory(error);
	if (options->connector && !(display->connector = strdup(options->connector)))
		return fail_memory(error);
	display->options = *options;
	display->options.device = display->device_path;
	display->options.connector = display->connector;
	return true;
}

struct scanout_display *scanout_display_open(const struct scanout_display_options *options,
					     struct scanout_error *error)
{
	static const struct scanout_display_options usual;
	struct scanout_display *display;

	if (!options)
		options = &usual;
	if (!check_options(options, error))
		return NULL;
	display = calloc(1, sizeof(*display));
	if (!display) {
		fail_memory(error);
		return NULL;
	}
	display->ownership = options->behind ? DISPLAY_RELEASED : DISPLAY_OWNED;
	if (!events_open(display, error) || !copy_options(display, options, error) ||
	    !scan_first(display, error)) {
		scanout_display_close(display);
		return NULL;
	}
	display->opened = true;
	if (options->behind && !scanout_display_reclaim(display, NULL))
		display_set_replaced(display);
	events_schedule(display);
	return display;
}

static void destroy_outputs(struct scanout_output **list)
{
	while (*list) {
		struct scanout_output *output = *list;

		*list = output->next;
		output_destroy(output);
	}
}

void scanout_display_close(struct scanout_display *display)
{
	if (!display)
		return;
	display_settle_ownership(display);
	/* Restore the console before the buffers go, so that the screen never switches off. */
	if (!console_has_vt(display->console) && !display->cover &&
	    display->ownership == DISPLAY_OWNED)
		for_each_output(output, display)
			if (output->lit && output->device->ops->restore)
				output->device->ops->restore(output);
	display_close_console(display);
	trigger_close(&display->openers.trigger);
	input_close(display);
	fallback_close(display);
	destroy_outputs(&display->outputs);
	destroy_outputs(&display->removed);
	destroy_outputs(&display->reported);
	for_each_device(device, display)
		device->gone = true;
	scan_sweep(display);
	trigger_close(&display->uevents);
	trigger_close(&display->resumes);
	trigger_close(&display->timer.trigger);
	if (display->epoll >= 0)
		close(display->epoll);
	free(display->device_path);
	free(display->connector);
	free(display);
}

struct scanout_output *scanout_display_output(const struct scanout_display *display, size_t index)
{
	struct scanout_output *output = display->outputs;

	while (output && index--)
		output = output->next;
	return output;
}
