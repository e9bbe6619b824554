// SPDX-License-Identifier: MIT
#include "loaders/exif.h"

#include <fnmatch.h>
#include <string.h>

#define TYPE_SHORT   3
#define ENTRY_SIZE   12
#define VALUE_OFFSET 8
#define UNCALIBRATED 0xffff

enum tag {
	TAG_INTEROPERABILITY_INDEX = 1,
	TAG_ORIENTATION = 0x112,
	TAG_EXIF_DIRECTORY = 0x8769,
	TAG_DATE_TAKEN = 0x9003,
	TAG_COLOR_SPACE = 0xa001,
	TAG_INTEROPERABILITY_DIRECTORY = 0xa005,
};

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

struct orientation exif_orientation(uint32_t number)
{
	return orientations[number < ARRAY_SIZE(orientations) ? number : 0];
}

static bool bytes_at(const struct tiff *tiff, off_t offset, void *bytes, size_t size)
{
	return offset + (off_t)size <= tiff->block.size &&
	       read_at(tiff->file, tiff->block.start + offset, bytes, size);
}

/* The result is a number of 2 or 4 bytes, or 0 if it lies outside the block. */
static uint32_t number_at(const struct tiff *tiff, off_t offset, size_t size)
{
	uint8_t bytes[4] = { 0 };

	if (!bytes_at(tiff, offset, bytes, size))
		return 0;
	if (!tiff->big_endian)
		return le32(bytes);
	return size == 2 ? be16(bytes) : be32(bytes);
}

/* An offset of 0 stands for no entry, and for no directory. */
static off_t find_entry(const struct tiff *tiff, off_t directory, enum tag tag)
{
	uint32_t count = directory ? number_at(tiff, directory, 2) : 0;

	for (off_t entry = directory + 2; count--; entry += ENTRY_SIZE)
		if (number_at(tiff, entry, 2) == tag)
			return entry;
	return 0;
}

/* A value of over 4 bytes is elsewhere, and the number is then its offset. */
static uint32_t find_number(const struct tiff *tiff, off_t directory, enum tag tag)
{
	off_t entry = find_entry(tiff, directory, tag);

	if (!entry)
		return 0;
	return number_at(tiff, entry + VALUE_OFFSET,
			 number_at(tiff, entry + 2, 2) == TYPE_SHORT ? 2 : 4);
}

/* This is how DCF has cameras mark it, and they embed no profile. */
static bool is_adobe_rgb(const struct tiff *tiff, off_t directory)
{
	off_t entry = find_entry(tiff, find_number(tiff, directory, TAG_INTEROPERABILITY_DIRECTORY),
				 TAG_INTEROPERABILITY_INDEX);
	char index[3];

	return entry && find_number(tiff, directory, TAG_COLOR_SPACE) == UNCALIBRATED &&
	       bytes_at(tiff, entry + VALUE_OFFSET, index, sizeof(index)) &&
	       !memcmp(index, "R03", sizeof(index));
}

/* A camera whose clock was never set writes zeroes or blanks. */
static void read_date(const struct tiff *tiff, off_t directory, char date[DATE_SIZE])
{
	if (bytes_at(tiff, find_number(tiff, directory, TAG_DATE_TAKEN), date, DATE_SIZE - 1) &&
	    !fnmatch("[12][0-9][0-9][0-9]?[01][0-9]?[0-3][0-9]", date, 0))
		date[4] = date[7] = '-';
	else
		*date = '\0';
}

struct exif exif_read(FILE *file, struct file_range block)
{
	struct tiff tiff = { file, block, false };
	struct exif exif = { 0 };
	char prefix[EXIF_PREFIX_SIZE];
	off_t first, camera;

	if (read_at(file, block.start, prefix, sizeof(prefix)) && !memcmp(prefix, "Exif", 4)) {
		tiff.block.start += EXIF_PREFIX_SIZE;
		tiff.block.size -= EXIF_PREFIX_SIZE;
	}
	tiff.big_endian = number_at(&tiff, 0, 2) == ('M' << 8 | 'M');
	if (number_at(&tiff, 2, 2) != 42)
		return exif;
	/* Only the first directory speaks of the picture. The second is the thumbnail's. */
	first = number_at(&tiff, 4, 4);
	exif.orientation = exif_orientation(find_number(&tiff, first, TAG_ORIENTATION));
	camera = find_number(&tiff, first, TAG_EXIF_DIRECTORY);
	exif.is_adobe_rgb = is_adobe_rgb(&tiff, camera);
	read_date(&tiff, camera, exif.date);
	return exif;
}
