// SPDX-License-Identifier: MIT
/* Unpacks indexed and bit-field pixels, and pushes their rows. */
#include "loaders/packed.h"

#include "raster/pixel.h"

#define SCALE_BITS 48

void packing_set_mask(struct packing *packing, int channel, uint32_t mask)
{
	int shift = mask ? __builtin_ctz(mask) : 0;

	packing->fields[channel] =
		(struct field){ mask, shift,
				mask ? ((uint64_t)255 << SCALE_BITS) / (mask >> shift) : 0 };
}

void packing_set_usual_masks(struct packing *packing)
{
	int bits = packing->bits == 16 ? 5 : 8;

	for (int channel = RED; channel <= BLUE; channel++)
		packing_set_mask(packing, channel, ((1U << bits) - 1) << (BLUE - channel) * bits);
}

static uint32_t field_of(const struct field *field, uint32_t value)
{
	uint64_t scaled = ((value & field->mask) >> field->shift) * field->scale;

	return (uint32_t)((scaled + ((uint64_t)1 << (SCALE_BITS - 1))) >> SCALE_BITS);
}

static uint32_t value_at(const uint8_t *bytes, int bits, int x)
{
	switch (bits) {
	case 32:
		return le32(bytes + x * 4);
	case 24:
		return (uint32_t)le24(bytes + x * 3);
	case 16:
		return le16(bytes + x * 2);
	default:
		return (uint32_t)bytes[x * bits / 8] >> (8 - bits - x * bits % 8) &
		       ((1U << bits) - 1);
	}
}

void packing_unpack(const struct packing *packing, const uint8_t *bytes, uint32_t *row, int count)
{
	const struct field *fields = packing->fields;
	uint32_t opaque = fields[ALPHA].mask ? 0 : ALPHA_MASK;
	bool as_ours = fields[RED].mask == 0xff0000 && fields[GREEN].mask == 0xff00 &&
		       fields[BLUE].mask == 0xff && (opaque || fields[ALPHA].mask == ALPHA_MASK);

	for (int x = 0; x < count; x++) {
		uint32_t value = value_at(bytes, packing->bits, x);

		if (packing->indexed)
			row[x] = packing->palette[value] | opaque;
		else if (as_ours)
			row[x] = value | opaque;
		else
			row[x] = field_of(&fields[ALPHA], value) << 24 |
				 field_of(&fields[RED], value) << 16 |
				 field_of(&fields[GREEN], value) << 8 |
				 field_of(&fields[BLUE], value) | opaque;
	}
}

static size_t row_bytes(const struct load *load, const struct packed_rows *rows)
{
	return (size_t)(load->width * rows->packing.bits + 7) / 8;
}

static bool read_row(struct load *load, struct packed_rows *rows, int y)
{
	if (rows->expand ? !rows->expand(load, rows, y)
			 : !read_at(load->file, rows->start + y * rows->stride, load->scratch,
				    row_bytes(load, rows)))
		return fail_cut_off(load);
	packing_unpack(&rows->packing, load->scratch, load->row, load->width);
	return true;
}

/* Many programs leave the alpha at 0 throughout, and none of them means an invisible picture. */
static bool drop_unused_alpha(struct load *load, struct packed_rows *rows)
{
	for (int y = 0; y < load->height; y++) {
		if (!read_row(load, rows, y))
			return false;
		for (int x = 0; x < load->width; x++)
			if (load->row[x] & ALPHA_MASK)
				return true;
	}
	packing_set_mask(&rows->packing, ALPHA, 0);
	return true;
}

bool packed_load(struct load *load, struct packed_rows *rows)
{
	off_t end = rows->start + (load->height - 1) * rows->stride + (off_t)row_bytes(load, rows);

	if (!rows->expand && end > load->file_size)
		return fail_cut_off(load);
	load->has_alpha = rows->packing.fields[ALPHA].mask;
	if (!load_begin(load, 0) || !load_scratch(load, row_bytes(load, rows)) ||
	    (load->has_alpha && !drop_unused_alpha(load, rows)))
		return false;
	/* Only its last row shows that a compressed file is whole. */
	for (int y = 0; y < load->height; y++) {
		if (!rows->expand && y != load_wanted(load))
			continue;
		if (!read_row(load, rows, y))
			return false;
		load_push(load, y, load->row);
	}
	return true;
}
