// SPDX-License-Identifier: MIT
#include <fnmatch.h>

#include <scanout/image.h>

#include "base/util.h"

bool scanout_image_has_known_ending(const char *path)
{
	static const char *const patterns[] = { "*.jpg",  "*.jpeg", "*.png",	   "*.gif",
						"*.webp", "*.bmp",  "*.p[bgpna]m", "*.tga",
						"*.svg",  "*.svgz", "*.hei[cf]",   "*.hif",
						"*.avif", "*.tif",  "*.tiff" };

	for (size_t i = 0; i < ARRAY_SIZE(patterns); i++)
		if (!fnmatch(patterns[i], path, FNM_CASEFOLD))
			return true;
	return false;
}
