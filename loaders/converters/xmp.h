/* SPDX-License-Identifier: MIT */
/* A picture's XMP travels behind its EXIF block, where exif_read() looks for it. */
#ifndef LOADERS_CONVERTERS_XMP_H
#define LOADERS_CONVERTERS_XMP_H

#include <string.h>

#include "base/util.h"
#include "loaders/converters/converter.h"
#include "loaders/date.h"

/* Returns `exif` with `xmp` appended, and updates `facts->exif_size`. */
static inline const void *append_xmp(struct wire_facts *facts, const void *exif, const void *xmp,
				     size_t size)
{
	uint8_t *both;

	size = MIN(size, MAX_XMP_SIZE);
	if (!size)
		return exif;
	both = allocate(facts->exif_size + size, 1);
	if (facts->exif_size)
		memcpy(both, exif, facts->exif_size);
	memcpy(both + facts->exif_size, xmp, size);
	facts->exif_size += (uint32_t)size;
	return both;
}

#endif
