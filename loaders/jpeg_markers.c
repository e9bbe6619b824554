// SPDX-License-Identifier: MIT
/* Finds JPEG markers, and tracks which coefficients the scans have completed. */
#include "loaders/jpeg_markers.h"

#include <string.h>

#include "base/util.h"
#include "loaders/bytes.h"

struct marker marker_find(const uint8_t *bytes, size_t size, size_t at)
{
	for (; at + 2 <= size; at++) {
		const uint8_t *mark = memchr(bytes + at, FILL, size - at - 1);

		if (!mark)
			return (struct marker){ .at = size - 1 };
		at = (size_t)(mark - bytes);
		if (!mark[1] || mark[1] == FILL || (mark[1] >= RST0 && mark[1] < SOI))
			continue;
		if (mark[1] < SOF0 || mark[1] == SOI || mark[1] == EOI)
			return (struct marker){ mark[1], at, 2, 0 };
		if (at + 4 > size)
			break;
		return (struct marker){ mark[1], at, 4, (size_t)MAX(be16(mark + 2) - 2, 0) };
	}
	return (struct marker){ .at = at };
}

static void note_frame(struct scans *scans, int code, const uint8_t *data, size_t size)
{
	scans->progressive = (code & 3) == 2;
	scans->lossless = (code & 3) == 3;
	scans->arithmetic = code & 8;
	for (size_t i = 0; i < MARKER_PARTS && 6 + 3 * i < size; i++) {
		scans->ids[i] = data[6 + 3 * i];
		scans->missing[i] = UINT64_MAX;
	}
}

/* A progressive scan has a band of coefficients, down to some bit. Any other has them all. */
static uint64_t finished_by(const struct scans *scans, const uint8_t *band)
{
	if (!scans->progressive)
		return UINT64_MAX;
	if (band[0] > band[1] || band[1] > 63 || band[2] & 0xf)
		return 0;
	return UINT64_MAX << band[0] & UINT64_MAX >> (63 - band[1]);
}

static void note_scan(struct scans *scans, const uint8_t *data, size_t size)
{
	size_t parts = size ? data[0] : 0;
	uint64_t before = 0, after = 0;

	scans->count++;
	if (parts > MARKER_PARTS || size < 4 + 2 * parts)
		return;
	for (size_t i = 0; i < MARKER_PARTS; i++) {
		before |= scans->missing[i];
		for (size_t j = 0; j < parts; j++)
			if (data[1 + 2 * j] == scans->ids[i])
				scans->missing[i] &= ~finished_by(scans, data + 1 + 2 * parts);
		after |= scans->missing[i];
	}
	if (before && !after)
		scans->last = scans->count;
}

void marker_note(struct scans *scans, int code, const uint8_t *data, size_t size)
{
	if (code == SOS)
		note_scan(scans, data, size);
	else if (code >= SOF0 && code < RST0 && code != DHT && code != DAC && !scans->count)
		note_frame(scans, code, data, size);
}
