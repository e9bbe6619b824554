/* SPDX-License-Identifier: MIT */
/* Questions about a card that change nothing, and that need no DRM master. */
#ifndef DRM_KMS_QUERY_H
#define DRM_KMS_QUERY_H

#include <xf86drm.h>
#include <xf86drmMode.h>

#include "drm/output.h"

/* `possible_crtcs` has this many bits. */
#define MAX_CRTCS 32

enum property {
	/* connectors and planes */
	PROPERTY_CRTC_ID,
	/* connectors */
	PROPERTY_COLORSPACE,
	PROPERTY_DPMS,
	PROPERTY_EDID,
	PROPERTY_HDR,
	PROPERTY_LINK_STATUS,
	PROPERTY_NON_DESKTOP,
	PROPERTY_ORIENTATION,
	PROPERTY_TILE,
	/* CRTCs */
	PROPERTY_ACTIVE,
	PROPERTY_MODE_ID,
	PROPERTY_DEGAMMA,
	PROPERTY_CTM,
	PROPERTY_GAMMA,
	/* planes */
	PROPERTY_TYPE,
	PROPERTY_FB_ID,
	PROPERTY_SRC_X,
	PROPERTY_SRC_Y,
	PROPERTY_SRC_W,
	PROPERTY_SRC_H,
	PROPERTY_CRTC_X,
	PROPERTY_CRTC_Y,
	PROPERTY_CRTC_W,
	PROPERTY_CRTC_H,
	PROPERTY_ROTATION,
	PROPERTY_ALPHA,
	PROPERTY_DAMAGE,
	PROPERTY_COUNT,
};

/* Both the ID and the value are 0 for a property that the object lacks. */
struct properties {
	uint32_t object;
	uint32_t id[PROPERTY_COUNT];
	uint64_t value[PROPERTY_COUNT];
};

/* A property that outlasts the master that set it, and would tint, dim or turn the picture. */
struct leftover {
	enum property property;
	uint64_t usual;
};

#define LEFTOVER_COUNT 7
extern const struct leftover leftovers[LEFTOVER_COUNT];

/* Unless a comment says otherwise, false means a failure, with the cause in errno. */

bool query_properties(int fd, uint32_t object, uint32_t type, struct properties *properties);

void query_connector_name(const drmModeConnector *connector, char name[OUTPUT_NAME_SIZE]);

/* Reads the connector's current CRTC, or 0, and its possible CRTCs as bits by position. */
bool query_routes(int fd, const drmModeConnector *connector, uint32_t *current, uint32_t *possible);

/* Reads the panel's orientation, plus any rotation that the kernel's command line adds. */
bool query_orientation(int fd, const char *name, const struct properties *connector,
		       enum scanout_rotation *rotation);

/*
 * A tiled monitor has a connector for each part of its screen. Alone, the first fills the whole
 * screen in any mode but a tile's, so those are taken off its list. Returns false for a further
 * tile.
 */
bool query_leave_out_tiles(int fd, drmModeConnector *connector,
			   const struct properties *properties);

/* Reads the primaries in the monitor's EDID, or all zero. */
void query_primaries(int fd, const struct properties *connector, struct scanout_point primaries[3]);

/* Finds the primary plane of the CRTC at `position`, to be freed; NULL if the kernel shows none. */
bool query_primary_plane(int fd, const drmModeRes *resources, int position, drmModePlane **plane);

/* Returns the CRTC's index in `resources`, or -1. */
int crtc_position(const drmModeRes *resources, uint32_t crtc);

double mode_refresh(const drmModeModeInfo *mode);
bool mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b);

/* Returns the mode on the kernel's command line, else the preferred one, else the first. */
const drmModeModeInfo *mode_preferred(const drmModeConnector *connector);

#endif
