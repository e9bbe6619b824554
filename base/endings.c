// SPDX-License-Identifier: MIT
/* The file name extensions of pictures, documents and videos. */
#include "base/endings.h"

#include <fnmatch.h>

#include "base/util.h"

static const char *const pictures[] = { "*.jpg",     "*.jpeg",	    "*.png",  "*.gif", "*.webp",
					"*.bmp",     "*.p[bgpna]m", "*.tga",  "*.svg", "*.svgz",
					"*.hei[cf]", "*.hif",	    "*.avif", "*.tif", "*.tiff" };

/* None of these is read, and loaders/formats.c says how to convert each. */
static const char *const documents[] = { "*.pdf",    "*.ps",	     "*.eps",	   "*.ai",
					 "*.pp[st]", "*.pp[st][mx]", "*.doc",	   "*.docx",
					 "*.xls",    "*.xlsx",	     "*.od[gpst]", "*.rtf" };
static const char *const videos[] = { "*.mp4",	"*.m4v",  "*.mov", "*.3g[2p]", "*.mkv",
				      "*.webm", "*.avi",  "*.wmv", "*.flv",    "*.ogv",
				      "*.mpg",	"*.mpeg", "*.mts", "*.m2ts" };

static bool matches_any(const char *path, const char *const *patterns, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (!fnmatch(patterns[i], path, FNM_CASEFOLD))
			return true;
	return false;
}

bool is_named_as_picture(const char *path)
{
	return matches_any(path, pictures, ARRAY_SIZE(pictures));
}

bool is_named_as_media(const char *path)
{
	return matches_any(path, documents, ARRAY_SIZE(documents)) ||
	       matches_any(path, videos, ARRAY_SIZE(videos));
}
