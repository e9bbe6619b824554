// SPDX-License-Identifier: MIT
/* Commits by the calls that every KMS driver has. The kernel sorts out the routing. */
#include "drm/kms/card.h"

static int legacy_light(struct head *head, const struct buffer *buffer)
{
	const struct properties *plane = &head->plane;
	int fd = head_fd(head), result;

	/* The console may have left the plane turned, and a desktop its pointer. */
	if (plane->id[PROPERTY_ROTATION])
		drmModeObjectSetProperty(fd, plane->object, DRM_MODE_OBJECT_PLANE,
					 plane->id[PROPERTY_ROTATION], DRM_MODE_ROTATE_0);
	result = drmModeSetCrtc(fd, head->crtc, buffer->framebuffer, 0, 0, &head->connector, 1,
				&head->mode);
	if (result)
		return result;
	drmModeSetCursor(fd, head->crtc, 0, 0, 0);
	return dumb_flush(card_of(head->output.device), buffer, NULL);
}

static int legacy_flip(struct head *head, const struct buffer *buffer, const struct damage *damage)
{
	(void)damage;
	return drmModePageFlip(head_fd(head), head->crtc, buffer->framebuffer,
			       DRM_MODE_PAGE_FLIP_EVENT, head->output.device);
}

const struct commit_ops legacy_commit_ops = { .light = legacy_light, .flip = legacy_flip };
