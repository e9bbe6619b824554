// SPDX-License-Identifier: MIT
/* Reads Windows and OS/2 bitmaps: palettes, bit fields, run lengths and colour spaces. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "loaders/formats.h"
#include "loaders/packed.h"
#include "raster/pixel.h"

#define FILE_HEADER 14

/* The second header has grown over the years, and its size tells which one it is. */
enum {
	CORE_HEADER = 12,
	INFO_HEADER = 40,
	ALPHA_HEADER = 56,
	OS2_HEADER = 64,
	V4_HEADER = 108,
	V5_HEADER = 124
};

enum {
	PLAIN,
	RLE8,
	RLE4,
	BIT_FIELDS,
	INNER_JPEG,
	INNER_PNG,
	ALPHA_BIT_FIELDS
};
enum {
	END_OF_LINE,
	END_OF_PICTURE,
	MOVE
};

struct bmp {
	uint8_t header[V5_HEADER]; /* Zero past `header_size`. */
	uint32_t header_size, compression;
	struct packed_rows rows;
};

bool bmp_matches(const uint8_t *head)
{
	return le32(head + FILE_HEADER) <= UINT8_MAX;
}

static bool read_header(struct load *load, struct bmp *bmp)
{
	uint8_t start[FILE_HEADER + 4];
	const uint8_t *header = bmp->header;
	int64_t height;

	if (!read_next(load->file, start, sizeof(start)))
		return fail_cut_off(load);
	bmp->rows.start = le32(start + 10);
	bmp->header_size = le32(start + FILE_HEADER);
	if (bmp->header_size < CORE_HEADER)
		return fail_damaged(load, "its header is too short");
	if (!read_at(load->file, FILE_HEADER, bmp->header, MIN(bmp->header_size, V5_HEADER)))
		return fail_cut_off(load);
	bmp->rows.packing.bits = le16(header + (bmp->header_size == CORE_HEADER ? 10 : 14));
	bmp->compression = le32(header + 16);
	height = bmp->header_size == CORE_HEADER ? le16(header + 6) : (int32_t)le32(header + 8);
	if (bmp->rows.start < FILE_HEADER + (off_t)bmp->header_size)
		return fail_damaged(load, "its pixels start inside its header");
	if (height > 0)
		load->orientation.flip = SCANOUT_FLIP_VERTICAL;
	return load_set_size(load,
			     bmp->header_size == CORE_HEADER ? le16(header + 4)
							     : (int32_t)le32(header + 4),
			     llabs(height));
}

/* OS/2 gave the number of INNER_JPEG to runs of 24-bit pixels. */
static bool has_runs(const struct bmp *bmp)
{
	int bits = bmp->rows.packing.bits;

	return (bmp->compression == RLE8 && bits == 8) || (bmp->compression == RLE4 && bits == 4) ||
	       (bmp->compression == INNER_JPEG && bits == 24);
}

static bool check_kind(struct load *load, const struct bmp *bmp)
{
	int bits = bmp->rows.packing.bits;
	bool has_masks = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
	char kind[64];

	if (has_runs(bmp) || ((bits == 16 || bits == 24 || bits == 32) && has_masks) ||
	    (bmp->compression == PLAIN && (bits == 24 || (bits && 32 % bits == 0))))
		return true;
	snprintf(kind, sizeof(kind), "%d bits a pixel, with compression %u", bits,
		 bmp->compression);
	return fail_variant(load, kind);
}

/* The count in the header is often wrong, so the palette is whatever comes before the pixels. */
static bool read_palette(struct load *load, struct bmp *bmp)
{
	struct packing *packing = &bmp->rows.packing;
	off_t at = FILE_HEADER + (off_t)bmp->header_size;
	int entry_size = bmp->header_size == CORE_HEADER ? 3 : 4;
	uint8_t entry[4];

	packing->indexed = true;
	for (int i = 0; i < 1 << packing->bits && at + entry_size <= bmp->rows.start; i++) {
		if (!read_at(load->file, at, entry, (size_t)entry_size))
			return fail_cut_off(load);
		packing->palette[i] = (uint32_t)le24(entry);
		at += entry_size;
	}
	return true;
}

/* The masks are in the same place whether the header holds them or they follow it. */
static bool read_masks(struct load *load, struct bmp *bmp)
{
	struct packing *packing = &bmp->rows.packing;
	bool named = bmp->compression == BIT_FIELDS || bmp->compression == ALPHA_BIT_FIELDS;
	bool has_alpha = bmp->compression == ALPHA_BIT_FIELDS ||
			 (bmp->header_size >= ALPHA_HEADER && bmp->header_size != OS2_HEADER);
	uint8_t masks[CHANNELS][4] = { 0 };

	if ((named || has_alpha) && !read_at(load->file, FILE_HEADER + INFO_HEADER, masks,
					     sizeof(masks[0]) * (has_alpha ? CHANNELS : ALPHA)))
		return fail_cut_off(load);
	packing_set_usual_masks(packing);
	for (int channel = RED; named && channel <= BLUE; channel++)
		packing_set_mask(packing, channel, le32(masks[channel]));
	if (named || (packing->bits == 32 && le32(masks[ALPHA]) == ALPHA_MASK))
		packing_set_mask(packing, ALPHA, le32(masks[ALPHA]));
	return true;
}

