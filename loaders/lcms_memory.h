/* SPDX-License-Identifier: MIT */
/*
 * An allocator for lcms.
 *
 * lcms does not check all of its allocations, and reports the others as a broken profile. So one
 * that fails jumps out of lcms, and every block is on a list, from which it can still be freed.
 */
#ifndef LOADERS_LCMS_MEMORY_H
#define LOADERS_LCMS_MEMORY_H

#if WITH_LCMS

#include <setjmp.h>
#include <stdbool.h>
#include <stddef.h>

#include <lcms2.h>

struct lcms_block {
	_Alignas(max_align_t) struct lcms_block *previous;
	struct lcms_block *next;
	size_t size;
};

struct lcms_memory {
	cmsContext context; /* The default context would be shared by the whole process. */
	struct lcms_block blocks;
	jmp_buf escape;
	bool can_escape; /* The owner sets this while `escape` is valid. */
	bool ran_out;
};

/* The struct must be zeroed and must not move. It needs closing even if this fails. */
bool lcms_memory_open(struct lcms_memory *memory);
void lcms_memory_close(struct lcms_memory *memory);

#endif

/* ISO C wants a declaration in every file, also in a build without lcms. */
struct lcms_memory;

#endif
