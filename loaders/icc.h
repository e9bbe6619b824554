/* SPDX-License-Identifier: MIT */
/* lcms converts the colours of an ICC profile to sRGB. */
#ifndef LOADERS_ICC_H
#define LOADERS_ICC_H

#include <stddef.h>
#include <stdint.h>

#include "loaders/coding.h"

enum color_model {
	MODEL_RGB,
	MODEL_GRAY,
	MODEL_CMYK
};

struct icc;

/* Fails only for want of memory. `*result` stays NULL if the profile cannot be used. */
bool icc_create(const void *data, size_t size, enum color_model model, struct icc **result);

/* Accepts NULL. */
void icc_destroy(struct icc *icc);

void icc_convert(const struct icc *icc, uint32_t *row, int count);

/* Returns the coding in the profile's cicp tag, or sRGB if it has none. */
struct color_coding icc_coding(const uint8_t *data, size_t size);

#endif
