/* SPDX-License-Identifier: MIT */
#ifndef TEXT_BUILT_IN_H
#define TEXT_BUILT_IN_H

#include <stdint.h>

/* The file that FONT= named to make. */
extern const uint8_t built_in_font[];
extern const uint32_t built_in_font_size;

#endif
