/* SPDX-License-Identifier: MIT */
/* A quick walk over a JPEG's markers tells of a bad file before any of it is decoded. */
#ifndef LOADERS_JPEG_SURVEY_H
#define LOADERS_JPEG_SURVEY_H

#include "loaders/load.h"

struct jpeg_survey {
	bool lossless;
	bool whole;
	int scans;
	off_t end; /* This is the file's end, less any table or scan header that is cut through. */
	struct file_range profile[UINT8_MAX];
	int profile_pieces;
};

/* This also sets the orientation. For the header alone, it stops at the first scan. */
bool jpeg_survey(struct load *load, struct jpeg_survey *survey);

#endif
