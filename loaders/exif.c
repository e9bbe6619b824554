// SPDX-License-Identifier: MIT
#include "loaders/exif.h"

#include <string.h>

#define TAG_ORIENTATION 0x112
#define TYPE_LONG	4
#define ENTRY_SIZE	12

static const struct orientation orientations[] = {
	[2] = { SCANOUT_FLIP_HORIZONTAL, SCANOUT_ROTATE_0 },
	[3] = { SCANOUT_FLIP_NONE, SCANOUT_ROTATE_180 },
	[4] = { SCANOUT_FLIP_VERTICAL, SCANOUT_ROTATE_0 },
	[5] = { SCANOUT_FLIP_VERTICAL, SCANOUT_ROTATE_90 },
	[6] = { SCANOUT_FLIP_NONE, SCANOUT_ROTATE_90 },
	[7] = { SCANOUT_FLIP_HORIZONTAL, SCANOUT_ROTATE_90 },
	[8] = { SCANOUT_FLIP_NONE, SCANOUT_ROTATE_270 },
};

struct tiff {
	FILE *file;
	struct file_range block;
	bool big_endian;
};

/* The result is a number of 2 or 4 bytes, or 0 if it lies outside the block. */
static uint32_t number_at(const struct tiff *tiff, off_t offset, int size)
{
	uint8_t bytes[4] = { 0 };

	if (offset + size > tiff->block.size ||
	    !read_at(tiff->file, tiff->block.start + offset, bytes, (size_t)size))
		return 0;
	if (!tiff->big_endian)
		return le32(bytes);
	return size == 2 ? be16(bytes) : be32(bytes);
}

/* Only the first directory speaks of the picture. The second is the thumbnail's. */
static uint32_t find_orientation(const struct tiff *tiff)
{
	off_t directory = number_at(tiff, 4, 4);
	uint32_t count = number_at(tiff, directory, 2);

	for (off_t entry = directory + 2; count--; entry += ENTRY_SIZE)
		if (number_at(tiff, entry, 2) == TAG_ORIENTATION)
			return number_at(tiff, entry + 8,
					 number_at(tiff, entry + 2, 2) == TYPE_LONG ? 4 : 2);
	return 0;
}

struct orientation exif_orientation(FILE *file, struct file_range block)
{
	struct tiff tiff = { file, block, false };
	char prefix[EXIF_PREFIX_SIZE];
	uint32_t value = 0;

	if (read_at(file, block.start, prefix, sizeof(prefix)) && !memcmp(prefix, "Exif", 4)) {
		tiff.block.start += EXIF_PREFIX_SIZE;
		tiff.block.size -= EXIF_PREFIX_SIZE;
	}
	tiff.big_endian = number_at(&tiff, 0, 2) == ('M' << 8 | 'M');
	if (number_at(&tiff, 2, 2) == 42)
		value = find_orientation(&tiff);
	return orientations[value < ARRAY_SIZE(orientations) ? value : 0];
}
