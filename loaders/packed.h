/* SPDX-License-Identifier: MIT */
/* BMP and TGA both have rows of palette indices or of little-endian bit fields. */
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
	int bits; /* Per pixel: 1, 2, 4, 8, 16, 24 or 32. */
	bool indexed;
	uint32_t palette[256];
	struct field {
		uint32_t mask;
		int shift;
		uint64_t scale;
	} fields[CHANNELS];
};

void packing_set_mask(struct packing *packing, int channel, uint32_t mask);
/* A file that names no colour masks has five bits each out of 16, and otherwise eight. */
void packing_set_usual_masks(struct packing *packing);

void packing_unpack(const struct packing *packing, const uint8_t *bytes, uint32_t *row, int count);

struct packed_rows {
	struct packing packing;
	off_t start, stride;
	/* Decompresses row y into `load->scratch`, in order from 0. NULL for plain rows. */
	bool (*expand)(struct load *load, struct packed_rows *rows, int y);
};

/* Begins the load and pushes the rows. */
bool packed_load(struct load *load, struct packed_rows *rows);

#endif
