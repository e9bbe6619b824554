/* SPDX-License-Identifier: MIT */
/* Every converter talks to the library through these. Any failure ends the program. */
#ifndef LOADERS_CONVERTERS_CONVERTER_H
#define LOADERS_CONVERTERS_CONVERTER_H

#include <stddef.h>

#include "loaders/converters/wire.h"

/* Each converter has this. It calls sandbox_enter() before it reads any of the file. */
void convert(void);

/*
 * The code says whose fault it is, and the library words the error around the cause:
 *
 *   CORRUPT      this TIFF is damaged (CAUSE); copy or export it again
 *                or, with an empty cause, this TIFF is cut off
 *   LIMIT        this TIFF is over the limit of CAUSE
 *   NOT_PICTURE  CAUSE
 *   UNSUPPORTED  cannot read this kind of TIFF (CAUSE); convert it to PNG or a plain JPEG
 *   SYSTEM       the TIFF converter CAUSE
 */
_Noreturn void give_up(enum scanout_error_code code, const char *cause);

/* A library has refused a file that may be sound. */
_Noreturn void give_up_on_library(const char *name, const char *version, const char *cause);

/* An allocation has failed. This finds out whether the limit or the machine refused it. */
_Noreturn void give_up_for_memory(void);

/*
 * Libraries report a failed allocation as any other failure, so after one this gives up for memory
 * unless there is room for so many bytes. give_up() itself does so for a small allocation.
 */
void check_memory(uint64_t bytes);

/* The user sees the first such line, after the file's name. It must come before the last row. */
void send_warning(const char *line);

/* The memory is zeroed. */
void *allocate(size_t count, size_t size);

/* The result is the whole file, with a NUL after it. */
void *read_file(size_t *size);

/* If the library wants only the facts, this does not return. */
struct wire_request send_facts(struct wire_facts facts, const void *exif, const void *profile);
void send_delay(int32_t milliseconds);
void send_row(const uint32_t *row, size_t width);

#endif
