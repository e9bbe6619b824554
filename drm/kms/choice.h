/* SPDX-License-Identifier: MIT */
/* What to show a connector with: which mode, which format and which CRTC. */
#ifndef DRM_KMS_CHOICE_H
#define DRM_KMS_CHOICE_H

#include "drm/kms/query.h"

/*
 * The mode that the options ask for, else `kept` (which may be NULL) if the connector has it, else
 * the preferred one. When the request cannot be met it fails, but still gives one of the others.
 */
bool choose_mode(const drmModeConnector *connector, const struct scanout_display_options *options,
		 const drmModeModeInfo *kept, drmModeModeInfo *mode, struct scanout_error *error);

/* Likewise gives a format to fall back on. `plane` may be NULL. */
bool choose_format(const drmModePlane *plane, enum scanout_format wanted,
		   enum scanout_format *format, struct scanout_error *error);

/* CRTCs go by their position in the card's list. */
struct route {
	uint32_t possible; /* a bit for each */
	int crtc;	   /* -1 for none */
};

/*
 * Gives a CRTC to as many routes as can have one. Each keeps the one that it comes with, unless
 * moving lets another be lit, and those in `busy` are the last to be given out.
 */
void choose_crtcs(struct route *routes, size_t count, uint32_t busy);

#endif
