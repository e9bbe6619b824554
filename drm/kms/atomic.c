// SPDX-License-Identifier: MIT
/* Modesets, test commits and page flips through the atomic API. */
#include <errno.h>

#include "drm/kms/card.h"

/* A request remembers its first failure, so that only the commit needs checking. */
struct atomic_request {
	int fd;
	drmModeAtomicReq *changes;
	uint32_t blob;
	int result;
};

static struct atomic_request request_start(const struct head *head)
{
	struct atomic_request request = { .fd = head_fd(head), .changes = drmModeAtomicAlloc() };

	request.result = request.changes ? 0 : -ENOMEM;
	return request;
}

/* Records the result of a call that sets errno. Returns false once anything has failed. */
static bool request_check(struct atomic_request *request, bool succeeded)
{
	if (!succeeded && !request->result)
		request->result = errno ? -errno : -EIO;
	return succeeded && !request->result;
}

static bool request_read(struct atomic_request *request, uint32_t object, uint32_t type,
			 struct properties *properties)
{
	return request_check(request, query_properties(request->fd, object, type, properties));
}

/* A property that the object lacks is skipped. */
static void request_set(struct atomic_request *request, const struct properties *object,
			enum property property, uint64_t value)
{
	if (!request->result && object->id[property] &&
	    drmModeAtomicAddProperty(request->changes, object->object, object->id[property],
				     value) < 0)
		request->result = -ENOMEM;
}

static void request_set_blob(struct atomic_request *request, const struct properties *object,
			     enum property property, const void *data, size_t size)
{
	if (!request->result && object->id[property])
		request->result =
			drmModeCreatePropertyBlob(request->fd, data, size, &request->blob);
	request_set(request, object, property, request->blob);
}

/* Resets leftover properties. One at its default is left out: naming it can cost a modeset. */
static void request_reset(struct atomic_request *request, uint32_t id, uint32_t type)
{
	struct properties object;

	if (!request_read(request, id, type, &object))
		return;
	for (const struct leftover *each = leftovers; each < leftovers + LEFTOVER_COUNT; each++)
		if (object.value[each->property] != each->usual)
			request_set(request, &object, each->property, each->usual);
}

static int request_commit(struct atomic_request *request, uint32_t flags, void *owner)
{
	if (!request->result)
		request->result = drmModeAtomicCommit(request->fd, request->changes, flags, owner);
	if (request->blob)
		drmModeDestroyPropertyBlob(request->fd, request->blob);
	drmModeAtomicFree(request->changes);
	return request->result;
}

/*
 * Puts the head's connector, and no other, on its CRTC. The kernel refuses a CRTC that is on with
 * no connector, so one that this leaves empty is switched off. Returns that CRTC, or 0.
 */
static uint32_t route(struct atomic_request *request, const struct head *head)
{
	drmModeRes *resources = drmModeGetResources(request->fd);
	struct properties connector, crtc;
	uint32_t left = 0;

	if (request_check(request, resources) &&
	    request_read(request, head->connector, DRM_MODE_OBJECT_CONNECTOR, &connector)) {
		if (connector.value[PROPERTY_CRTC_ID] != head->crtc)
			left = (uint32_t)connector.value[PROPERTY_CRTC_ID];
		request_set(request, &connector, PROPERTY_CRTC_ID, head->crtc);
		request_set(request, &connector, PROPERTY_LINK_STATUS, DRM_MODE_LINK_STATUS_GOOD);
	}
	for (int i = 0; resources && i < resources->count_connectors; i++) {
		uint32_t id = resources->connectors[i];

		if (id == head->connector ||
		    !request_read(request, id, DRM_MODE_OBJECT_CONNECTOR, &connector))
			continue;
		if (connector.value[PROPERTY_CRTC_ID] == head->crtc)
			request_set(request, &connector, PROPERTY_CRTC_ID, 0);
		else if (connector.value[PROPERTY_CRTC_ID] == left)
			left = 0;
	}
	drmModeFreeResources(resources);
	if (left && request_read(request, left, DRM_MODE_OBJECT_CRTC, &crtc)) {
		request_set(request, &crtc, PROPERTY_ACTIVE, 0);
		request_set(request, &crtc, PROPERTY_MODE_ID, 0);
	}
	return left;
}

