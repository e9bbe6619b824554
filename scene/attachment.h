/* SPDX-License-Identifier: MIT */
/* Bytes in memory that a statement names as it would a file. */
#ifndef SCENE_ATTACHMENT_H
#define SCENE_ATTACHMENT_H

#include <stdatomic.h>

#include "base/stamp.h"

struct attachment {
	struct attachment *next;
	atomic_size_t users;
	struct stamp stamp;
	const void *data;
	size_t size;
	void *block; /* freed with it; NULL if the bytes are borrowed */
	char name[];
};

struct attachment *attachment_create(const char *name, const void *data, size_t size,
				     struct scanout_error *error);
/* Both accept NULL, and may be called on any thread. */
struct attachment *attachment_use(struct attachment *attachment);
void attachment_release(struct attachment *attachment);

#endif
