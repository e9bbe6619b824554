/* SPDX-License-Identifier: MIT */
#ifndef TEXT_FONT_NAME_H
#define TEXT_FONT_NAME_H

#include <string.h>

#include "base/spelling.h"

/* The spelling alone decides, so that a missing file is never taken for a family. */
static inline bool font_name_is_file(const char *name)
{
	const char *ending = strrchr(name, '.');

	return strchr(name, '/') ||
	       (ending && (word_equals(ending, ".ttf") || word_equals(ending, ".otf") ||
			   word_equals(ending, ".ttc") || word_equals(ending, ".otc")));
}

#endif
