// SPDX-License-Identifier: MIT
/* What a build with WITH_WINDOW=0 has in the window's place. */
#include "base/error.h"
#include "drm/device.h"

struct device *window_open(struct scanout_display *display, const char *path,
			   struct scanout_error *error)
{
	(void)display;
	(void)path;
	error_set(error, SCANOUT_ERROR_UNSUPPORTED,
		  "this build has no window; rebuild with WITH_WINDOW=1");
	return NULL;
}
