// SPDX-License-Identifier: MIT
/* Reads properties, routes, planes, modes and the EDID from a card. */
#include "drm/kms/query.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "drm/kms/arguments.h"

#define EDID_BLOCK 128

static const char *const property_names[PROPERTY_COUNT] = {
	[PROPERTY_CRTC_ID] = "CRTC_ID",
	[PROPERTY_COLORSPACE] = "Colorspace",
	[PROPERTY_DPMS] = "DPMS",
	[PROPERTY_EDID] = "EDID",
	[PROPERTY_HDR] = "HDR_OUTPUT_METADATA",
	[PROPERTY_LINK_STATUS] = "link-status",
	[PROPERTY_NON_DESKTOP] = "non-desktop",
	[PROPERTY_ORIENTATION] = "panel orientation",
	[PROPERTY_TILE] = "TILE",
	[PROPERTY_ACTIVE] = "ACTIVE",
	[PROPERTY_MODE_ID] = "MODE_ID",
	[PROPERTY_DEGAMMA] = "DEGAMMA_LUT",
	[PROPERTY_CTM] = "CTM",
	[PROPERTY_GAMMA] = "GAMMA_LUT",
	[PROPERTY_TYPE] = "type",
	[PROPERTY_FB_ID] = "FB_ID",
	[PROPERTY_SRC_X] = "SRC_X",
	[PROPERTY_SRC_Y] = "SRC_Y",
	[PROPERTY_SRC_W] = "SRC_W",
	[PROPERTY_SRC_H] = "SRC_H",
	[PROPERTY_CRTC_X] = "CRTC_X",
	[PROPERTY_CRTC_Y] = "CRTC_Y",
	[PROPERTY_CRTC_W] = "CRTC_W",
	[PROPERTY_CRTC_H] = "CRTC_H",
	[PROPERTY_ROTATION] = "rotation",
	[PROPERTY_ALPHA] = "alpha",
	[PROPERTY_DAMAGE] = "FB_DAMAGE_CLIPS",
};

const struct leftover leftovers[LEFTOVER_COUNT] = {
	{ PROPERTY_COLORSPACE, 0 },	{ PROPERTY_HDR, 0 },
	{ PROPERTY_DEGAMMA, 0 },	{ PROPERTY_CTM, 0 },
	{ PROPERTY_GAMMA, 0 },		{ PROPERTY_ROTATION, DRM_MODE_ROTATE_0 },
	{ PROPERTY_ALPHA, UINT16_MAX },
};

bool query_properties(int fd, uint32_t object, uint32_t type, struct properties *properties)
{
	drmModeObjectProperties *all = drmModeObjectGetProperties(fd, object, type);
	bool complete = all;

	*properties = (struct properties){ .object = object };
	for (uint32_t i = 0; complete && i < all->count_props; i++) {
		drmModePropertyRes *property = drmModeGetProperty(fd, all->props[i]);

		complete = property;
		for (int known = 0; property && known < PROPERTY_COUNT; known++) {
			if (!strcmp(property->name, property_names[known])) {
				properties->id[known] = all->props[i];
				properties->value[known] = all->prop_values[i];
			}
		}
		drmModeFreeProperty(property);
	}
	drmModeFreeObjectProperties(all);
	return complete;
}

void query_connector_name(const drmModeConnector *connector, char name[OUTPUT_NAME_SIZE])
{
	const char *type = drmModeGetConnectorTypeName(connector->connector_type);

	snprintf(name, OUTPUT_NAME_SIZE, "%s-%u", type ? type : "Unknown",
		 connector->connector_type_id);
}

bool query_routes(int fd, const drmModeConnector *connector, uint32_t *current, uint32_t *possible)
{
	*current = *possible = 0;
	for (int i = 0; i < connector->count_encoders; i++) {
		drmModeEncoder *encoder = drmModeGetEncoder(fd, connector->encoders[i]);

		if (!encoder)
			return false;
		*possible |= encoder->possible_crtcs;
		if (encoder->encoder_id == connector->encoder_id)
			*current = encoder->crtc_id;
		drmModeFreeEncoder(encoder);
	}
	return true;
}

bool query_orientation(int fd, const char *name, const struct properties *connector,
		       enum scanout_rotation *rotation)
{
	static const char *const names[] = {
		[SCANOUT_ROTATE_0] = "Normal",
		[SCANOUT_ROTATE_90] = "Right Side Up",
		[SCANOUT_ROTATE_180] = "Upside Down",
		[SCANOUT_ROTATE_270] = "Left Side Up",
	};
	enum scanout_rotation asked = arguments_rotation(name);
	drmModePropertyRes *property;

	*rotation = asked;
	if (!connector->id[PROPERTY_ORIENTATION])
		return true;
	property = drmModeGetProperty(fd, connector->id[PROPERTY_ORIENTATION]);
	if (!property)
		return false;
	for (int i = 0; i < property->count_enums; i++)
		for (unsigned turns = 0; turns < ARRAY_SIZE(names); turns++)
			if (property->enums[i].value == connector->value[PROPERTY_ORIENTATION] &&
			    !strcmp(property->enums[i].name, names[turns]))
				*rotation = (turns + asked) % 4;
	drmModeFreeProperty(property);
	return true;
}

