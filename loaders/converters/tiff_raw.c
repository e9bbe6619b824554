// SPDX-License-Identifier: MIT
/* Looks for sensor data and makers' marks in a TIFF's directories. */
#include "loaders/converters/tiff_raw.h"

#include <string.h>

#include <tiff.h>

#include "loaders/ifd.h"

#define MAX_DIRECTORIES	       8
#define PHOTOMETRIC_LINEAR_RAW 34892
#define TAG_CFA_PATTERN	       33422
#define TAG_LEAF_DATA	       34310

static bool has_sensor_data(const struct ifd_block *block, off_t directory)
{
	off_t photometric = ifd_get(block, directory, TIFFTAG_PHOTOMETRIC, 0);

	return photometric == PHOTOMETRIC_CFA || photometric == PHOTOMETRIC_LINEAR_RAW ||
	       ifd_find(block, directory, TAG_CFA_PATTERN);
}

/* libtiff cannot be asked, since it refuses the first directory of many such files. */
bool is_camera_raw(FILE *file)
{
	struct ifd_block block = ifd_open(
		file, (struct file_range){ 0, fseeko(file, 0, SEEK_END) ? 0 : ftello(file) });
	off_t directory = block.first;
	char maker[4];

	/* Canon and Phase One put a mark after the header, where a TIFF may have any pixels. */
	if (ifd_find(&block, directory, TIFFTAG_MAKE) &&
	    (ifd_find(&block, directory, TAG_LEAF_DATA) ||
	     !ifd_find(&block, directory, TIFFTAG_IMAGEWIDTH) ||
	     (ifd_bytes(&block, 8, maker, 4) &&
	      ifd_get(&block, directory, TIFFTAG_STRIPOFFSETS, 0) != 8 &&
	      (!memcmp(maker, "CR\2", 4) || !memcmp(maker, "IIII", 4)))))
		return true;
	if (ifd_find(&block, directory, TIFFTAG_DNGVERSION))
		return true;
	for (int i = 0; directory && i < MAX_DIRECTORIES; i++) {
		if (has_sensor_data(&block, directory))
			return true;
		for (int j = 0; j < MAX_DIRECTORIES; j++)
			if (has_sensor_data(&block, ifd_get(&block, directory, TIFFTAG_SUBIFD, j)))
				return true;
		directory = ifd_next(&block, directory);
	}
	return false;
}