/* An earlier master may have left a pointer or an overlay on top. */
static void clear_planes(struct atomic_request *request, const struct head *head,
			 uint32_t dark_crtc)
{
	drmModePlaneRes *all = drmModeGetPlaneResources(request->fd);

	for (uint32_t i = 0; request_check(request, all) && i < all->count_planes; i++) {
		drmModePlane *plane = drmModeGetPlane(request->fd, all->planes[i]);
		struct properties properties;

		if (request_check(request, plane) && plane->plane_id != head->plane.object &&
		    plane->crtc_id &&
		    (plane->crtc_id == head->crtc || plane->crtc_id == dark_crtc) &&
		    request_read(request, plane->plane_id, DRM_MODE_OBJECT_PLANE, &properties)) {
			request_set(request, &properties, PROPERTY_FB_ID, 0);
			request_set(request, &properties, PROPERTY_CRTC_ID, 0);
		}
		drmModeFreePlane(plane);
	}
	drmModeFreePlaneResources(all);
}

/* ALLOW_MODESET only permits a modeset: with the same route and mode, the screen does not blink. */
static int commit_whole(struct head *head, const struct buffer *buffer, uint32_t flags)
{
	struct atomic_request request = request_start(head);
	const struct properties *plane = &head->plane;
	uint64_t width = head->mode.hdisplay, height = head->mode.vdisplay;
	struct properties crtc;

	clear_planes(&request, head, route(&request, head));
	if (request_read(&request, head->crtc, DRM_MODE_OBJECT_CRTC, &crtc)) {
		request_set(&request, &crtc, PROPERTY_ACTIVE, 1);
		request_set_blob(&request, &crtc, PROPERTY_MODE_ID, &head->mode,
				 sizeof(head->mode));
	}
	request_set(&request, plane, PROPERTY_FB_ID, buffer->framebuffer);
	request_set(&request, plane, PROPERTY_CRTC_ID, head->crtc);
	request_set(&request, plane, PROPERTY_SRC_X, 0);
	request_set(&request, plane, PROPERTY_SRC_Y, 0);
	request_set(&request, plane, PROPERTY_SRC_W, width << 16);
	request_set(&request, plane, PROPERTY_SRC_H, height << 16);
	request_set(&request, plane, PROPERTY_CRTC_X, 0);
	request_set(&request, plane, PROPERTY_CRTC_Y, 0);
	request_set(&request, plane, PROPERTY_CRTC_W, width);
	request_set(&request, plane, PROPERTY_CRTC_H, height);
	request_reset(&request, head->connector, DRM_MODE_OBJECT_CONNECTOR);
	request_reset(&request, head->crtc, DRM_MODE_OBJECT_CRTC);
	request_reset(&request, plane->object, DRM_MODE_OBJECT_PLANE);
	return request_commit(&request, DRM_MODE_ATOMIC_ALLOW_MODESET | flags, NULL);
}

static int atomic_light(struct head *head, const struct buffer *buffer)
{
	return commit_whole(head, buffer, 0);
}

static int atomic_test(struct head *head, const struct buffer *buffer)
{
	return commit_whole(head, buffer, DRM_MODE_ATOMIC_TEST_ONLY);
}

static int atomic_flip(struct head *head, const struct buffer *buffer, const struct damage *damage)
{
	struct atomic_request request = request_start(head);
	struct drm_mode_rect clips[MAX_DAMAGE];

	for (size_t i = 0; i < damage->count; i++) {
		struct scanout_rect rect = damage->rects[i];

		clips[i] = (struct drm_mode_rect){ rect.x, rect.y, rect.x + rect.width,
						   rect.y + rect.height };
	}
	request_set(&request, &head->plane, PROPERTY_FB_ID, buffer->framebuffer);
	if (damage->count)
		request_set_blob(&request, &head->plane, PROPERTY_DAMAGE, clips,
				 damage->count * sizeof(*clips));
	return request_commit(&request, DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT,
			      head->output.device);
}

const struct commit_ops atomic_commit_ops = { .light = atomic_light,
					      .test = atomic_test,
					      .flip = atomic_flip };
