/* SPDX-License-Identifier: MIT */
/* Text for a caller that watches the font's file itself, and must not block on a disk. */
#ifndef TEXT_STAMPED_H
#define TEXT_STAMPED_H

#include <scanout/text.h>

#include "base/stamp.h"

/* Like scanout_text_create(). Unless NULL, `stamp` replaces a stat() of `options->font`. */
#if WITH_TEXT
struct scanout_text *text_create_stamped(struct scanout_fonts *fonts, const char *string,
					 const struct scanout_text_options *options,
					 const struct stamp *stamp, struct scanout_error *error);
#else
#define text_create_stamped(fonts, string, options, stamp, error) \
	scanout_text_create(fonts, string, options, error)
#endif

#endif
