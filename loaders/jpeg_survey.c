// SPDX-License-Identifier: MIT
#include "loaders/jpeg_survey.h"

#include <string.h>

/* Encoders write about ten. Each costs a pass over the whole picture, however short it is. */
#define MAX_SCANS 500

#define PROFILE_PREFIX "ICC_PROFILE"

enum {
	SOF0 = 0xc0,
	SOF3 = 0xc3,
	RST0 = 0xd0,
	SOI = 0xd8,
	EOI,
	SOS,
	APP1 = 0xe1,
	APP2,
	FILL = 0xff
};

struct walk {
	FILE *file;
	uint8_t buffer[1 << 14];
	struct file_range held;
	off_t position;
};

/* This gives at least `count` bytes from the position on, or NULL at the file's end. */
static const uint8_t *look(struct walk *walk, int count)
{
	if (walk->position + count > walk->held.start + walk->held.size) {
		walk->held = (struct file_range){ walk->position, 0 };
		if (seek_to(walk->file, walk->position))
			walk->held.size =
				(off_t)fread(walk->buffer, 1, sizeof(walk->buffer), walk->file);
		if (walk->held.size < count)
			return NULL;
	}
	return walk->buffer + (walk->position - walk->held.start);
}

/*
 * This finds the next marker that is the end or has a length, passing over coded data and rubbish.
 */
static int next_marker(struct walk *walk)
{
	for (const uint8_t *from; (from = look(walk, 2));) {
		const uint8_t *last = walk->buffer + walk->held.size - 1;
		const uint8_t *at = memchr(from, FILL, (size_t)(last - from));

		walk->position += (at ? at + 1 : last) - from;
		if (at && at[1] >= SOF0 && at[1] != FILL && (at[1] < RST0 || at[1] > SOI)) {
			walk->position++;
			return at[1];
		}
	}
	return EOF;
}

static bool starts_with(struct walk *walk, off_t size, const char *prefix, int prefix_size)
{
	const uint8_t *bytes = size >= prefix_size ? look(walk, prefix_size) : NULL;

	return bytes && !memcmp(bytes, prefix, strlen(prefix) + 1);
}

/* After the prefix come the piece's number, from 1, and a count that is not always right. */
static void note_profile(struct walk *walk, off_t size, struct jpeg_survey *survey)
{
	const int head_size = sizeof(PROFILE_PREFIX) + 2;
	int number;

	if (!starts_with(walk, size, PROFILE_PREFIX, head_size))
		return;
	number = MAX(look(walk, head_size)[sizeof(PROFILE_PREFIX)], 1);
	survey->profile[number - 1] =
		(struct file_range){ walk->position + head_size, size - head_size };
	survey->profile_pieces = MAX(survey->profile_pieces, number);
}

bool jpeg_survey(struct load *load, struct jpeg_survey *survey)
{
	struct walk walk = { .file = load->file };
	bool has_exif = false;
	int marker;

	*survey = (struct jpeg_survey){ .end = load->file_size };
	while ((marker = next_marker(&walk)) != EOF && marker != EOI) {
		const uint8_t *length = look(&walk, 2);
		off_t size = length ? MAX(be16(length) - 2, 0) : 0;

		if (walk.position + 2 + size > load->file_size)
			survey->end = walk.position - 2;
		walk.position += 2;
		if (marker == SOS && load->header_only)
			break;
		if (marker == SOS && ++survey->scans > MAX_SCANS)
			return fail(load->error, SCANOUT_ERROR_LIMIT,
				    "this JPEG is over the limit of %d scans; export it again",
				    MAX_SCANS);
		survey->lossless |= marker == SOF3;
		if (marker == APP1 && !survey->scans && !has_exif &&
		    starts_with(&walk, size, EXIF_PREFIX, EXIF_PREFIX_SIZE)) {
			load_read_exif(load, load->file,
				       (struct file_range){ walk.position, size });
			has_exif = true;
		}
		if (marker == APP2 && !survey->scans)
			note_profile(&walk, size, survey);
		walk.position += size;
	}
	survey->whole = marker == EOI;
	return true;
}
