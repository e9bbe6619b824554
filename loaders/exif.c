// SPDX-License-Identifier: MIT
/* Looks up the EXIF tags that scanout uses, and ranks the dates. */
#include "loaders/exif.h"

#include <string.h>

#include "loaders/ifd.h"

#define UNCALIBRATED 0xffff

enum tag {
	TAG_INTEROPERABILITY_INDEX = 1,
	TAG_STRIP_OFFSETS = 0x111,
	TAG_ORIENTATION = 0x112,
	TAG_DATE_CHANGED = 0x132,
	TAG_XMP = 0x2bc,
	TAG_EXIF_DIRECTORY = 0x8769,
	TAG_DATE_TAKEN = 0x9003,
	TAG_DATE_DIGITIZED = 0x9004,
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

struct orientation exif_orientation(uint32_t number)
{
	return orientations[number < ARRAY_SIZE(orientations) ? number : 0];
}

static struct ifd_block open_block(FILE *file, struct file_range range)
{
	char prefix[EXIF_PREFIX_SIZE];

	if (range.size && read_at(file, range.start, prefix, sizeof(prefix)) &&
	    !memcmp(prefix, "Exif", 4)) {
		range.start += EXIF_PREFIX_SIZE;
		range.size -= EXIF_PREFIX_SIZE;
	}
	return ifd_open(file, range);
}

static bool read_text(const struct ifd_block *block, off_t directory, enum tag tag, char *text,
		      int size)
{
	struct file_range value = ifd_values(block, ifd_find(block, directory, (int)tag), 1);

	return value.size >= size && ifd_bytes(block, value.start, text, size);
}

/* DCF cameras mark Adobe RGB with these two tags, and embed no profile. */
static bool is_adobe_rgb(const struct ifd_block *block)
{
	off_t camera = ifd_get(block, block->first, TAG_EXIF_DIRECTORY, 0);
	char index[3];

	return ifd_get(block, camera, TAG_COLOR_SPACE, 0) == UNCALIBRATED &&
	       read_text(block, ifd_get(block, camera, TAG_INTEROPERABILITY_DIRECTORY, 0),
			 TAG_INTEROPERABILITY_INDEX, index, sizeof(index)) &&
	       !memcmp(index, "R03", sizeof(index));
}

static bool read_date(const struct ifd_block *block, off_t directory, enum tag tag,
		      char date[DATE_SIZE])
{
	char text[DATE_SIZE] = "";

	return read_text(block, directory, tag, text, DATE_SIZE - 1) && date_parse(text, date);
}

/* A TIFF has its XMP in a tag. A converter sends it behind a block that has no pixels. */
static struct file_range find_xmp(const struct ifd_block *block)
{
	struct file_range xmp = ifd_values(block, ifd_find(block, block->first, TAG_XMP), 1);

	xmp.start += block->range.start;
	return xmp.size || ifd_find(block, block->first, TAG_STRIP_OFFSETS) ? xmp : block->range;
}

/* Editors put the day of the edit in TAG_DATE_CHANGED, so that comes last. */
static void find_date(const struct ifd_block *block, struct file_range xmp, char date[DATE_SIZE])
{
	off_t camera = ifd_get(block, block->first, TAG_EXIF_DIRECTORY, 0);

	if (!xmp.size)
		xmp = find_xmp(block);
	if (!read_date(block, camera, TAG_DATE_TAKEN, date) &&
	    !read_date(block, block->first, TAG_DATE_TAKEN, date) &&
	    !read_date(block, camera, TAG_DATE_DIGITIZED, date) &&
	    !date_read_xmp(block->file, xmp, date) &&
	    !read_date(block, block->first, TAG_DATE_CHANGED, date))
		*date = '\0';
}

void exif_read_date(FILE *file, struct file_range block, struct file_range xmp,
		    char date[DATE_SIZE])
{
	struct ifd_block opened = open_block(file, block);

	find_date(&opened, xmp, date);
}

struct exif exif_read(FILE *file, struct file_range block)
{
	struct ifd_block opened = open_block(file, block);
	/* Only the first directory describes the picture. The second is the thumbnail's. */
	struct exif exif = { exif_orientation(
				     (uint32_t)ifd_get(&opened, opened.first, TAG_ORIENTATION, 0)),
			     is_adobe_rgb(&opened), "" };

	find_date(&opened, (struct file_range){ 0 }, exif.date);
	return exif;
}
