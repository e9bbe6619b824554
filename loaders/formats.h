/* SPDX-License-Identifier: MIT */
/* The formats that can be read. */
#ifndef LOADERS_FORMATS_H
#define LOADERS_FORMATS_H

#include "loaders/load.h"

/* Tells the format from the content, and runs it or says why not. */
bool format_load(struct load *load);

bool jpeg_load(struct load *load);
bool png_load(struct load *load);
bool gif_load(struct load *load);
bool webp_load(struct load *load);
bool bmp_load(struct load *load);
bool pnm_load(struct load *load);
bool tga_load(struct load *load);

/* For those whose magic number says too little. `head` is the file's start, padded with zeroes. */
bool bmp_matches(const uint8_t *head);
bool pnm_matches(const uint8_t *head);
bool tga_matches(const uint8_t *head);

#endif
