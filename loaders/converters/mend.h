/* SPDX-License-Identifier: MIT */
/* Rewrites the boxes of an AVIF, in memory, where libavif would refuse or misread them. */
#ifndef LOADERS_CONVERTERS_MEND_H
#define LOADERS_CONVERTERS_MEND_H

#include "loaders/converters/boxes.h"

void mend_avif(struct span file);

/* In a grid whose tiles each have their own alpha, replaces each tile with its alpha. */
void mend_to_alpha_grid(struct span file);

#endif
