/* SPDX-License-Identifier: MIT */
/* The built-in font. */
#ifndef TEXT_BUILT_IN_H
#define TEXT_BUILT_IN_H

#include <stdint.h>

/* The contents of the file that make's FONT= names. */
extern const uint8_t built_in_font[];
extern const uint32_t built_in_font_size;

#endif
