/* SPDX-License-Identifier: MIT */
/* A quick walk over a JPEG's markers tells of a bad file before any of it is decoded. */
#ifndef LOADERS_JPEG_SURVEY_H
#define LOADERS_JPEG_SURVEY_H

#include "loaders/jpeg_markers.h"
#include "loaders/load.h"

struct jpeg_survey {
	bool whole; /* It has its end marker. */
	struct scans scans;
	struct file_range exif, xmp;
	off_t end; /* This is the file's end, less any table or scan header that is cut through. */
	struct file_range profile[UINT8_MAX];
	int profile_pieces;
};

/* This also sets the orientation and the date. For the header alone, it stops at a scan. */
bool jpeg_survey(struct load *load, struct jpeg_survey *survey);

#endif
