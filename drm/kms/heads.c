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
struct survey {
	struct card *card;
	drmModeRes *resources;
	struct port *ports;
	struct route *routes;
	size_t count;
	uint32_t busy_crtcs;
	bool has_named; /* the options allow one of its connectors */
};

static bool read_port(struct survey *survey, size_t index, bool probe)
{
	struct scanout_display *display = survey->card->device.display;
	struct port *port = &survey->ports[index];
	uint32_t id = survey->resources->connectors[index];
	int fd = survey->card->node.fd, position;
	bool plugged, admitted;

	port->connector = probe ? drmModeGetConnector(fd, id) : drmModeGetConnectorCurrent(fd, id);
	if (!port->connector)
		return errno == ENOENT;
	if (port->connector->connector_type == DRM_MODE_CONNECTOR_WRITEBACK)
		return true;
	if (!query_properties(fd, id, DRM_MODE_OBJECT_CONNECTOR, &port->properties) ||
	    !query_routes(fd, port->connector, &port->current_crtc,
			  &survey->routes[index].possible))
		return false;
	position = crtc_position(survey->resources, port->current_crtc);
	if (position >= 0)
		survey->busy_crtcs |= 1U << position;

	query_connector_name(port->connector, port->name);
	plugged = port->connector->connection != DRM_MODE_DISCONNECTED &&
		  port->connector->count_modes > 0;
	admitted = scan_admit(display, port->name, plugged);
	port->is_useless =
		!plugged || (!query_leave_out_tiles(fd, port->connector, &port->properties) &&
			     !display->connector);
	survey->has_named |= admitted;
	/* A headset is no place for a picture, unless it is asked for by name. */
	port->wanted = admitted && !port->is_useless &&
		       (display->connector || !port->properties.value[PROPERTY_NON_DESKTOP]);
	return true;
}

/* A connector of unknown status, such as composite, is used only if none is connected. */
static void drop_doubtful(struct survey *survey)
{
	bool certain = false;

	for (size_t i = 0; i < survey->count; i++)
		certain |= survey->ports[i].wanted &&
			   survey->ports[i].connector->connection == DRM_MODE_CONNECTED;
	for (size_t i = 0; certain && i < survey->count; i++)
		survey->ports[i].wanted =
			survey->ports[i].wanted &&
			survey->ports[i].connector->connection == DRM_MODE_CONNECTED;
}

static bool read_survey(struct survey *survey, bool probe)
{
	int fd = survey->card->node.fd;
	struct stat node;

	/* Not every driver fails its calls once it is unbound, but its node always goes. */
	if (fstat(fd, &node) == 0 && S_ISCHR(node.st_mode) && node.st_nlink == 0) {
		errno = ENODEV;
		return false;
	}
	survey->resources = drmModeGetResources(fd);
	if (!survey->resources)
		return false;
	survey->ports =
		calloc((size_t)survey->resources->count_connectors + 1, sizeof(struct port));
	survey->routes =
		calloc((size_t)survey->resources->count_connectors + 1, sizeof(struct route));
	if (!survey->ports || !survey->routes)
		return false;
	survey->count = (size_t)survey->resources->count_connectors;
	for (size_t i = 0; i < survey->count; i++)
		if (!read_port(survey, i, probe))
			return false;
	drop_doubtful(survey);
	return true;
}

static void free_survey(struct survey *survey)
{
	for (size_t i = 0; i < survey->count; i++)
		drmModeFreeConnector(survey->ports[i].connector);
	free(survey->ports);
	free(survey->routes);
	drmModeFreeResources(survey->resources);
}

/* Pairs each head with its port, and removes those that no longer have one. */
static void match_heads(struct survey *survey)
{
	struct device *device = &survey->card->device;

	for (struct scanout_output *output = device->display->outputs, *next; output;
	     output = next) {
		size_t i = 0;

		next = output->next;
		if (output->device != device)
			continue;
		while (i < survey->count &&
		       survey->resources->connectors[i] != head_of(output)->connector)
			i++;
		if (i < survey->count && survey->ports[i].wanted)
			survey->ports[i].head = head_of(output);
		else
			output_remove(output);
		if (i < survey->count)
			survey->ports[i].is_useless |= !survey->ports[i].wanted;
	}
}

