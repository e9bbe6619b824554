// SPDX-License-Identifier: MIT
/* The memory display: one output that no screen shows. */
#include <stdlib.h>

#include "base/error.h"
#include "drm/output.h"

static bool memory_scan(struct device *device, bool probe, struct scanout_error *error)
{
	const struct scanout_display_options *options = &device->display->options;
	struct output_shape shape = {
		.width = options->width ? options->width : 1920,
		.height = options->height ? options->height : 1080,
		.format = options->format ? options->format : SCANOUT_FORMAT_XRGB8888,
		.refresh = options->refresh,
	};
	struct scanout_output *output = device->display->outputs;

	(void)probe;
	if (!scan_admit(device->display, device->path, true))
		return true;
	if (!output)
		output = output_add(device, sizeof(*output), device->path, error);
	if (output)
		output_set_shape(output, shape);
	return output;
}

static void memory_destroy(struct device *device)
{
	free(device);
}

struct device *memory_open(struct scanout_display *display, const char *path,
			   struct scanout_error *error)
{
	static const struct device_ops ops = {
		.scan = memory_scan,
		.destroy = memory_destroy,
		.can_flip = true,
	};
	struct device *device = malloc(sizeof(*device));

	(void)path;
	if (device)
		*device = (struct device){ .ops = &ops, .display = display };
	else
		fail_memory(error);
	return device;
}
