// SPDX-License-Identifier: MIT
/* Scanning a card: a head for each connector that has a display, and none for any other. */
#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "base/error.h"
#include "drm/kms/card.h"
#include "drm/kms/choice.h"

struct port {
	drmModeConnector *connector; /* NULL if it has just vanished */
	char name[OUTPUT_NAME_SIZE];
	struct properties properties;
	uint32_t current_crtc;
	struct head *head;
	bool wanted;
	bool is_useless; /* no program can use it: no screen, or only a further tile of one */
};

/* A card's connectors and CRTCs, as one scan reads them. `routes` runs parallel to `ports`. */
struct topology {
	struct card *card;
	drmModeRes *resources;
	struct port *ports;
	struct route *routes;
	size_t count;
	uint32_t busy_crtcs;
	bool has_named; /* the options allow one of its connectors */
};

static bool read_port(struct topology *topology, size_t index, bool probe)
{
	struct scanout_display *display = topology->card->device.display;
	struct port *port = &topology->ports[index];
	uint32_t id = topology->resources->connectors[index];
	int fd = topology->card->node.fd, position;
	bool plugged, admitted;

	port->connector = probe ? drmModeGetConnector(fd, id) : drmModeGetConnectorCurrent(fd, id);
	if (!port->connector)
		return errno == ENOENT;
	if (port->connector->connector_type == DRM_MODE_CONNECTOR_WRITEBACK)
		return true;
	if (!query_properties(fd, id, DRM_MODE_OBJECT_CONNECTOR, &port->properties) ||
	    !query_routes(fd, port->connector, &port->current_crtc,
			  &topology->routes[index].possible))
		return false;
	position = crtc_position(topology->resources, port->current_crtc);
	if (position >= 0)
		topology->busy_crtcs |= 1U << position;

	query_connector_name(port->connector, port->name);
	plugged = port->connector->connection != DRM_MODE_DISCONNECTED &&
		  port->connector->count_modes > 0;
	admitted = scan_admit(display, port->name, plugged);
	port->is_useless =
		!plugged || (!query_leave_out_tiles(fd, port->connector, &port->properties) &&
			     !display->connector);
	topology->has_named |= admitted;
	/* A headset is no place for a picture, unless it is asked for by name. */
	port->wanted = admitted && !port->is_useless &&
		       (display->connector || !port->properties.value[PROPERTY_NON_DESKTOP]);
	return true;
}

/* A connector of unknown status, such as composite, is used only if none is connected. */
static void drop_unknown_status(struct topology *topology)
{
	bool certain = false;

	for (size_t i = 0; i < topology->count; i++)
		certain |= topology->ports[i].wanted &&
			   topology->ports[i].connector->connection == DRM_MODE_CONNECTED;
	for (size_t i = 0; certain && i < topology->count; i++)
		topology->ports[i].wanted =
			topology->ports[i].wanted &&
			topology->ports[i].connector->connection == DRM_MODE_CONNECTED;
}

static bool read_topology(struct topology *topology, bool probe)
{
	int fd = topology->card->node.fd;
	struct stat node;

	/* Not every driver fails its calls once it is unbound, but its node always goes. */
	if (fstat(fd, &node) == 0 && S_ISCHR(node.st_mode) && node.st_nlink == 0) {
		errno = ENODEV;
		return false;
	}
	topology->resources = drmModeGetResources(fd);
	if (!topology->resources)
		return false;
	topology->ports =
		calloc((size_t)topology->resources->count_connectors + 1, sizeof(struct port));
	topology->routes =
		calloc((size_t)topology->resources->count_connectors + 1, sizeof(struct route));
	if (!topology->ports || !topology->routes)
		return false;
	topology->count = (size_t)topology->resources->count_connectors;
	for (size_t i = 0; i < topology->count; i++)
		if (!read_port(topology, i, probe))
			return false;
	drop_unknown_status(topology);
	return true;
}

static void free_topology(struct topology *topology)
{
	for (size_t i = 0; i < topology->count; i++)
		drmModeFreeConnector(topology->ports[i].connector);
	free(topology->ports);
	free(topology->routes);
	drmModeFreeResources(topology->resources);
}

/* Pairs each head with its port, and removes those that no longer have one. */
static void match_heads(struct topology *topology)
{
	struct device *device = &topology->card->device;

	for (struct scanout_output *output = device->display->outputs, *next; output;
	     output = next) {
		size_t i = 0;

		next = output->next;
		if (output->device != device)
			continue;
		while (i < topology->count &&
		       topology->resources->connectors[i] != head_of(output)->connector)
			i++;
		if (i < topology->count && topology->ports[i].wanted)
			topology->ports[i].head = head_of(output);
		else
			output_remove(output);
		if (i < topology->count)
			topology->ports[i].is_useless |= !topology->ports[i].wanted;
	}
}

/*
 * Removing a framebuffer leaves its CRTC running where the hardware allows. The connector would
 * then keep an encoder that it may share, as DisplayPort and HDMI do on one socket of i915.
 */
static void free_useless_crtcs(struct topology *topology)
{
	for (size_t i = 0; i < topology->count; i++) {
		uint32_t crtc = topology->ports[i].current_crtc;
		bool is_used = false;

		for (size_t other = 0; other < topology->count; other++)
			is_used |= topology->ports[other].current_crtc == crtc &&
				   !topology->ports[other].is_useless;
		if (crtc && !is_used)
			card_disable_crtc(topology->card, crtc);
	}
}

static void route_ports(struct topology *topology)
{
	int crtcs = topology->resources->count_crtcs;
	uint32_t existing = crtcs >= MAX_CRTCS ? UINT32_MAX : (1U << crtcs) - 1;

	for (size_t i = 0; i < topology->count; i++) {
		const struct port *port = &topology->ports[i];

		topology->routes[i].possible &= port->wanted ? existing : 0;
		topology->routes[i].crtc = crtc_position(
			topology->resources, port->head ? port->head->crtc : port->current_crtc);
	}
	choose_crtcs(topology->routes, topology->count, topology->busy_crtcs);
}

