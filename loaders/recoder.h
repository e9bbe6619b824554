/* SPDX-License-Identifier: MIT */
/* A recoder takes pixels of a coding or a calibration to light, and from there to sRGB. */
#ifndef LOADERS_RECODER_H
#define LOADERS_RECODER_H

#include <stdint.h>

#include "loaders/coding.h"

struct recoder;

/*
 * Fails only for want of memory. `*result` stays NULL for colours that make no sense, and is
 * otherwise the caller's to free(). `is_deep` says that the file has 16 bits a sample.
 */
bool recoder_create(struct color_coding coding, const struct calibration *calibration, bool is_deep,
		    struct recoder **result);

void recoder_convert(const struct recoder *recoder, uint32_t *row, int count);

/* Converts big-endian RGBA of 16 bits a sample to 0xAARRGGBB, in place. */
void recoder_convert_deep(const struct recoder *recoder, uint8_t *row, int count);

#endif
