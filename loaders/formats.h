/* SPDX-License-Identifier: MIT */
/* Each format has a file of its own, and one entry in the table in formats.c. */
#ifndef LOADERS_FORMATS_H
#define LOADERS_FORMATS_H

#include "loaders/load.h"
#include "loaders/save.h"

/* This tells the format from the content, and runs it or says why not. */
bool format_load(struct load *load);

typedef bool format_writer(struct save *save);

/* The result is NULL if no format has this type. */
format_writer *format_find_writer(enum scanout_image_type type);

format_writer jpeg_save, png_save, ppm_save;

bool jpeg_load(struct load *load);
bool png_load(struct load *load);
bool gif_load(struct load *load);
bool webp_load(struct load *load);
bool bmp_load(struct load *load);
bool pnm_load(struct load *load);
bool tga_load(struct load *load);
/* This runs the converter of that name. */
bool converted_load(struct load *load, const char *converter);

/*
 * These serve the formats whose magic number says too little. `head` is the file's start, padded
 * with zeroes.
 */
bool bmp_matches(const uint8_t *head);
bool pnm_matches(const uint8_t *head);
bool tga_matches(const uint8_t *head);

#endif
