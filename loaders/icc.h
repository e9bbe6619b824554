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

/* This fails only for want of memory. `*result` stays NULL if the profile cannot be used. */
bool icc_create(const void *data, size_t size, enum color_model model, struct icc **result);

/* This accepts NULL. */
void icc_destroy(struct icc *icc);

void icc_convert(const struct icc *icc, uint32_t *row, int count);

/* The result is what the profile's cicp tag says, or sRGB if it has none. */
struct color_coding icc_coding(const uint8_t *data, size_t size);

#endif
