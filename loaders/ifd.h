/* SPDX-License-Identifier: MIT */
/* Looks tags up in the directories of a TIFF or an EXIF block. The TIFF converter shares it. */
#ifndef LOADERS_IFD_H
#define LOADERS_IFD_H

#include "loaders/bytes.h"

#define IFD_TYPE_SHORT 3
#define IFD_TYPE_LONG8 16 /* The types from here on are BigTIFF's. */

/* Offsets count from the block's start. 0 means no entry or no directory. */
struct ifd_block {
	FILE *file;
	struct file_range range;
	bool big_endian;
	int word; /* An offset has 4 bytes, or 8 in a BigTIFF. */
	off_t first;
};

static inline bool ifd_bytes(const struct ifd_block *block, off_t offset, void *bytes, int size)
{
	return offset + size <= block->range.size &&
	       read_at(block->file, block->range.start + offset, bytes, (size_t)size);
}

/* Returns 0 for a number that lies outside the block, or is too large for any file. */
static inline off_t ifd_number(const struct ifd_block *block, off_t offset, int size)
{
	uint8_t bytes[8];
	uint64_t number = 0;

	if (!ifd_bytes(block, offset, bytes, size))
		return 0;
	for (int i = 0; i < size; i++)
		number = number << 8 | bytes[block->big_endian ? i : size - 1 - i];
	return number >> (sizeof(off_t) * 8 - 2) ? 0 : (off_t)number;
}

static inline struct ifd_block ifd_open(FILE *file, struct file_range range)
{
	struct ifd_block block = { file, range, false, 4, 0 };
	off_t version;

	block.big_endian = ifd_number(&block, 0, 2) == ('M' << 8 | 'M');
	version = ifd_number(&block, 2, 2);
	if (version == 43)
		block.word = 8;
	if (version == 42 || version == 43)
		block.first = ifd_number(&block, block.word, block.word);
	return block;
}

static inline off_t ifd_entry_count(const struct ifd_block *block, off_t directory)
{
	return directory ? ifd_number(block, directory, block->word == 8 ? 8 : 2) & UINT16_MAX : 0;
}

static inline off_t ifd_entry(const struct ifd_block *block, off_t directory, off_t index)
{
	return directory + (block->word == 8 ? 8 : 2) + index * (4 + 2 * block->word);
}

static inline off_t ifd_next(const struct ifd_block *block, off_t directory)
{
	return ifd_number(block, ifd_entry(block, directory, ifd_entry_count(block, directory)),
			  block->word);
}

static inline off_t ifd_find(const struct ifd_block *block, off_t directory, int tag)
{
	off_t count = ifd_entry_count(block, directory);

	for (off_t i = 0; i < count; i++)
		if (ifd_number(block, ifd_entry(block, directory, i), 2) == tag)
			return ifd_entry(block, directory, i);
	return 0;
}

/* Returns where the tag's values lie, if each has `unit` bytes. */
static inline struct file_range ifd_values(const struct ifd_block *block, off_t entry, int unit)
{
	off_t count = entry ? ifd_number(block, entry + 4, block->word) : 0;
	off_t start = entry + 4 + block->word;

	if (!count || count > block->range.size / unit)
		return (struct file_range){ 0 };
	if (count * unit > block->word)
		start = ifd_number(block, start, block->word);
	return (struct file_range){ start, count * unit };
}

/* Returns the tag's value number `index`, or 0 if there is none. */
static inline off_t ifd_get(const struct ifd_block *block, off_t directory, int tag, int index)
{
	off_t entry = ifd_find(block, directory, tag), type = ifd_number(block, entry + 2, 2);
	int unit = type == IFD_TYPE_SHORT ? 2 : type >= IFD_TYPE_LONG8 ? 8 : 4;
	struct file_range values = ifd_values(block, entry, unit);

	return index < values.size / unit
		       ? ifd_number(block, values.start + (off_t)index * unit, unit)
		       : 0;
}

#endif
