/* SPDX-License-Identifier: MIT */
/* Every converter talks to the library through these. Any failure ends the program. */
#ifndef LOADERS_CONVERTERS_CONVERTER_H
#define LOADERS_CONVERTERS_CONVERTER_H

#include <stddef.h>

#include "loaders/converters/wire.h"

/* Each converter has this. It calls sandbox_enter() before it reads any of the file. */
void convert(void);

_Noreturn void give_up(enum scanout_error_code code, const char *cause);

/* The memory is zeroed. */
void *allocate(size_t count, size_t size);

/* The result is the whole file, with a NUL after it. */
void *read_file(size_t *size);

/* If the library wants only the facts, this does not return. */
struct wire_request send_facts(struct wire_facts facts, const void *exif, const void *profile);
void send_row(const uint32_t *row, size_t width);

#endif
