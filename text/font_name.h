/* SPDX-License-Identifier: MIT */
/* Distinguishes a font's file name from a family name. */
#ifndef TEXT_FONT_NAME_H
#define TEXT_FONT_NAME_H

#include <string.h>

#include "base/spelling.h"
#include "base/util.h"

/* The spelling alone decides, so that a missing file is never taken for a family. */
static inline bool font_name_is_file(const char *name)
{
	static const char *const endings[] = {
		".ttf", ".otf", ".ttc", ".otc", ".otb", ".bdf", ".pcf", ".pcf.gz",
	};

	for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
		for (size_t i = 0; i < ARRAY_SIZE(endings); i++)
			if (word_equals(dot, endings[i]))
				return true;
	return strchr(name, '/');
}

#endif
