/* SPDX-License-Identifier: MIT */
/* The formats that can be read. */
#ifndef LOADERS_FORMATS_H
#define LOADERS_FORMATS_H

#include "loaders/load.h"

/* Tells the format from the content, and runs it or says why not. */
bool format_load(struct load *load);

bool jpeg_load(struct load *load);
bool png_load(struct load *load);

#endif