bool query_leave_out_tiles(int fd, drmModeConnector *connector, const struct properties *properties)
{
	enum {
		GROUP,
		IS_ONE_SCREEN,
		COLUMNS,
		ROWS,
		COLUMN,
		ROW,
		WIDTH,
		HEIGHT,
		FIELD_COUNT
	};
	uint32_t id = (uint32_t)properties->value[PROPERTY_TILE];
	drmModePropertyBlobRes *blob = id ? drmModeGetPropertyBlob(fd, id) : NULL;
	char text[96], *at = text;
	long tile[FIELD_COUNT];
	int kept = 0;

	if (!blob)
		return true;
	snprintf(text, sizeof(text), "%.*s", (int)blob->length, (const char *)blob->data);
	drmModeFreePropertyBlob(blob);
	for (size_t i = 0; i < FIELD_COUNT; i++)
		tile[i] = strtol(at + (*at == ':'), &at, 10);
	if (!tile[IS_ONE_SCREEN] || (tile[COLUMNS] <= 1 && tile[ROWS] <= 1))
		return true;
	for (int i = 0; i < connector->count_modes; i++)
		if (connector->modes[i].hdisplay != tile[WIDTH] ||
		    connector->modes[i].vdisplay != tile[HEIGHT])
			connector->modes[kept++] = connector->modes[i];
	if (kept)
		connector->count_modes = kept;
	return !tile[COLUMN] && !tile[ROW];
}

/* Ranks a plane for a CRTC: best is the one on it already, then its own, the nth primary. */
static int rate_primary(const drmModePlane *plane, uint32_t crtc, int position, int nth)
{
	if (!(plane->possible_crtcs >> position & 1))
		return 0;
	if (plane->crtc_id)
		return plane->crtc_id == crtc ? 4 : 1;
	return nth == position ? 3 : 2;
}

/* Each coordinate has ten bits: the low two are packed in bytes 25 and 26, and the rest follow. */
static double edid_coordinate(const uint8_t *edid, int index)
{
	return (edid[27 + index] << 2 | (edid[25 + index / 4] >> (6 - index % 4 * 2) & 3)) / 1024.0;
}

void query_primaries(int fd, const struct properties *connector, struct scanout_point primaries[3])
{
	uint32_t id = (uint32_t)connector->value[PROPERTY_EDID];
	drmModePropertyBlobRes *edid = id ? drmModeGetPropertyBlob(fd, id) : NULL;

	memset(primaries, 0, 3 * sizeof(*primaries));
	if (!edid)
		return;
	for (int i = 0; edid->length >= EDID_BLOCK && i < 3; i++)
		primaries[i] = (struct scanout_point){ edid_coordinate(edid->data, 2 * i),
						       edid_coordinate(edid->data, 2 * i + 1) };
	drmModeFreePropertyBlob(edid);
}

bool query_primary_plane(int fd, const drmModeRes *resources, int position, drmModePlane **plane)
{
	drmModePlaneRes *all = drmModeGetPlaneResources(fd);
	bool complete = all;
	int best = 0, nth = 0;

	*plane = NULL;
	for (uint32_t i = 0; complete && i < all->count_planes; i++) {
		drmModePlane *candidate = drmModeGetPlane(fd, all->planes[i]);
		struct properties properties;
		int rating = 0;

		complete = candidate &&
			   query_properties(fd, all->planes[i], DRM_MODE_OBJECT_PLANE, &properties);
		if (complete && properties.value[PROPERTY_TYPE] == DRM_PLANE_TYPE_PRIMARY)
			rating = rate_primary(candidate, resources->crtcs[position], position,
					      nth++);
		if (rating > best || !complete) {
			drmModeFreePlane(*plane);
			*plane = NULL;
		}
		if (rating > best) {
			best = rating;
			*plane = candidate;
		} else {
			drmModeFreePlane(candidate);
		}
	}
	drmModeFreePlaneResources(all);
	return complete;
}

int crtc_position(const drmModeRes *resources, uint32_t crtc)
{
	for (int i = 0; i < MIN(resources->count_crtcs, MAX_CRTCS); i++)
		if (resources->crtcs[i] == crtc)
			return i;
	return -1;
}

double mode_refresh(const drmModeModeInfo *mode)
{
	double pixels = (double)mode->htotal * mode->vtotal * MAX(mode->vscan, 1);

	if (mode->flags & DRM_MODE_FLAG_INTERLACE)
		pixels /= 2;
	if (mode->flags & DRM_MODE_FLAG_DBLSCAN)
		pixels *= 2;
	/* Panels with no timings of their own give a token clock. */
	return pixels > 0 && mode->clock * 1000.0 >= pixels ? mode->clock * 1000.0 / pixels : 0;
}

bool mode_equal(const drmModeModeInfo *a, const drmModeModeInfo *b)
{
	return !memcmp(a, b, offsetof(drmModeModeInfo, vrefresh)) && a->flags == b->flags;
}

const drmModeModeInfo *mode_preferred(const drmModeConnector *connector)
{
	static const uint32_t types[] = { DRM_MODE_TYPE_USERDEF, DRM_MODE_TYPE_PREFERRED };

	for (size_t type = 0; type < ARRAY_SIZE(types); type++)
		for (int i = 0; i < connector->count_modes; i++)
			if (connector->modes[i].type & types[type])
				return &connector->modes[i];
	return connector->modes;
}
