// SPDX-License-Identifier: MIT
#include <stdlib.h>
#include <string.h>

#include "drm/display.h"
#include "raster/error.h"

bool scan_first(struct scanout_display *display, struct scanout_error *error)
{
	if (!display->device_path || strcmp(display->device_path, "memory") != 0)
		return fail(error, SCANOUT_ERROR_NO_DISPLAY,
			    "only the memory display is supported");
	display->devices = memory_open(display, "memory", error);
	return display->devices && display->devices->ops->scan(display->devices, true, error);
}

void scan_again(struct scanout_display *display)
{
	display->scan_time = NEVER;
}

void scan_soon(struct scanout_display *display, bool probe)
{
	display->scan_time = 0;
	display->scan_probes |= probe;
}

void scan_retry(struct scanout_display *display, const struct scanout_error *trouble)
{
	events_report(display, trouble);
}

void scan_sweep(struct scanout_display *display)
{
	if (display->devices && display->devices->gone)
		display->devices->ops->destroy(display->devices);
}
