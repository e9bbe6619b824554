/* SPDX-License-Identifier: MIT */
/* libpng knows no animation, so each frame of an APNG is handed to it as a PNG of its own. */
#ifndef LOADERS_APNG_H
#define LOADERS_APNG_H

#include "loaders/apng_index.h"

/* Replaces load_begin() when apng_plays() is true. */
bool apng_begin(struct load *load, const struct apng_index *index);

#endif
