// SPDX-License-Identifier: MIT
/* Reads PBM, PGM and PPM, as text (P1 to P3) or bytes (P4 to P6), and PAM (P7). Writes P6. */
#include <string.h>

#include "loaders/formats.h"

#define SPACES	  " \t\n\v\f\r"
#define MAX_DEPTH 4

struct pnm {
	bool is_text, is_bitmap;
	int width, height, depth, maxval;
	uint8_t *levels; /* Maps a sample to a byte. */
	uint8_t *bytes;	 /* A row as stored, and then at one byte a sample. */
};

static bool is_space(int character)
{
	return character > 0 && strchr(SPACES, character);
}

static bool is_digit(int character)
{
	return character >= '0' && character <= '9';
}

bool pnm_matches(const uint8_t *head)
{
	return head[1] >= '1' && head[1] <= '7' && (is_space(head[2]) || head[2] == '#');
}

/* A comment reads as the line end that closes it. */
static int next_character(FILE *file)
{
	int character = getc_unlocked(file);

	if (character == '#')
		while (character != '\n' && character != '\r' && character != EOF)
			character = getc_unlocked(file);
	return character;
}

static int skip_spaces(FILE *file)
{
	int character;

	while (is_space(character = next_character(file)))
		;
	return character;
}

static bool fail_syntax(struct load *load, const char *cause)
{
	return feof(load->file) ? fail_cut_off(load) : fail_damaged(load, cause);
}

/* Also consumes one space after the number. A bitmap's digits need none, so are read singly. */
static bool read_number(struct load *load, bool one_digit, int *number)
{
	int character = skip_spaces(load->file);

	if (!is_digit(character))
		return fail_syntax(load, "a number is missing");
	*number = character - '0';
	while (!one_digit && is_digit(character = next_character(load->file)))
		*number = (int)MIN(*number * 10LL + character - '0', INT_MAX);
	return one_digit || is_space(character) || character == EOF ||
	       fail_damaged(load, "a number runs into other text");
}

static bool read_pam_header(struct load *load, struct pnm *pnm)
{
	const struct {
		const char *name;
		int *value;
	} fields[] = { { "WIDTH", &pnm->width },
		       { "HEIGHT", &pnm->height },
		       { "DEPTH", &pnm->depth },
		       { "MAXVAL", &pnm->maxval } };
	char name[16];

	while (ungetc(skip_spaces(load->file), load->file) != EOF &&
	       fscanf(load->file, "%15[A-Z]", name) == 1) {
		int *value = NULL, character = 0;

		for (size_t i = 0; i < ARRAY_SIZE(fields); i++)
			if (!strcmp(name, fields[i].name))
				value = fields[i].value;
		if (value && !read_number(load, false, value))
			return false;
		while (!value && character != '\n' && character != EOF)
			character = getc_unlocked(load->file);
		if (!strcmp(name, "ENDHDR"))
			return true;
	}
	return fail_syntax(load, "its header has no end");
}

static bool read_header(struct load *load, struct pnm *pnm)
{
	char magic[2];
	int kind;

	if (!read_next(load->file, magic, sizeof(magic)))
		return fail_cut_off(load);
	kind = magic[1] - '0';
	if (kind == 7)
		return read_pam_header(load, pnm);
	*pnm = (struct pnm){ kind <= 3, kind % 3 == 1, .depth = kind % 3 ? 1 : 3, .maxval = 1 };
	return read_number(load, false, &pnm->width) && read_number(load, false, &pnm->height) &&
	       (pnm->is_bitmap || read_number(load, false, &pnm->maxval));
}

static int stride_of(const struct pnm *pnm)
{
	if (pnm->is_bitmap)
		return (pnm->width + 7) / 8;
	return pnm->width * pnm->depth * (pnm->maxval > UINT8_MAX ? 2 : 1);
}

static bool read_text_row(struct load *load, const struct pnm *pnm)
{
	for (int i = 0, sample; i < pnm->width * pnm->depth; i++) {
		if (!read_number(load, pnm->is_bitmap, &sample))
			return false;
		pnm->bytes[i] = pnm->levels[MIN(sample, UINT16_MAX)];
	}
	return true;
}

static bool read_byte_row(struct load *load, const struct pnm *pnm, off_t offset)
{
	uint8_t *bytes = pnm->bytes;
	int count = pnm->width * pnm->depth;

	if (!read_at(load->file, offset, bytes, (size_t)stride_of(pnm)))
		return fail_cut_off(load);
	if (pnm->is_bitmap)
		for (int i = count - 1; i >= 0; i--)
			bytes[i] = pnm->levels[bytes[i / 8] >> (7 - i % 8) & 1];
	else if (pnm->maxval != UINT8_MAX)
		for (int i = 0; i < count; i++)
			bytes[i] = pnm->levels[pnm->maxval > UINT8_MAX ? be16(bytes + 2 * i)
								       : bytes[i]];
	return true;
}

static void make_pixels(struct load *load, const struct pnm *pnm)
{
	const uint8_t *samples = pnm->bytes;
	int step = pnm->depth >= 3, alpha = load->has_alpha ? pnm->depth - 1 : 0;

	for (int x = 0; x < pnm->width; x++, samples += pnm->depth)
		load->row[x] = (alpha ? samples[alpha] : 255U) << 24 | (uint32_t)samples[0] << 16 |
			       (uint32_t)samples[step] << 8 | samples[2 * step];
}

static bool prepare(struct load *load, struct pnm *pnm)
{
	size_t level_count = UINT16_MAX + 1;

	load->has_alpha = pnm->depth % 2 == 0;
	if (!load_begin(load, level_count) ||
	    !load_scratch(load, level_count + 2 * pixel_bytes(pnm->width, 1)))
		return false;
	pnm->levels = load->scratch;
	pnm->bytes = pnm->levels + level_count;
	memset(pnm->levels, 255, level_count);
	for (int i = 0; i <= pnm->maxval; i++)
		pnm->levels[pnm->is_bitmap ? !i : i] =
			(uint8_t)((i * 255 + pnm->maxval / 2) / pnm->maxval);
	return true;
}

bool pnm_load(struct load *load)
{
	struct pnm pnm = { 0 };
	off_t start;

	if (!read_header(load, &pnm) || !load_set_size(load, pnm.width, pnm.height))
		return false;
	if (pnm.maxval < 1 || pnm.maxval > UINT16_MAX)
		return fail_syntax(load, "its greatest value is not from 1 to 65535");
	if (pnm.depth < 1 || pnm.depth > MAX_DEPTH)
		return fail_variant(load, "neither grey nor RGB");
	if (load->header_only)
		return true;

	start = ftello(load->file);
	if (!pnm.is_text && start + (off_t)pnm.height * stride_of(&pnm) > load->file_size)
		return fail_cut_off(load);
	if (!prepare(load, &pnm))
		return false;
	/* Only its last row shows that a text file is whole. */
	for (int y = 0; y < pnm.height; y++) {
		if (!pnm.is_text && y != load_wanted(load))
			continue;
		if (pnm.is_text ? !read_text_row(load, &pnm)
				: !read_byte_row(load, &pnm, start + (off_t)y * stride_of(&pnm)))
			return false;
		make_pixels(load, &pnm);
		load_push(load, y, load->row);
	}
	return true;
}

bool ppm_save(struct save *save)
{
	fprintf(save->file, "P6\n%d %d\n255\n", save->width, save->height);
	for (int y = 0; y < save->height && !ferror(save->file); y++)
		fwrite(save_row(save, y, false), 3, (size_t)save->width, save->file);
	return true;
}
