// SPDX-License-Identifier: MIT
/* Allocates buffers beside guard pages. */
#include "tests/unit/support/guard.h"

#include <sys/mman.h>
#include <unistd.h>

#include "tests/unit/support/test.h"

struct guarded guarded_create(size_t size)
{
	size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (size + page - 1) / page * page;
	uint8_t *mapping =
		mmap(NULL, usable + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	uint8_t *bytes;

	REQUIRE(mapping != MAP_FAILED);
	REQUIRE(!usable || !mprotect(mapping + page, usable, PROT_READ | PROT_WRITE));
	bytes = mapping + page + (random_int(0, 1) ? usable - size : 0);
	for (size_t i = 0; i < size; i++)
		bytes[i] = (uint8_t)random_bits();
	return (struct guarded){ bytes, size, mapping, usable + 2 * page };
}

void guarded_destroy(struct guarded *guarded)
{
	munmap(guarded->mapping, guarded->mapped);
}
