// SPDX-License-Identifier: MIT
/* Parses a GIF's screen descriptor, extensions and image descriptors. */
#include "loaders/gif_blocks.h"

#include <string.h>

#define HEADER_SIZE 13
#define HAS_PALETTE 0x80
#define INTERLACED  0x40

enum {
	LABEL_CONTROL = 0xf9,
	LABEL_APPLICATION = 0xff
};

/* Returns the sub-block's size: 0 for the terminator, or -1 at the end of the file. */
static int read_sub_block(FILE *file, uint8_t data[UINT8_MAX])
{
	int size = getc(file);

	return size != EOF && read_next(file, data, (size_t)size) ? size : -1;
}

static bool skip_palette(FILE *file, uint8_t flags)
{
	return !(flags & HAS_PALETTE) || !fseeko(file, 6 << (flags & 7), SEEK_CUR);
}

static void note_control(const uint8_t *data, struct gif_frame *frame)
{
	/* Some early encoders wrote 4 for 3. */
	static const enum disposal disposals[8] = {
		[2] = DISPOSE_CLEAR, [3] = DISPOSE_RESTORE, [4] = DISPOSE_RESTORE
	};

	frame->frame.disposal = disposals[data[0] >> 2 & 7];
	frame->frame.delay = le16(data + 1) * 10;
	frame->transparent = data[0] & 1 ? data[3] : GIF_OPAQUE;
}

static bool read_extension(FILE *file, struct gif_frame *frame)
{
	uint8_t data[UINT8_MAX];
	int label = getc(file), size = read_sub_block(file, data);
	bool loops = label == LABEL_APPLICATION && size == 11 &&
		     (!memcmp(data, "NETSCAPE2.0", 11) || !memcmp(data, "ANIMEXTS1.0", 11));

	if (label == LABEL_CONTROL && size >= 4)
		note_control(data, frame);
	while (size > 0) {
		size = read_sub_block(file, data);
		/* The loop count is of the repeats after the first play. */
		if (loops && size >= 3 && data[0] == 1)
			frame->plays = le16(data + 1) ? le16(data + 1) + 1 : 0;
	}
	return size == 0;
}

static bool skip_image(FILE *file, struct gif_frame *frame)
{
	uint8_t data[UINT8_MAX];
	int size;

	frame->descriptor = ftello(file);
	if (!read_next(file, data, 9))
		return false;
	frame->frame.area =
		(struct scanout_rect){ le16(data), le16(data + 2), le16(data + 4), le16(data + 6) };
	frame->interlaced = data[8] & INTERLACED;
	if (!skip_palette(file, data[8]))
		return false;
	frame->codes = ftello(file);
	frame->code_size = getc(file);
	while ((size = read_sub_block(file, data)) > 0)
		;
	return size == 0;
}

/* Stray bytes between blocks are common, and passed over. */
enum block gif_next_frame(FILE *file, struct gif_frame *frame)
{
	*frame = (struct gif_frame){ .transparent = GIF_OPAQUE, .plays = -1 };
	for (;;) {
		int block = getc(file);

		if (block == BLOCK_IMAGE)
			return skip_image(file, frame) ? BLOCK_IMAGE : BLOCK_BROKEN;
		if (block == BLOCK_TRAILER)
			return BLOCK_TRAILER;
		if (block == EOF || (block == BLOCK_EXTENSION && !read_extension(file, frame)))
			return BLOCK_BROKEN;
	}
}

bool gif_read_screen(FILE *file, int *width, int *height)
{
	uint8_t header[HEADER_SIZE];

	if (!read_next(file, header, sizeof(header)))
		return false;
	*width = le16(header + 6);
	*height = le16(header + 8);
	return skip_palette(file, header[10]);
}
