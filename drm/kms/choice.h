/* SPDX-License-Identifier: MIT */
/* What to show a connector with: which mode, which format and which CRTC. */
#ifndef DRM_KMS_CHOICE_H
#define DRM_KMS_CHOICE_H

#include "drm/kms/query.h"

/*
 * Chooses the mode that the options ask for, else `kept` (which may be NULL) if the connector has
 * it, else the preferred one. When the request cannot be met it fails, but still gives one of the
 * others.
 */
bool choose_mode(const drmModeConnector *connector, const struct scanout_display_options *options,
		 const drmModeModeInfo *kept, drmModeModeInfo *mode, struct scanout_error *error);

/* Sorts the connector's modes, best first, and returns how many are better than `mode`. */
int sort_modes_around(drmModeConnector *connector, const drmModeModeInfo *mode);
bool mode_is_allowed(const drmModeModeInfo *mode, const struct scanout_display_options *options);

/* Whether the plane supports the format. True for a NULL plane. */
bool plane_offers(const drmModePlane *plane, enum scanout_format format);

/* `wanted` may be 0, and `plane` NULL. Like choose_mode(), it gives a format even if it fails. */
bool choose_format(const drmModePlane *plane, enum scanout_format wanted, enum scanout_format usual,
		   enum scanout_format *format, struct scanout_error *error);

static inline enum scanout_format other_format(enum scanout_format format)
{
	return format == SCANOUT_FORMAT_RGB565 ? SCANOUT_FORMAT_XRGB8888 : SCANOUT_FORMAT_RGB565;
}

static inline const char *format_name(enum scanout_format format)
{
	return format == SCANOUT_FORMAT_RGB565 ? "rgb565" : "xrgb8888";
}

/* A connector's CRTC. CRTCs go by their position in the card's list. */
struct route {
	uint32_t possible; /* a bit for each CRTC that can drive it */
	int crtc;	   /* -1 for none */
};

/*
 * Gives a CRTC to as many routes as can have one. Each keeps the one that it comes with, unless
 * moving lets another be lit, and those in `busy` are the last to be given out.
 */
void choose_crtcs(struct route *routes, size_t count, uint32_t busy);

#endif
