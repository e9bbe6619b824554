// SPDX-License-Identifier: MIT
/* Detects the CPU's features, and chooses the table of kernels. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>

#include <scanout/base.h>

#include "raster/kernels/kernels.h"

static const struct kernels *_Atomic chosen;

static struct kernels tables[4];
static int table_count;

/*
 * Adds a table, filling its gaps from the previous one. Every member after the name is a function
 * pointer, so one loop copies them all.
 */
static void add_table(const struct kernels *written)
{
	struct kernels *table = &tables[table_count];
	void (*kernel)(void);

	*table = table_count ? table[-1] : *written;
	table->name = written->name;
	for (size_t at = offsetof(struct kernels, fill); at < sizeof(*table);
	     at += sizeof(kernel)) {
		memcpy(&kernel, (const char *)written + at, sizeof(kernel));
		if (kernel)
			memcpy((char *)table + at, &kernel, sizeof(kernel));
	}
	table_count++;
}

static void add_tables(void)
{
	add_table(&portable_kernels);
#if defined(__x86_64__)
	add_table(&sse2_kernels);
	__builtin_cpu_init();
	if (__builtin_cpu_supports("avx2"))
		add_table(&avx2_kernels);
	/* The first CPUs with AVX-512, which lack VBMI2, slow their whole clock down to run it. */
	if (__builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512vbmi2"))
		add_table(&avx512_kernels);
#elif HAVE_NEON && defined(__aarch64__)
	add_table(&neon_kernels);
#elif HAVE_NEON
	if (getauxval(AT_HWCAP) & HWCAP_ARM_NEON)
		add_table(&neon_kernels);
#endif
}

const struct kernels *kernels_available(int index)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, add_tables);
	return index >= 0 && index < table_count ? &tables[index] : NULL;
}

void kernels_use(const struct kernels *table)
{
	atomic_store_explicit(&chosen, table, memory_order_release);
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
	const struct kernels *table = atomic_load_explicit(&chosen, memory_order_acquire);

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
