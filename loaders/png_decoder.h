/* SPDX-License-Identifier: MIT */
/* libpng is set up alike for a still PNG and for each frame of an animated one. */
#ifndef LOADERS_PNG_DECODER_H
#define LOADERS_PNG_DECODER_H

#include "loaders/load.h"

#if WITH_PNG

#include <png.h>

typedef bool png_decoder_job(png_structp png, png_infop info, struct load *load, void *context);

/* Runs `job` with a new decoder. A libpng error jumps out of it, and becomes the load's. */
bool png_decoder_run(struct load *load, png_decoder_job *job, void *context);

bool png_decoder_ran_out(png_structp png);
void png_decoder_ignore_warning(png_structp png, png_const_charp text);

/* Asks for rows of 0xAARRGGBB. The load must have begun, so that it has its profile. */
void png_decoder_start_rows(png_structp png, png_infop info, const struct load *load);

#endif

#endif
