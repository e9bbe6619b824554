/* SPDX-License-Identifier: MIT */
/* The one-shot render of `show`: the first picture of the playlist that loads. */
#ifndef CLI_SOURCES_FIRST_PICTURE_H
#define CLI_SOURCES_FIRST_PICTURE_H

#include "cli/common/options.h"

/* Reports its own failure. */
bool save_first_picture(const struct options *options);

#endif
