// SPDX-License-Identifier: MIT
/* Reference-counted attachments, each with a unique stamp. */
#include "scene/attachment.h"

#include "base/error.h"

struct attachment *attachment_create(const char *name, const void *data, size_t size,
				     struct scanout_error *error)
{
	static atomic_uint serial;
	struct attachment *attachment = allocate(sizeof(*attachment) + strlen(name) + 1, error);

	if (!attachment)
		return NULL;
	/* No file has a negative size, so this cannot be a file's stamp. */
	*attachment = (struct attachment){
		.users = 1, .stamp = { .inode = serial++, .size = -1 }, .data = data, .size = size
	};
	memcpy(attachment->name, name, strlen(name) + 1);
	return attachment;
}

struct attachment *attachment_use(struct attachment *attachment)
{
	if (attachment)
		attachment->users++;
	return attachment;
}

void attachment_release(struct attachment *attachment)
{
	if (!attachment || --attachment->users)
		return;
	free(attachment->block);
	free(attachment);
}
