// SPDX-License-Identifier: MIT
/*
 * What to try when a driver refuses a head: another CRTC, then the other format, then each smaller
 * mode with all of those again. No driver says which it objects to, so each is tried out.
 */
#include "base/error.h"
#include "drm/kms/card.h"
#include "drm/kms/choice.h"

struct ladder {
	struct head trial;
	drmModeRes *resources;
	uint32_t crtcs; /* a bit for each that the head could move to */
	bool format_is_open;
};

/*
 * Legacy KMS has no test commit, so the head, which is dark anyway, is lit instead. A test commit
 * does not pin the buffer, so after two that passed in vain the head is lit as well.
 */
static bool works(struct head *trial)
{
	struct device *device = trial->output.device;
	const struct commit_ops *commit = card_of(device)->commit;
	struct buffer buffer = { 0 };
	bool passed = !device->gone && dumb_create(&trial->output, &buffer, NULL) &&
		      (commit->test && trial->refusals <= 2 ? commit->test
							    : commit->light)(trial, &buffer) == 0;

	buffer_destroy(device, &buffer);
	return passed;
}

static bool works_on_crtc(struct ladder *ladder, int position)
{
	struct head *trial = &ladder->trial;
	drmModePlane *plane;
	bool has_plane = position >= 0 &&
			 query_primary_plane(head_fd(trial), ladder->resources, position, &plane);

	if (!has_plane)
		return false;
	trial->crtc = ladder->resources->crtcs[position];
	has_plane = plane_offers(plane, trial->output.shape.format) &&
		    (!plane || query_properties(head_fd(trial), plane->plane_id,
						DRM_MODE_OBJECT_PLANE, &trial->plane));
	drmModeFreePlane(plane);
	return has_plane && works(trial);
}

static bool works_in_format(struct ladder *ladder, const struct head *head,
			    enum scanout_format format)
{
	ladder->trial.output.shape.format = format;
	if (works_on_crtc(ladder, crtc_position(ladder->resources, head->crtc)))
		return true;
	for (int position = 0; position < MAX_CRTCS; position++)
		if (ladder->crtcs >> position & 1 && works_on_crtc(ladder, position))
			return true;
	return false;
}

static bool works_in_mode(struct ladder *ladder, const struct head *head,
			  const drmModeModeInfo *mode)
{
	struct output_shape *shape = &ladder->trial.output.shape;
	enum scanout_format format = head->output.shape.format;

	ladder->trial.mode = *mode;
	shape->width = mode->hdisplay;
	shape->height = mode->vdisplay;
	shape->refresh = mode_refresh(mode);
	return works_in_format(ladder, head, format) ||
	       (ladder->format_is_open && works_in_format(ladder, head, other_format(format)));
}

/* Returns the CRTCs in `possible` that drive no screen, and that no other head is about to use. */
static uint32_t spare_crtcs(const struct head *head, const drmModeRes *resources, uint32_t possible)
{
	uint32_t spare = 0;

	for (int i = 0; i < MIN(resources->count_crtcs, MAX_CRTCS); i++) {
		drmModeCrtc *crtc = drmModeGetCrtc(head_fd(head), resources->crtcs[i]);
		bool is_spare = crtc && !crtc->mode_valid;

		for_each_output(output, head->output.device->display)
			is_spare &= output->device != head->output.device ||
				    head_of(output)->crtc != resources->crtcs[i];
		spare |= (uint32_t)is_spare << i;
		drmModeFreeCrtc(crtc);
	}
	return spare & possible;
}

/* Leaves the first configuration that works in the ladder's trial. */
static bool descend(struct ladder *ladder, const struct head *head, drmModeConnector *connector)
{
	static const struct scanout_display_options open;
	const struct scanout_display_options *options = &head->output.device->display->options;

	/* A program that waits has asked for a picture at any price. */
	if (options->wait)
		options = &open;
	ladder->format_is_open = !options->format;
	if (works_in_mode(ladder, head, &head->mode))
		return true;
	/* The better modes come last, for a driver that refuses a small one. */
	for (int i = 0, first = sort_modes_around(connector, &head->mode);
	     i < connector->count_modes; i++) {
		const drmModeModeInfo *mode =
			&connector->modes[(first + i) % connector->count_modes];

		if (!mode_equal(mode, &head->mode) && mode_is_allowed(mode, options) &&
		    works_in_mode(ladder, head, mode))
			return true;
	}
	return false;
}

static enum remedy adopt(struct head *head, const struct head *trial, struct scanout_error *change)
{
	const struct output_shape *shape = &trial->output.shape;

	if (trial->crtc == head->crtc && mode_equal(&trial->mode, &head->mode) &&
	    shape->format == head->output.shape.format)
		return REMEDY_RETRY;
	error_set(change, SCANOUT_ERROR_UNSUPPORTED, "using %dx%d@%.0f in %s%s instead",
		  shape->width, shape->height, scanout_output_refresh(&trial->output),
		  format_name(shape->format), trial->crtc == head->crtc ? "" : " on another CRTC");
	head->crtc = trial->crtc;
	head->plane = trial->plane;
	head->mode = trial->mode;
	head->has_remedy = true;
	output_set_shape(&head->output, *shape);
	output_invalidate(&head->output);
	return REMEDY_FOUND;
}

enum remedy ladder_descend(struct scanout_output *output, struct scanout_error *change)
{
	struct head *head = head_of(output);
	struct ladder ladder = { *head, .resources = drmModeGetResources(head_fd(head)) };
	drmModeConnector *connector = drmModeGetConnectorCurrent(head_fd(head), head->connector);
	enum remedy remedy = REMEDY_RETRY;
	uint32_t current, possible;
	struct properties properties;

	ladder.trial.refusals = ++head->refusals;
	if (ladder.resources && connector &&
	    query_properties(head_fd(head), head->connector, DRM_MODE_OBJECT_CONNECTOR,
			     &properties) &&
	    query_routes(head_fd(head), connector, &current, &possible)) {
		query_leave_out_tiles(head_fd(head), connector, &properties);
		ladder.crtcs = spare_crtcs(head, ladder.resources, possible);
		remedy = descend(&ladder, head, connector) ? adopt(head, &ladder.trial, change)
							   : REMEDY_NONE;
	}
	drmModeFreeConnector(connector);
	drmModeFreeResources(ladder.resources);
	return remedy;
}
