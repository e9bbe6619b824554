// SPDX-License-Identifier: MIT
/* Commits by the calls that every KMS driver has. The kernel sorts out the routing. */
#include "drm/kms/card.h"

/* A failure here costs at most a tint, so it is no reason to stay dark. */
static void reset(int fd, uint32_t id, uint32_t type)
{
	struct properties object;

	if (!id || !query_properties(fd, id, type, &object))
		return;
	for (const struct leftover *each = leftovers; each < leftovers + LEFTOVER_COUNT; each++)
		if (object.id[each->property] && object.value[each->property] != each->usual)
			drmModeObjectSetProperty(fd, id, type, object.id[each->property],
						 each->usual);
}

static void clear_overlays(const struct head *head)
{
	int fd = head_fd(head);
	drmModePlaneRes *all = drmModeGetPlaneResources(fd);

	for (uint32_t i = 0; all && i < all->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(fd, all->planes[i]);

		if (plane && plane->crtc_id == head->crtc && plane->plane_id != head->plane.object)
			drmModeSetPlane(fd, plane->plane_id, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(all);
}

static int legacy_light(struct head *head, const struct buffer *buffer)
{
	int fd = head_fd(head), result;

	reset(fd, head->connector, DRM_MODE_OBJECT_CONNECTOR);
	reset(fd, head->crtc, DRM_MODE_OBJECT_CRTC);
	reset(fd, head->plane.object, DRM_MODE_OBJECT_PLANE);
	result = drmModeSetCrtc(fd, head->crtc, buffer->framebuffer, 0, 0, &head->connector, 1,
				&head->mode);
	if (result)
		return result;
	clear_overlays(head);
	return dumb_flush(card_of(head->output.device), buffer, NULL);
}

static int legacy_flip(struct head *head, const struct buffer *buffer, const struct damage *damage)
{
	(void)damage;
	return drmModePageFlip(head_fd(head), head->crtc, buffer->framebuffer,
			       DRM_MODE_PAGE_FLIP_EVENT, head->output.device);
}

const struct commit_ops legacy_commit_ops = { .light = legacy_light, .flip = legacy_flip };
