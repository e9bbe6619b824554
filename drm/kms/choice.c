// SPDX-License-Identifier: MIT
/* Ranks modes, checks formats against a plane, and matches connectors to CRTCs. */
#include "drm/kms/choice.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "base/list.h"
#include "drm/layout.h"

/* Ranks a mode, the lowest best. With no rate asked for, `usual` wins, then progressive modes. */
static double distance(const drmModeModeInfo *mode, const drmModeModeInfo *usual, double refresh)
{
	double interlaced = mode->flags & DRM_MODE_FLAG_INTERLACE ? 2 : 0;
	double off = fabs(mode_refresh(mode) - refresh);

	if (refresh == 0)
		return mode == usual ? -1 : interlaced;
	return off <= 1 ? off + interlaced : INFINITY;
}

static bool fail_mode(const drmModeConnector *connector,
		      const struct scanout_display_options *options, struct scanout_error *error)
{
	struct list modes = { 0 };
	char rate[16] = "";

	if (options->refresh != 0)
		snprintf(rate, sizeof(rate), "@%g", options->refresh);
	for (int i = 0; i < connector->count_modes; i++)
		list_add(&modes, "%dx%d@%.0f", connector->modes[i].hdisplay,
			 connector->modes[i].vdisplay, mode_refresh(&connector->modes[i]));
	return fail(error, SCANOUT_ERROR_INVALID, "there is no mode %dx%d%s; the modes are %s",
		    options->width, options->height, rate, modes.text);
}

bool choose_mode(const drmModeConnector *connector, const struct scanout_display_options *options,
		 const drmModeModeInfo *kept, drmModeModeInfo *mode, struct scanout_error *error)
{
	const drmModeModeInfo *usual = mode_preferred(connector);
	double best = INFINITY;

	for (int i = 0; kept && i < connector->count_modes; i++)
		if (mode_equal(&connector->modes[i], kept))
			usual = &connector->modes[i];
	*mode = *usual;
	if (!options->width)
		return true;
	for (int i = 0; i < connector->count_modes; i++) {
		const drmModeModeInfo *candidate = &connector->modes[i];
		double away = distance(candidate, usual, options->refresh);

		if (candidate->hdisplay == options->width &&
		    candidate->vdisplay == options->height && away < best) {
			best = away;
			*mode = *candidate;
		}
	}
	return isfinite(best) || fail_mode(connector, options, error);
}

/* Ranks a mode, the highest best: progressive first, then by pixels, then by pixel clock. */
static uint64_t rank(const drmModeModeInfo *mode)
{
	return (uint64_t) !(mode->flags & DRM_MODE_FLAG_INTERLACE) << 63 |
	       (uint64_t)mode->hdisplay * mode->vdisplay << 31 | (mode->clock & INT32_MAX);
}

static int compare_rank(const void *a, const void *b)
{
	return (rank(a) < rank(b)) - (rank(a) > rank(b));
}

int sort_modes_around(drmModeConnector *connector, const drmModeModeInfo *mode)
{
	int better = 0;

	if (connector->count_modes)
		qsort(connector->modes, (size_t)connector->count_modes, sizeof(*mode),
		      compare_rank);
	while (better < connector->count_modes && rank(&connector->modes[better]) > rank(mode))
		better++;
	return better;
}

bool mode_is_allowed(const drmModeModeInfo *mode, const struct scanout_display_options *options)
{
	return !options->width ||
	       (mode->hdisplay == options->width && mode->vdisplay == options->height &&
		isfinite(distance(mode, NULL, options->refresh)));
}

bool plane_offers(const drmModePlane *plane, enum scanout_format format)
{
	for (uint32_t i = 0; plane && i < plane->count_formats; i++)
		if (plane->formats[i] == format_to_fourcc(format))
			return true;
	return !plane;
}

bool choose_format(const drmModePlane *plane, enum scanout_format wanted, enum scanout_format usual,
		   enum scanout_format *format, struct scanout_error *error)
{
	*format = plane_offers(plane, usual) ? usual : other_format(usual);
	if (!plane_offers(plane, *format))
		return fail(
			error, SCANOUT_ERROR_UNSUPPORTED,
			"the driver offers neither xrgb8888 nor rgb565; try its /dev/fb device");
	if (wanted && !plane_offers(plane, wanted))
		return fail(error, SCANOUT_ERROR_UNSUPPORTED,
			    "the driver does not offer %s; use %s", format_name(wanted),
			    format_name(*format));
	if (wanted)
		*format = wanted;
	return true;
}

static bool take_free(struct route *route, struct route **owners, uint32_t allowed)
{
	for (int crtc = 0; crtc < MAX_CRTCS; crtc++) {
		if ((route->possible & allowed) >> crtc & 1 && !owners[crtc]) {
			owners[crtc] = route;
			route->crtc = crtc;
			return true;
		}
	}
	return false;
}

/* NOLINTNEXTLINE(misc-no-recursion): an augmenting path, which visits each CRTC once */
static bool place(struct route *route, struct route **owners, uint32_t busy, uint32_t *visited)
{
	if (take_free(route, owners, ~busy) || take_free(route, owners, busy))
		return true;
	for (int crtc = 0; crtc < MAX_CRTCS; crtc++) {
		if (!((route->possible & ~*visited) >> crtc & 1))
			continue;
		*visited |= 1U << crtc;
		if (place(owners[crtc], owners, busy, visited)) {
			owners[crtc] = route;
			route->crtc = crtc;
			return true;
		}
	}
	return false;
}

void choose_crtcs(struct route *routes, size_t count, uint32_t busy)
{
	struct route *owners[MAX_CRTCS] = { 0 };

	for (size_t i = 0; i < count; i++)
		if (routes[i].crtc >= 0 && !take_free(&routes[i], owners, 1U << routes[i].crtc))
			routes[i].crtc = -1;
	for (size_t i = 0; i < count; i++) {
		uint32_t visited = 0;

		if (routes[i].crtc < 0)
			place(&routes[i], owners, busy, &visited);
	}
}
