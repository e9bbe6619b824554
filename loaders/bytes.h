/* SPDX-License-Identifier: MIT */
/* Reads ranges of a file, and integers of either byte order. */
#ifndef LOADERS_BYTES_H
#define LOADERS_BYTES_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>

struct file_range {
	off_t start, size;
};

static inline bool read_next(FILE *file, void *bytes, size_t size)
{
	return fread(bytes, 1, size, file) == size;
}

static inline bool seek_to(FILE *file, off_t offset)
{
	return !fseeko(file, offset, SEEK_SET);
}

static inline bool read_at(FILE *file, off_t offset, void *bytes, size_t size)
{
	return seek_to(file, offset) && read_next(file, bytes, size);
}

static inline uint16_t le16(const uint8_t *bytes)
{
	return (uint16_t)(bytes[0] | bytes[1] << 8);
}

static inline int le24(const uint8_t *bytes)
{
	return le16(bytes) | bytes[2] << 16;
}

static inline uint32_t le32(const uint8_t *bytes)
{
	return le16(bytes) | (uint32_t)le16(bytes + 2) << 16;
}

static inline uint16_t be16(const uint8_t *bytes)
{
	return (uint16_t)(bytes[0] << 8 | bytes[1]);
}

static inline uint32_t be32(const uint8_t *bytes)
{
	return (uint32_t)be16(bytes) << 16 | be16(bytes + 2);
}

#endif
