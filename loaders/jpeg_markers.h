/* SPDX-License-Identifier: MIT */
/* The walk over a JPEG's markers, for files and for streams. It decodes nothing. */
#ifndef LOADERS_JPEG_MARKERS_H
#define LOADERS_JPEG_MARKERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MARKER_PARTS 4
/* marker_note() looks at no more of a segment than this. */
#define MARKER_NOTED (6 + 3 * MARKER_PARTS)

enum {
	SOF0 = 0xc0, /* Any code below this is no marker that a JPEG has. */
	DHT = 0xc4,
	DAC = 0xcc,
	RST0 = 0xd0,
	SOI = 0xd8,
	EOI,
	SOS,
	DQT,
	DRI = 0xdd,
	APP0 = 0xe0,
	APP1,
	APP2,
	COM = 0xfe,
	FILL
};

struct marker {
	int code;    /* 0 if more bytes are needed, from `at` on. */
	size_t at;   /* Offset of the marker. */
	size_t head; /* Bytes in the marker and its length field, if any. */
	size_t size; /* Bytes of data, which may extend past those given. */
};

/* What the headers have said so far. Initially zero. */
struct scans {
	bool progressive, lossless, arithmetic;
	int count;
	int last; /* The scan, from 1, that completes the picture; 0 until one does. */
	uint8_t ids[MARKER_PARTS];
	uint64_t missing[MARKER_PARTS]; /* A bit for each coefficient that is not final. */
};

/* Finds the next marker from `at` on, passing over coded data, restarts and padding. */
struct marker marker_find(const uint8_t *bytes, size_t size, size_t at);

/* `data` is what follows the marker's length. */
void marker_note(struct scans *scans, int code, const uint8_t *data, size_t size);

#endif