/* All that a head is made from. */
struct plan {
	drmModePlane *plane;
	struct properties plane_properties;
	drmModeCrtc *inherited; /* as the firmware, the console or an earlier program left it */
	struct output_shape shape;
};

static bool read_plan(const struct topology *topology, const struct port *port, int position,
		      struct plan *plan)
{
	int fd = topology->card->node.fd;

	if (!topology->card->scanned && port->current_crtc &&
	    !(plan->inherited = drmModeGetCrtc(fd, port->current_crtc)))
		return false;
	return query_orientation(fd, port->name, &port->properties, &plan->shape.orientation) &&
	       query_primary_plane(fd, topology->resources, position, &plan->plane) &&
	       (!plan->plane || query_properties(fd, plan->plane->plane_id, DRM_MODE_OBJECT_PLANE,
						 &plan->plane_properties));
}

/* A head keeps its mode until the monitor prefers another. */
static const drmModeModeInfo *mode_to_keep(const struct port *port, const struct plan *plan)
{
	if (port->head)
		return mode_equal(&port->head->preferred, mode_preferred(port->connector))
			       ? &port->head->mode
			       : NULL;
	return plan->inherited && plan->inherited->mode_valid ? &plan->inherited->mode : NULL;
}

/* What the driver has refused is not tried again while the monitor and the route stay the same. */
static bool keeps_remedy(const struct port *port, uint32_t crtc)
{
	const struct head *head = port->head;
	bool has_mode = false;

	for (int i = 0; i < port->connector->count_modes; i++)
		has_mode |= mode_equal(&port->connector->modes[i], &head->mode);
	return head->has_remedy && has_mode && head->crtc == crtc &&
	       mode_equal(&head->preferred, mode_preferred(port->connector));
}

/* An option that cannot be met fails, but leaves a working head: better that than no picture. */
static bool apply_plan(struct topology *topology, struct port *port, uint32_t crtc,
		       struct plan *plan, struct scanout_error *error)
{
	struct device *device = &topology->card->device;
	const struct scanout_display_options *options = &device->display->options;
	struct head *head = port->head;
	drmModeModeInfo mode;
	bool met = choose_format(plan->plane, options->format, topology->card->usual_format,
				 &plan->shape.format, error);

	met &= choose_mode(port->connector, options, mode_to_keep(port, plan), &mode, error);
	if (head && keeps_remedy(port, crtc)) {
		mode = head->mode;
		plan->shape.format = head->output.shape.format;
	} else if (head) {
		head->has_remedy = false;
	}
	if (MAX(mode.hdisplay, mode.vdisplay) > SCANOUT_MAX_DISPLAY_SIDE)
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "%s: %dx%d is over the limit of %d pixels a side; choose another mode",
			    port->name, mode.hdisplay, mode.vdisplay, SCANOUT_MAX_DISPLAY_SIDE);
	if (!head && !(head = head_of(output_add(device, sizeof(*head), port->name, error))))
		return false;
	if (head->crtc != crtc || !mode_equal(&head->mode, &mode) ||
	    port->properties.value[PROPERTY_LINK_STATUS] == DRM_MODE_LINK_STATUS_BAD)
		output_invalidate(&head->output);
	if (plan->inherited)
		head->inherited = *plan->inherited;
	head->connector = port->connector->connector_id;
	head->crtc = crtc;
	head->plane = plan->plane_properties;
	head->mode = mode;
	head->preferred = *mode_preferred(port->connector);
	plan->shape.width = mode.hdisplay;
	plan->shape.height = mode.vdisplay;
	plan->shape.refresh = mode_refresh(&mode);
	query_primaries(topology->card->node.fd, &port->properties, plan->shape.primaries);
	output_set_shape(&head->output, plan->shape);
	return met || fail_at(error, "%s", port->name);
}

static bool update_head(struct topology *topology, size_t index, struct scanout_error *error)
{
	struct port *port = &topology->ports[index];
	int position = topology->routes[index].crtc;
	struct plan plan = { 0 };
	bool updated;

	if (position < 0) {
		if (port->head)
			output_remove(&port->head->output);
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "%s stays dark: %s has no CRTC left for it; unplug another display, or "
			    "name this connector",
			    port->name, topology->card->device.path);
	}
	if (read_plan(topology, port, position, &plan))
		updated = apply_plan(topology, port, topology->resources->crtcs[position], &plan,
				     error);
	else
		updated =
			card_fail(topology->card, errno, error, "read the state of %s", port->name);
	drmModeFreePlane(plan.plane);
	drmModeFreeCrtc(plan.inherited);
	return updated;
}

bool card_scan(struct device *device, bool probe, struct scanout_error *error)
{
	struct card *card = card_of(device);
	struct topology topology = { .card = card };
	bool complete;

	probe |= card->probe_owed;
	complete = read_topology(&topology, probe);
	card->probe_owed = probe && !(complete && card->master);
	if (complete) {
		match_heads(&topology);
		if (card->master)
			free_useless_crtcs(&topology);
		route_ports(&topology);
		for (size_t i = 0; i < topology.count; i++)
			if (topology.ports[i].wanted)
				complete &= update_head(&topology, i, complete ? error : NULL);
		card->scanned = true;
		if (card->master)
			residents_find(card);
		/* A card that is of no use here is left for other programs. */
		device->gone |= device->display->connector && !topology.has_named;
	} else {
		card_fail(card, errno, error, "read the connectors");
	}
	free_topology(&topology);
	return complete;
}
