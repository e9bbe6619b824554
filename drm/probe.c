// SPDX-License-Identifier: MIT
/* Describes the cards and fbdev nodes, for scanout_probe_create(). */
#include <scanout/probe.h>

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "base/error.h"
#include "base/path.h"
#include "drm/fbdev/fb_screen.h"
#include "drm/kms/card.h"
#include "drm/nodes.h"

/* The helpers that return bool leave the cause of a failure in errno. */

static bool copy_formats(struct scanout_connector_info *info, const uint32_t *formats, size_t count)
{
	info->formats = calloc(count + 1, sizeof(*formats));
	if (!info->formats)
		return false;
	for (; info->format_count < count; info->format_count++)
		info->formats[info->format_count] = formats[info->format_count];
	return true;
}

static bool read_modes(int fd, const drmModeConnector *connector, uint32_t crtc_id,
		       struct scanout_mode_info **link)
{
	drmModeCrtc *crtc = crtc_id ? drmModeGetCrtc(fd, crtc_id) : NULL;
	bool complete = crtc || !crtc_id;

	for (int i = 0; complete && i < connector->count_modes; i++) {
		const drmModeModeInfo *mode = &connector->modes[i];

		*link = malloc(sizeof(**link));
		complete = *link;
		if (!complete)
			break;
		**link = (struct scanout_mode_info){
			.width = mode->hdisplay,
			.height = mode->vdisplay,
			.refresh = mode_refresh(mode),
			.interlaced = mode->flags & DRM_MODE_FLAG_INTERLACE,
			.preferred = mode == mode_preferred(connector),
			.current = crtc && crtc->mode_valid && mode_equal(&crtc->mode, mode),
		};
		link = &(*link)->next;
	}
	drmModeFreeCrtc(crtc);
	return complete;
}

static bool read_connector(int fd, const drmModeRes *resources, const drmModeConnector *connector,
			   struct scanout_connector_info *info)
{
	struct properties properties;
	uint32_t current, possible;
	drmModePlane *plane = NULL;
	int position;
	bool complete;

	query_connector_name(connector, info->name);
	if (connector->connection != DRM_MODE_CONNECTED)
		info->connection = connector->connection == DRM_MODE_DISCONNECTED
					   ? SCANOUT_DISCONNECTED
					   : SCANOUT_CONNECTION_UNKNOWN;
	if (!query_properties(fd, connector->connector_id, DRM_MODE_OBJECT_CONNECTOR,
			      &properties) ||
	    !query_orientation(fd, info->name, &properties, &info->orientation) ||
	    !query_routes(fd, connector, &current, &possible) ||
	    !read_modes(fd, connector, current, &info->modes))
		return false;
	info->non_desktop = properties.value[PROPERTY_NON_DESKTOP];
	position = current ? crtc_position(resources, current) : ffs((int)possible) - 1;
	if (position < 0 || position >= resources->count_crtcs)
		return true;
	complete = query_primary_plane(fd, resources, position, &plane) &&
		   (!plane || copy_formats(info, plane->formats, plane->count_formats));
	drmModeFreePlane(plane);
	return complete;
}

/* A probe can make a screen flicker, so it is only for a connector that has never had one. */
static drmModeConnector *get_connector(int fd, uint32_t id)
{
	drmModeConnector *connector = drmModeGetConnectorCurrent(fd, id);

	if (!connector || connector->count_modes || connector->connection == DRM_MODE_DISCONNECTED)
		return connector;
	drmModeFreeConnector(connector);
	return drmModeGetConnector(fd, id);
}

static bool read_card(int fd, struct scanout_device_info *info)
{
	struct scanout_connector_info **link = &info->connectors;
	drmVersion *version = drmGetVersion(fd);
	drmModeRes *resources;
	bool complete;

	if (!version)
		return false;
	snprintf(info->driver, sizeof(info->driver), "%s", version->name);
	drmFreeVersion(version);
	/* Opening a card that nobody owns makes this process its master, until it is closed. */
	info->owned = !drmIsMaster(fd);
	resources = drmModeGetResources(fd);
	complete = resources || means_render_only(errno);
	for (int i = 0; complete && resources && i < resources->count_connectors; i++) {
		drmModeConnector *connector = get_connector(fd, resources->connectors[i]);

		complete = connector && (*link = calloc(1, sizeof(**link))) &&
			   read_connector(fd, resources, connector, *link);
		if (complete)
			link = &(*link)->next;
		drmModeFreeConnector(connector);
	}
	drmModeFreeResources(resources);
	return complete;
}

static bool read_fbdev(int fd, struct scanout_device_info *info)
{
	struct scanout_connector_info *connector;
	struct fb_screen screen;
	bool usable = fb_screen_read(fd, info->path, &screen, &info->problem);
	uint32_t format = layout_to_fourcc(&screen.layout);

	snprintf(info->driver, sizeof(info->driver), "%s", screen.driver);
	if (!usable)
		return true;
	connector = info->connectors = calloc(1, sizeof(*connector));
	if (!connector || !(connector->modes = malloc(sizeof(*connector->modes))))
		return false;
	snprintf(connector->name, sizeof(connector->name), "%s", base_name(info->path));
	*connector->modes = (struct scanout_mode_info){
		.width = screen.width, .height = screen.height, .preferred = true, .current = true
	};
	return copy_formats(connector, &format, format != 0);
}

struct listing {
	struct scanout_device_info **end;
	bool out_of_memory;
};

static void list_node(void *context, const char *path, enum node_kind kind)
{
	struct listing *listing = context;
	struct scanout_device_info *info = calloc(1, sizeof(*info));
	int fd;

	if (!info || !(info->path = strdup(path))) {
		free(info);
		listing->out_of_memory = true;
		return;
	}
	*listing->end = info;
	listing->end = &info->next;
	info->fbdev = kind == NODE_FBDEV;
	fd = info->fbdev ? node_open(path, &info->problem)
			 : card_open_node(path, &info->atomic, &info->problem);
	if (fd < 0)
		return;
	if (!(info->fbdev ? read_fbdev(fd, info) : read_card(fd, info)))
		error_set_errno(&info->problem, errno, "cannot read %s", path);
	close(fd);
}

struct scanout_probe *scanout_probe_create(const char *device, struct scanout_error *error)
{
	struct scanout_probe *probe = calloc(1, sizeof(*probe));
	struct listing listing = { 0 };

	if (!probe) {
		fail_memory(error);
		return NULL;
	}
	listing.end = &probe->devices;
	if (nodes_visit(device, list_node, &listing, error) &&
	    (!listing.out_of_memory || fail_memory(error)))
		return probe;
	scanout_probe_destroy(probe);
	return NULL;
}

static void destroy_connectors(struct scanout_connector_info *connector)
{
	for (struct scanout_connector_info *next; connector; connector = next) {
		for (struct scanout_mode_info *mode; (mode = connector->modes); free(mode))
			connector->modes = mode->next;
		next = connector->next;
		free(connector->formats);
		free(connector);
	}
}

void scanout_probe_destroy(struct scanout_probe *probe)
{
	while (probe && probe->devices) {
		struct scanout_device_info *device = probe->devices;

		probe->devices = device->next;
		destroy_connectors(device->connectors);
		free(device->path);
		free(device);
	}
	free(probe);
}
