// SPDX-License-Identifier: MIT
#include "loaders/jpeg_survey.h"

#include <string.h>

/* Encoders write about ten. Each costs a pass over the whole picture, however short it is. */
#define MAX_SCANS 500

#define PROFILE_PREFIX "ICC_PROFILE"
#define XMP_PREFIX     "http://ns.adobe.com/xap/1.0/"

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

/* This moves on to the next marker's data. The code is 0 at the file's end. */
static struct marker next_marker(struct walk *walk)
{
	struct marker marker = { 0 };

	while (!marker.code && (look(walk, 4) || look(walk, 2))) {
		size_t from = (size_t)(walk->position - walk->held.start);

		marker = marker_find(walk->buffer, (size_t)walk->held.size, from);
		if (!marker.code && marker.at == from)
			break;
		walk->position = walk->held.start + (off_t)(marker.at + marker.head);
	}
	return marker;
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

static void note_metadata(struct walk *walk, struct marker marker, struct jpeg_survey *survey)
{
	struct file_range data = { walk->position, (off_t)marker.size };

	if (marker.code == APP1 && !survey->exif.size &&
	    starts_with(walk, data.size, EXIF_PREFIX, EXIF_PREFIX_SIZE))
		survey->exif = data;
	if (marker.code == APP1 && !survey->xmp.size &&
	    starts_with(walk, data.size, XMP_PREFIX, sizeof(XMP_PREFIX)))
		survey->xmp = data;
	if (marker.code == APP2)
		note_profile(walk, data.size, survey);
}

bool jpeg_survey(struct load *load, struct jpeg_survey *survey)
{
	struct walk walk = { .file = load->file };
	struct scans *scans = &survey->scans;
	struct marker marker;

	*survey = (struct jpeg_survey){ .end = load->file_size };
	while ((marker = next_marker(&walk)).code && marker.code != EOI) {
		int noted = (int)MIN(marker.size, MARKER_NOTED);
		const uint8_t *data = look(&walk, noted);

		/* A trailer may hold another picture, whose end is not this one's. */
		if ((marker.code == SOS && load->header_only) ||
		    (marker.code == SOI && scans->count))
			break;
		if (walk.position + (off_t)marker.size > load->file_size) {
			if (!scans->last)
				survey->end = walk.position - (off_t)marker.head;
			break;
		}
		marker_note(scans, marker.code, data, data ? (size_t)noted : 0);
		if (scans->count > MAX_SCANS)
			return fail(load->error, SCANOUT_ERROR_LIMIT,
				    "this JPEG is over the limit of %d scans; export it again",
				    MAX_SCANS);
		if (!scans->count)
			note_metadata(&walk, marker, survey);
		walk.position += (off_t)marker.size;
	}
	if (!marker.code && !scans->last)
		survey->end = MIN(survey->end, walk.position);
	survey->whole = marker.code == EOI;
	if (survey->exif.size)
		load_read_exif(load, load->file, survey->exif);
	exif_read_date(load->file, survey->exif, survey->xmp, load->date);
	return true;
}
