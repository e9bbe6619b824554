// SPDX-License-Identifier: MIT
/* Reads Truevision TGA: mapped, true-colour and grey, plain or run-length coded. */
#include <string.h>

#include "loaders/formats.h"
#include "loaders/packed.h"
#include "raster/pixel.h"

/* Offsets in the header. */
enum {
	ID_SIZE,
	HAS_MAP,
	TYPE,
	MAP_FIRST,
	MAP_COUNT = 5,
	MAP_BITS = 7,
	WIDTH = 12,
	HEIGHT = 14,
	BITS = 16,
	DESCRIPTOR,
	HEADER_SIZE
};

enum {
	MAPPED = 1,
	TRUE_COLOR,
	GRAY,
	WITH_RUNS = 8
};
enum {
	RIGHT_TO_LEFT = 0x10,
	TOP_DOWN = 0x20,
	INTERLEAVED = 0xc0
};

#define PACKET_REPEATS 0x80

struct tga {
	struct packed_rows rows;
	/* The packet being read may go on into the next row. */
	int left;
	bool repeats;
	uint8_t pixel[4];
};

static bool is_color_depth(int bits)
{
	return bits == 15 || bits == 16 || bits == 24 || bits == 32;
}

/* There is no magic number, only a header that makes sense. */
bool tga_matches(const uint8_t *head)
{
	int type = head[TYPE] & ~WITH_RUNS;

	if (head[HAS_MAP] > 1 || (head[HAS_MAP] && !is_color_depth(head[MAP_BITS])) ||
	    !le16(head + WIDTH) || !le16(head + HEIGHT) || (head[DESCRIPTOR] & INTERLEAVED))
		return false;
	if (type == TRUE_COLOR)
		return is_color_depth(head[BITS]);
	if (type == GRAY)
		return head[BITS] == 1 || head[BITS] == 8 || head[BITS] == 16;
	return type == MAPPED && head[HAS_MAP] && (head[BITS] == 8 || head[BITS] == 16);
}

static int bytes_for(int bits)
{
	return (bits + 7) / 8;
}

/*
 * Programs disagree on what the spare bit of 16 means, and on whether to declare the alpha
 * of 32.
 */
static void set_color_packing(struct packing *packing, int bits)
{
	packing->bits = bytes_for(bits) * 8;
	packing_set_usual_masks(packing);
	packing_set_mask(packing, ALPHA, bits == 32 ? ALPHA_MASK : 0);
}

static void set_gray_packing(struct packing *packing, int bits)
{
	packing->bits = bits;
	for (int channel = RED; channel <= BLUE; channel++)
		packing_set_mask(packing, channel, bits == 1 ? 1 : 0xff);
	packing_set_mask(packing, ALPHA, bits == 16 ? 0xff00 : 0);
}

static bool read_map(struct load *load, const uint8_t *header, struct packing *packing)
{
	int first = le16(header + MAP_FIRST), size = bytes_for(header[MAP_BITS]);
	int count = MIN(le16(header + MAP_COUNT), (int)ARRAY_SIZE(packing->palette) - first);
	uint8_t entries[sizeof(packing->palette)];

	set_color_packing(packing, header[MAP_BITS]);
	if (count <= 0)
		return fail_damaged(load, "its palette is empty");
	if (!read_at(load->file, HEADER_SIZE + header[ID_SIZE], entries, (size_t)(count * size)))
		return fail_cut_off(load);
	packing_unpack(packing, entries, packing->palette + first, count);
	packing->indexed = true;
	packing->bits = 8;
	return true;
}

static bool start_packet(struct tga *tga, FILE *file, size_t pixel_size)
{
	uint8_t code;

	if (!read_next(file, &code, 1))
		return false;
	tga->left = code % PACKET_REPEATS + 1;
	tga->repeats = code & PACKET_REPEATS;
	return !tga->repeats || read_next(file, tga->pixel, pixel_size);
}

static bool expand_packets(struct load *load, struct packed_rows *rows, int y)
{
	struct tga *tga = (struct tga *)rows;
	size_t size = (size_t)rows->packing.bits / 8;
	uint8_t *out = load->scratch;

	if (y == 0) {
		tga->left = 0;
		if (!seek_to(load->file, rows->start))
			return false;
	}
	for (int x = 0, count; x < load->width; x += count, out += (size_t)count * size) {
		if (!tga->left && !start_packet(tga, load->file, size))
			return false;
		count = MIN(tga->left, load->width - x);
		tga->left -= count;
		if (!tga->repeats && !read_next(load->file, out, (size_t)count * size))
			return false;
		for (size_t i = 0; tga->repeats && i < (size_t)count; i++)
			memcpy(out + i * size, tga->pixel, size);
	}
	return true;
}

bool tga_load(struct load *load)
{
	struct tga tga = { 0 };
	uint8_t header[HEADER_SIZE];
	int type;

	if (!read_next(load->file, header, sizeof(header)) || !tga_matches(header))
		return fail_cut_off(load);
	type = header[TYPE] & ~WITH_RUNS;
	if (type == MAPPED && header[BITS] != 8)
		return fail_variant(load, "16-bit palette indices");
	if ((header[TYPE] & WITH_RUNS) && header[BITS] == 1)
		return fail_variant(load, "runs of single bits");
	load->orientation.flip =
		(header[DESCRIPTOR] & RIGHT_TO_LEFT ? SCANOUT_FLIP_HORIZONTAL : 0) |
		(header[DESCRIPTOR] & TOP_DOWN ? 0 : SCANOUT_FLIP_VERTICAL);
	if (!load_set_size(load, le16(header + WIDTH), le16(header + HEIGHT)))
		return false;
	if (load->header_only)
		return true;

	if (type == TRUE_COLOR)
		set_color_packing(&tga.rows.packing, header[BITS]);
	else if (type == GRAY)
		set_gray_packing(&tga.rows.packing, header[BITS]);
	else if (!read_map(load, header, &tga.rows.packing))
		return false;
	tga.rows.start = HEADER_SIZE + header[ID_SIZE] +
			 header[HAS_MAP] * le16(header + MAP_COUNT) * bytes_for(header[MAP_BITS]);
	tga.rows.stride = bytes_for(load->width * tga.rows.packing.bits);
	tga.rows.expand = header[TYPE] & WITH_RUNS ? expand_packets : NULL;
	return packed_load(load, &tga.rows);
}
