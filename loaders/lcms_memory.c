// SPDX-License-Identifier: MIT
/* An lcms memory plug-in that tracks every block, and jumps out when one cannot be had. */
#include "loaders/lcms_memory.h"

#if WITH_LCMS

#include <stdlib.h>
#include <string.h>

#include <lcms2_plugin.h>

#include "base/util.h"

/* lcms's own allocator stops here too, because only a broken profile asks for more. */
#define MAX_BLOCK_SIZE (512U << 20)

static void *allocate(cmsContext context, cmsUInt32Number size)
{
	/* NULL for the block that holds the context itself. */
	struct lcms_memory *memory = cmsGetContextUserData(context);
	struct lcms_block *block;

	if (size > MAX_BLOCK_SIZE)
		return NULL;
	block = malloc(sizeof(*block) + size);
	if (!block && memory) {
		memory->ran_out = true;
		if (memory->can_escape) {
			memory->can_escape = false;
			longjmp(memory->escape, 1);
		}
	}
	if (!block)
		return NULL;
	*block = memory ? (struct lcms_block){ &memory->blocks, memory->blocks.next, size }
			: (struct lcms_block){ block, block, size };
	block->previous->next = block->next->previous = block;
	return block + 1;
}

static void release(cmsContext context, void *bytes)
{
	struct lcms_block *block = bytes;

	(void)context;
	if (!block)
		return;
	block--;
	block->previous->next = block->next;
	block->next->previous = block->previous;
	free(block);
}

static void *resize(cmsContext context, void *bytes, cmsUInt32Number size)
{
	void *resized = allocate(context, size);

	if (resized && bytes) {
		memcpy(resized, bytes, MIN(size, ((struct lcms_block *)bytes - 1)->size));
		release(context, bytes);
	}
	return resized;
}

bool lcms_memory_open(struct lcms_memory *memory)
{
	cmsPluginMemHandler plugin = {
		.base = { cmsPluginMagicNumber, 2060, cmsPluginMemHandlerSig, NULL },
		.MallocPtr = allocate,
		.FreePtr = release,
		.ReallocPtr = resize,
	};

	memory->blocks.previous = memory->blocks.next = &memory->blocks;
	memory->context = cmsCreateContext(&plugin, memory);
	return memory->context && !memory->ran_out;
}

void lcms_memory_close(struct lcms_memory *memory)
{
	if (memory->context)
		cmsDeleteContext(memory->context);
	for (struct lcms_block *block = memory->blocks.next, *next; block != &memory->blocks;
	     block = next) {
		next = block->next;
		free(block);
	}
}

#endif
