/* SPDX-License-Identifier: MIT */
/* Rows of palette indices or of little-endian bit fields, as BMP and TGA have them. */
#ifndef LOADERS_PACKED_H
#define LOADERS_PACKED_H

#include "loaders/load.h"

enum {
	RED,
	GREEN,
	BLUE,
	ALPHA,
	CHANNELS
};

struct packing {
	int bits; /* a pixel: 1, 2, 4, 8, 16, 24 or 32 */
	bool indexed;
	uint32_t palette[256];
	struct field {
		uint32_t mask;
		int shift;
		uint64_t scale;
	} fields[CHANNELS];
};

void packing_set_mask(struct packing *packing, int channel, uint32_t mask);
/* The colour masks of a file that names none: five bits each out of 16, and otherwise eight. */
void packing_set_usual_masks(struct packing *packing);

void packing_unpack(const struct packing *packing, const uint8_t *bytes, uint32_t *row, int count);

struct packed_rows {
	struct packing packing;
	off_t start, stride;
	/* Puts row y's bytes in `load->scratch`, in order from 0. NULL if they are stored plain. */
	bool (*expand)(struct load *load, struct packed_rows *rows, int y);
};

/* Begins the load and pushes the rows. */
bool packed_load(struct load *load, struct packed_rows *rows);

#endif