/*
 * Removing a framebuffer leaves its CRTC running where the hardware allows. The connector would
 * then keep an encoder that it may share, as DisplayPort and HDMI do on one socket of i915.
 */
static void free_useless_crtcs(struct survey *survey)
{
	for (size_t i = 0; i < survey->count; i++) {
		uint32_t crtc = survey->ports[i].current_crtc;
		bool is_used = false;

		for (size_t other = 0; other < survey->count; other++)
			is_used |= survey->ports[other].current_crtc == crtc &&
				   !survey->ports[other].is_useless;
		if (crtc && !is_used)
			card_disable_crtc(survey->card, crtc);
	}
}

static void route_ports(struct survey *survey)
{
	int crtcs = survey->resources->count_crtcs;
	uint32_t existing = crtcs >= MAX_CRTCS ? UINT32_MAX : (1U << crtcs) - 1;

	for (size_t i = 0; i < survey->count; i++) {
		const struct port *port = &survey->ports[i];

		survey->routes[i].possible &= port->wanted ? existing : 0;
		survey->routes[i].crtc = crtc_position(
			survey->resources, port->head ? port->head->crtc : port->current_crtc);
	}
	choose_crtcs(survey->routes, survey->count, survey->busy_crtcs);
}

/* All that a head is made from. */
struct plan {
	drmModePlane *plane;
	struct properties plane_properties;
	drmModeCrtc *inherited; /* as the firmware, the console or an earlier program left it */
	struct output_shape shape;
};

static bool read_plan(const struct survey *survey, const struct port *port, int position,
		      struct plan *plan)
{
	int fd = survey->card->node.fd;

	if (!survey->card->scanned && port->current_crtc &&
	    !(plan->inherited = drmModeGetCrtc(fd, port->current_crtc)))
		return false;
	return query_orientation(fd, port->name, &port->properties, &plan->shape.orientation) &&
	       query_primary_plane(fd, survey->resources, position, &plan->plane) &&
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
static bool apply_plan(struct survey *survey, struct port *port, uint32_t crtc, struct plan *plan,
		       struct scanout_error *error)
{
	struct device *device = &survey->card->device;
	const struct scanout_display_options *options = &device->display->options;
	struct head *head = port->head;
	drmModeModeInfo mode;
	bool met = choose_format(plan->plane, options->format, survey->card->usual_format,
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
	query_primaries(survey->card->node.fd, &port->properties, plan->shape.primaries);
	output_set_shape(&head->output, plan->shape);
	return met || fail_at(error, "%s", port->name);
}

static bool update_head(struct survey *survey, size_t index, struct scanout_error *error)
{
	struct port *port = &survey->ports[index];
	int position = survey->routes[index].crtc;
	struct plan plan = { 0 };
	bool updated;

	if (position < 0) {
		if (port->head)
			output_remove(&port->head->output);
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "%s stays dark: %s has no CRTC left for it; unplug another display, or "
			    "name this connector",
			    port->name, survey->card->device.path);
	}
	if (read_plan(survey, port, position, &plan))
		updated =
			apply_plan(survey, port, survey->resources->crtcs[position], &plan, error);
	else
		updated = card_fail(survey->card, errno, error, "read the state of %s", port->name);
	drmModeFreePlane(plan.plane);
	drmModeFreeCrtc(plan.inherited);
	return updated;
}

bool card_scan(struct device *device, bool probe, struct scanout_error *error)
{
	struct card *card = card_of(device);
	struct survey survey = { .card = card };
	bool complete;

	probe |= card->probe_owed;
	complete = read_survey(&survey, probe);
	card->probe_owed = probe && !(complete && card->master);
	if (complete) {
		match_heads(&survey);
		if (card->master)
			free_useless_crtcs(&survey);
		route_ports(&survey);
		for (size_t i = 0; i < survey.count; i++)
			if (survey.ports[i].wanted)
				complete &= update_head(&survey, i, complete ? error : NULL);
		card->scanned = true;
		if (card->master)
			residents_find(card);
		/* A card that is of no use here is left for other programs. */
		device->gone |= device->display->connector && !survey.has_named;
	} else {
		card_fail(card, errno, error, "read the connectors");
	}
	free_survey(&survey);
	return complete;
}
