// SPDX-License-Identifier: MIT
/* Failures on demand, and a heap that counts its blocks. */
#include "tests/unit/drm/fake_kernel.h"

WRAP(malloc);
WRAP(calloc);
WRAP(strdup);
WRAP(free);

bool fake_fails(const char *call, int cause)
{
	bool refused = fake.refusals > 0 && strstr(fake.refused, call);

	if (!fake.running || (++fake.calls != fake.failing_call && !refused))
		return false;
	fake.refusals -= refused;
	fake.failed = call;
	errno = cause;
	return true;
}

static void *counted(void *block)
{
	fake.allocations += block != NULL;
	return block;
}

void *fake_allocate(size_t size)
{
	void *block = real_calloc(1, size);

	REQUIRE(block);
	return counted(block);
}

void *fake_malloc(size_t size)
{
	return fake_fails("malloc", ENOMEM) ? NULL : counted(real_malloc(size));
}

void *fake_calloc(size_t count, size_t size)
{
	return fake_fails("calloc", ENOMEM) ? NULL : counted(real_calloc(count, size));
}

char *fake_strdup(const char *text)
{
	return fake_fails("strdup", ENOMEM) ? NULL : counted(real_strdup(text));
}

void fake_free(void *block)
{
	fake.allocations -= block != NULL;
	real_free(block);
}
