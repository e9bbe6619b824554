/* SPDX-License-Identifier: MIT */
/* Memory between two pages that may not be touched, so that a stray access ends the test. */
#ifndef TESTS_UNIT_SUPPORT_GUARD_H
#define TESTS_UNIT_SUPPORT_GUARD_H

#include <stddef.h>

struct guarded {
	void *bytes;
	size_t size;
	void *mapping;
	size_t mapped;
};

/* Random bytes, which lie against the first page or the last, at random. */
struct guarded guarded_create(size_t size);
void guarded_destroy(struct guarded *guarded);

#endif
