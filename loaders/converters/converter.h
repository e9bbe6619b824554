/* SPDX-License-Identifier: MIT */
/* The runtime that all converters share. Any failure ends the program. */
#ifndef LOADERS_CONVERTERS_CONVERTER_H
#define LOADERS_CONVERTERS_CONVERTER_H

#include <stddef.h>

#include "loaders/converters/wire.h"

/* Defined by each converter. Must call sandbox_enter() before it reads any of the file. */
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

/* Reports that a library has refused a file that may be valid. */
_Noreturn void give_up_on_library(const char *name, const char *version, const char *cause);

/* Reports a failed allocation, blaming the memory limit or the machine, whichever refused it. */
_Noreturn void give_up_for_memory(void);

/*
 * Call after a library fails, since libraries do not single out failed allocations. Reports one if
 * errno is ENOMEM or `bytes` cannot be mapped. give_up() makes the same check for a small size.
 */
void check_memory(uint64_t bytes);

/* The user sees the first warning, after the file's name. Send it before the last row. */
void send_warning(const char *line);

/* Returns zeroed memory, never NULL. */
void *allocate(size_t count, size_t size);

/* Returns the whole file, with a NUL after it. */
void *read_file(size_t *size);

/* Sends the facts and returns the request. Exits if the library wants only the header. */
struct wire_request send_facts(struct wire_facts facts, const void *exif, const void *profile);
void send_delay(int32_t milliseconds);
void send_row(const uint32_t *row, size_t width);

#endif