/* The position of the run-length decoder. Pixels that it skips stay clear. */
struct pen {
	struct load *load;
	const struct packing *packing;
	int x, y;
};

static void move_down(struct pen *pen, int rows)
{
	for (; rows && pen->y < pen->load->height; rows--) {
		load_push(pen->load, pen->y++, pen->load->row);
		memset(pen->load->row, 0, (size_t)pixel_bytes(pen->load->width, 1));
	}
}

/* Unpacks `stored` pixels, and repeats them to paint `count`. */
static bool paint(struct pen *pen, const uint8_t *bytes, int stored, int count)
{
	uint32_t pixels[UINT8_MAX];

	packing_unpack(pen->packing, bytes, pixels, stored);
	for (int i = 0; i < count && pen->x < pen->load->width; i++)
		pen->load->row[pen->x++] = pixels[i % stored];
	return true;
}

static bool decode_run(struct pen *pen)
{
	FILE *file = pen->load->file;
	int bits = pen->packing->bits;
	uint8_t code[4], bytes[UINT8_MAX * 3 + 1];

	if (!read_next(file, code, 2))
		return false;
	if (code[0])
		return (bits != 24 || read_next(file, code + 2, 2)) &&
		       paint(pen, code + 1, bits == 4 ? 2 : 1, code[0]);
	switch (code[1]) {
	case END_OF_LINE:
		pen->x = 0;
		move_down(pen, 1);
		return true;
	case END_OF_PICTURE:
		move_down(pen, pen->load->height);
		return true;
	case MOVE:
		if (!read_next(file, code, 2))
			return false;
		pen->x = MIN(pen->x + code[0], pen->load->width);
		move_down(pen, code[1]);
		return true;
	default:
		return read_next(file, bytes, (size_t)(code[1] * bits + 15) / 16 * 2) &&
		       paint(pen, bytes, code[1], code[1]);
	}
}

static bool load_runs(struct load *load, const struct bmp *bmp)
{
	struct pen pen = { load, &bmp->rows.packing, 0, 0 };

	load->has_alpha = true;
	if (!load_begin(load, 0))
		return false;
	if (!seek_to(load->file, bmp->rows.start))
		return fail_cut_off(load);
	while (pen.y < load->height)
		if (!decode_run(&pen))
			return fail_cut_off(load);
	return true;
}

/*
 * The primaries are meant to be X, Y and Z, which add up to white. Most writers put x, y and z
 * there, which leave white open. A header that nobody filled in is calibrated too, with zeroes.
 */
static struct calibration read_calibration(const uint8_t *header)
{
	struct calibration calibration = { .gamut = coding_gamut((struct color_coding){ 0 }) };
	struct chromaticity white = { 0 };
	double total = 0;
	bool has_white = false;

	for (int i = 0; i < 3; i++) {
		const uint8_t *xyz = header + 60 + 12 * i;
		double x = (int32_t)le32(xyz) / 0x1p30, y = (int32_t)le32(xyz + 4) / 0x1p30;
		double sum = x + y + (int32_t)le32(xyz + 8) / 0x1p30;

		if (sum <= 0 || !le32(header + 96 + 4 * i))
			return (struct calibration){ 0 };
		calibration.gamut.primaries[i] = (struct chromaticity){ x / sum, y / sum };
		calibration.gammas[i] = le32(header + 96 + 4 * i) / 0x1p16;
		white = (struct chromaticity){ white.x + x, white.y + y };
		total += sum;
		has_white |= fabs(sum - 1) > 0.01;
	}
	if (has_white)
		calibration.gamut.white = (struct chromaticity){ white.x / total, white.y / total };
	return calibration;
}

static bool read_colors(struct load *load, const struct bmp *bmp)
{
	struct file_range profile = { FILE_HEADER + (off_t)le32(bmp->header + 112),
				      le32(bmp->header + 116) };

	if (bmp->header_size >= V4_HEADER && !le32(bmp->header + 56))
		load->calibration = read_calibration(bmp->header);
	/* A linked profile is a file on the machine that wrote the picture. */
	if (!memcmp(bmp->header + 56, "KNIL", 4))
		return load_use_profile(load, NULL, 0, MODEL_RGB);
	if (memcmp(bmp->header + 56, "DEBM", 4) != 0)
		return true;
	return load_check_whole(load, profile.start + profile.size <= load->file_size) &&
	       load_read_profile(load, &profile, 1, MODEL_RGB);
}

bool bmp_load(struct load *load)
{
	struct bmp bmp = { 0 };

	if (!read_header(load, &bmp) || !check_kind(load, &bmp))
		return false;
	if (load->header_only)
		return true;
	if (!(bmp.rows.packing.bits <= 8 ? read_palette(load, &bmp) : read_masks(load, &bmp)))
		return false;
	bmp.rows.stride = (load->width * bmp.rows.packing.bits + 31) / 32 * 4;
	return read_colors(load, &bmp) &&
	       (has_runs(&bmp) ? load_runs(load, &bmp) : packed_load(load, &bmp.rows));
}
