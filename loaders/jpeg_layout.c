// SPDX-License-Identifier: MIT
/* Walks a JPEG file's segments, to locate its metadata and its end. */
#include "loaders/jpeg_layout.h"

#include <string.h>

/* Encoders write about ten scans. Each costs a pass over the whole picture, however short it is. */
#define MAX_SCANS 500

#define PROFILE_PREFIX "ICC_PROFILE"
#define XMP_PREFIX     "http://ns.adobe.com/xap/1.0/"

struct walk {
	FILE *file;
	uint8_t buffer[1 << 14];
	struct file_range held;
	off_t position;
};

/* Returns at least `count` bytes from the position on, or NULL at the end of the file. */
static const uint8_t *peek(struct walk *walk, int count)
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

/* Advances to the next marker's data. The code is 0 at the end of the file. */
static struct marker next_marker(struct walk *walk)
{
	struct marker marker = { 0 };

	while (!marker.code && (peek(walk, 4) || peek(walk, 2))) {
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
	const uint8_t *bytes = size >= prefix_size ? peek(walk, prefix_size) : NULL;

	return bytes && !memcmp(bytes, prefix, strlen(prefix) + 1);
}

/* After the prefix come the piece's number, from 1, and a count that is not always right. */
static void note_profile(struct walk *walk, off_t size, struct jpeg_layout *layout)
{
	const int head_size = sizeof(PROFILE_PREFIX) + 2;
	int number;

	if (!starts_with(walk, size, PROFILE_PREFIX, head_size))
		return;
	number = MAX(peek(walk, head_size)[sizeof(PROFILE_PREFIX)], 1);
	layout->profile[number - 1] =
		(struct file_range){ walk->position + head_size, size - head_size };
	layout->profile_pieces = MAX(layout->profile_pieces, number);
}

static void note_metadata(struct walk *walk, struct marker marker, struct jpeg_layout *layout)
{
	struct file_range data = { walk->position, (off_t)marker.size };

	if (marker.code == APP1 && !layout->exif.size &&
	    starts_with(walk, data.size, EXIF_PREFIX, EXIF_PREFIX_SIZE))
		layout->exif = data;
	if (marker.code == APP1 && !layout->xmp.size &&
	    starts_with(walk, data.size, XMP_PREFIX, sizeof(XMP_PREFIX)))
		layout->xmp = data;
	if (marker.code == APP2)
		note_profile(walk, data.size, layout);
}

bool jpeg_read_layout(struct load *load, struct jpeg_layout *layout)
{
	struct walk walk = { .file = load->file };
	struct scans *scans = &layout->scans;
	struct marker marker;

	*layout = (struct jpeg_layout){ .end = load->file_size };
	while ((marker = next_marker(&walk)).code && marker.code != EOI) {
		int noted = (int)MIN(marker.size, MARKER_NOTED);
		const uint8_t *data = peek(&walk, noted);

		/* A trailer may hold another picture, whose end is not this one's. */
		if ((marker.code == SOS && load->header_only) ||
		    (marker.code == SOI && scans->count))
			break;
		if (walk.position + (off_t)marker.size > load->file_size) {
			if (!scans->last)
				layout->end = walk.position - (off_t)marker.head;
			break;
		}
		marker_note(scans, marker.code, data, data ? (size_t)noted : 0);
		if (scans->count > MAX_SCANS)
			return fail(load->error, SCANOUT_ERROR_LIMIT,
				    "this JPEG is over the limit of %d scans; export it again",
				    MAX_SCANS);
		if (!scans->count)
			note_metadata(&walk, marker, layout);
		walk.position += (off_t)marker.size;
	}
	if (!marker.code && !scans->last)
		layout->end = MIN(layout->end, walk.position);
	layout->whole = marker.code == EOI;
	if (layout->exif.size)
		load_read_exif(load, load->file, layout->exif);
	exif_read_date(load->file, layout->exif, layout->xmp, load->date);
	return true;
}
