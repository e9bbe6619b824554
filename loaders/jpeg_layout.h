/* SPDX-License-Identifier: MIT */
/* Where a JPEG's parts lie, and whether it is whole, found before any of it is decoded. */
#ifndef LOADERS_JPEG_LAYOUT_H
#define LOADERS_JPEG_LAYOUT_H

#include "loaders/jpeg_markers.h"
#include "loaders/load.h"

struct jpeg_layout {
	bool whole; /* The end marker is present. */
	struct scans scans;
	struct file_range exif, xmp;
	off_t end; /* The end of the file, less any truncated table or scan header. */
	struct file_range profile[UINT8_MAX];
	int profile_pieces;
};

/* Also sets the load's orientation and date. A header-only load stops at the first scan. */
bool jpeg_read_layout(struct load *load, struct jpeg_layout *layout);

#endif
