// SPDX-License-Identifier: MIT
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include <scanout/base.h>

#include "raster/kernels/kernels.h"

static const struct kernels *_Atomic chosen;

const struct kernels *kernels_available(int index)
{
	const struct kernels *tables[3] = { &portable_kernels };

#if defined(__x86_64__)
	__builtin_cpu_init();
	tables[1] = &sse2_kernels;
	tables[2] = __builtin_cpu_supports("avx2") ? &avx2_kernels : NULL;
#elif HAVE_NEON && defined(__aarch64__)
	tables[1] = &neon_kernels;
#elif HAVE_NEON
	tables[1] = getauxval(AT_HWCAP) & HWCAP_ARM_NEON ? &neon_kernels : NULL;
#endif
	return (size_t)index < ARRAY_SIZE(tables) ? tables[index] : NULL;
}

void kernels_use(const struct kernels *table)
{
	atomic_store_explicit(&chosen, table, memory_order_relaxed);
}

static const struct kernels *choose(void)
{
	const char *wanted = getenv("SCANOUT_CPU");
	const struct kernels *table = &portable_kernels;

	for (int i = 1; kernels_available(i) && !(wanted && !strcmp(wanted, table->name)); i++)
		table = kernels_available(i);
	return table;
}

/* Threads that race here all make the same choice. */
const struct kernels *kernels(void)
{
	const struct kernels *table = atomic_load_explicit(&chosen, memory_order_relaxed);

	if (!table) {
		table = choose();
		kernels_use(table);
	}
	return table;
}

const char *scanout_cpu_path(void)
{
	return kernels()->name;
}
