/* SPDX-License-Identifier: MIT */
/* Each format has a file of its own, and one entry in the table in formats.c. */
#ifndef LOADERS_FORMATS_H
#define LOADERS_FORMATS_H

#include "loaders/load.h"
#include "loaders/save.h"

/* Detects the format from the content and runs its loader, or fails with the reason. */
bool format_load(struct load *load);

typedef bool format_writer(struct save *save);

/* Returns NULL if no format has this type. */
format_writer *format_find_writer(enum scanout_image_type type);

format_writer jpeg_save, png_save, ppm_save;

bool jpeg_load(struct load *load);
bool png_load(struct load *load);
bool gif_load(struct load *load);
bool webp_load(struct load *load);
bool bmp_load(struct load *load);
bool pnm_load(struct load *load);
bool tga_load(struct load *load);
/* Runs the converter of that name. */
bool converted_load(struct load *load, const char *converter);

/*
 * Further checks for formats with a weak magic number, or none. `head` is the start of the file,
 * padded with zeroes.
 */
bool bmp_matches(const uint8_t *head);
bool pnm_matches(const uint8_t *head);
bool tga_matches(const uint8_t *head);

#endif
