// SPDX-License-Identifier: MIT
/* Reading back what is being scanned out. */
#include <scanout/probe.h>

#include <drm_fourcc.h>
#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/error.h"
#include "base/path.h"
#include "drm/fbdev/fb_screen.h"
#include "drm/kms/card.h"
#include "drm/nodes.h"

struct grab {
	const char *connector;
	struct list others; /* outputs that show something, but were not the one named */
	bool card_found;
	struct scanout_canvas *picture;
	struct scanout_error problem;
};

static bool is_wanted(struct grab *grab, const char *name)
{
	list_add(&grab->others, "%s", name);
	return !grab->connector || !strcasecmp(grab->connector, name);
}

/* A driver may refuse to map a buffer that is not a dumb one, and yet export it. */
static void *map_buffer(int fd, uint32_t handle, size_t size)
{
	void *mapping = dumb_map(fd, handle, size, PROT_READ);
	int exported;

	if (mapping == MAP_FAILED && drmPrimeHandleToFD(fd, handle, DRM_CLOEXEC, &exported) == 0) {
		mapping = mmap(NULL, size, PROT_READ, MAP_SHARED, exported, 0);
		close(exported);
	}
	return mapping;
}

static bool read_frame(struct grab *grab, int fd, const drmModeCrtc *crtc, const drmModeFB2 *frame)
{
	const struct layout *layout = layout_from_fourcc(frame->pixel_format);
	size_t stride = frame->pitches[0], size = frame->offsets[0] + stride * frame->height;
	uint32_t x = MIN(crtc->x, frame->width), y = MIN(crtc->y, frame->height);
	uint8_t *mapping;

	if (frame->flags & DRM_MODE_FB_MODIFIERS && frame->modifier != DRM_FORMAT_MOD_LINEAR)
		return fail(
			&grab->problem, SCANOUT_ERROR_UNSUPPORTED,
			"the frame is tiled or compressed (modifier %#llx), and only the GPU can "
			"read it; ask the program that drew it for a screenshot",
			(unsigned long long)frame->modifier);
	if (!layout)
		return fail(&grab->problem, SCANOUT_ERROR_UNSUPPORTED,
			    "the frame is in the format %.4s, and only packed RGB can be read",
			    (const char *)&frame->pixel_format);
	if (!frame->handles[0])
		return fail(&grab->problem, SCANOUT_ERROR_PERMISSION,
			    "only root may read another program's frame; use sudo");
	mapping = map_buffer(fd, frame->handles[0], size);
	if (mapping == MAP_FAILED)
		return fail_errno(&grab->problem, errno, "cannot map the frame");
	grab->picture =
		layout_read(layout, mapping + frame->offsets[0] + y * stride + x * layout->bytes,
			    stride, (int)MIN(crtc->mode.hdisplay, frame->width - x),
			    (int)MIN(crtc->mode.vdisplay, frame->height - y), &grab->problem);
	munmap(mapping, size);
	return grab->picture;
}

/* The handles that come with a frame last until the card is closed. */
static void grab_crtc(struct grab *grab, int fd, uint32_t id, const char *name)
{
	drmModeCrtc *crtc = drmModeGetCrtc(fd, id);
	drmModeFB2 *frame = NULL;

	if (!crtc) {
		error_set_errno(&grab->problem, errno, "%s: cannot read its state", name);
	} else if (crtc->buffer_id && is_wanted(grab, name)) {
		frame = drmModeGetFB2(fd, crtc->buffer_id);
		if (!frame)
			error_set_errno(&grab->problem, errno, "%s: cannot look up the frame",
					name);
		else if (!read_frame(grab, fd, crtc, frame))
			error_prefix(&grab->problem, "%s", name);
	}
	drmModeFreeFB2(frame);
	drmModeFreeCrtc(crtc);
}

static void grab_card(struct grab *grab, int fd, const char *path)
{
	drmModeRes *resources = drmModeGetResources(fd);

	if (!resources && !means_render_only(errno))
		error_set_errno(&grab->problem, errno, "%s: cannot list the connectors", path);
	grab->card_found |= resources && resources->count_crtcs > 0;
	for (int i = 0; resources && !grab->picture && i < resources->count_connectors; i++) {
		drmModeConnector *connector =
			drmModeGetConnectorCurrent(fd, resources->connectors[i]);
		char name[OUTPUT_NAME_SIZE];
		uint32_t crtc, possible;

		if (!connector || !query_routes(fd, connector, &crtc, &possible)) {
			error_set_errno(&grab->problem, errno, "%s: cannot read a connector", path);
		} else if (crtc) {
			query_connector_name(connector, name);
			grab_crtc(grab, fd, crtc, name);
		}
		drmModeFreeConnector(connector);
	}
	drmModeFreeResources(resources);
}

static void grab_fbdev(struct grab *grab, int fd, const char *path)
{
	struct fb_screen screen;
	uint8_t *mapping;

	if (!is_wanted(grab, base_name(path)) || !fb_screen_read(fd, path, &screen, &grab->problem))
		return;
	mapping = fb_screen_map(fd, path, &screen, &grab->problem);
	if (!mapping)
		return;
	grab->picture = layout_read(&screen.layout, mapping + screen.origin, screen.stride,
				    screen.width, screen.height, &grab->problem);
	munmap(mapping, screen.size);
}

static void grab_node(void *context, const char *path, enum node_kind kind)
{
	struct grab *grab = context;
	int fd;

	/* Beside a card, an fbdev node holds the console, whatever is on screen. */
	if (grab->picture || (kind == NODE_FBDEV && grab->card_found))
		return;
	fd = node_open(path, &grab->problem);
	if (fd < 0) {
		grab->card_found |= kind == NODE_CARD;
		return;
	}
	if (kind == NODE_CARD)
		grab_card(grab, fd, path);
	else
		grab_fbdev(grab, fd, path);
	close(fd);
}

struct scanout_canvas *scanout_grab(const char *device, const char *connector,
				    struct scanout_error *error)
{
	struct grab grab = { .connector = connector };

	nodes_visit(device_name_or_default(device), grab_node, &grab, &grab.problem);
	if (grab.picture)
		return grab.picture;
	if (grab.problem.code)
		error_set(error, grab.problem.code, "%s", grab.problem.message);
	else if (connector && *grab.others.text)
		error_set(error, SCANOUT_ERROR_NO_DISPLAY, "nothing is shown on %s; try %s",
			  connector, grab.others.text);
	else
		error_set(error, SCANOUT_ERROR_NO_DISPLAY,
			  "no display is showing anything; `scanout info` lists the devices");
	return NULL;
}
