// SPDX-License-Identifier: MIT
/* libdrm's questions about a card. Each answer is one block of memory, with its arrays in it. */
#include <drm_fourcc.h>
#include <stdio.h>

#include "tests/unit/drm/fake_kernel.h"

#define DEFINE_FREE(name, type) \
	void name(type ptr)     \
	{                       \
		free(ptr);      \
	}

DEFINE_FREE(drmFreeVersion, drmVersionPtr)
DEFINE_FREE(drmModeFreeResources, drmModeResPtr)
DEFINE_FREE(drmModeFreeConnector, drmModeConnectorPtr)
DEFINE_FREE(drmModeFreeEncoder, drmModeEncoderPtr)
DEFINE_FREE(drmModeFreeCrtc, drmModeCrtcPtr)
DEFINE_FREE(drmModeFreePlaneResources, drmModePlaneResPtr)
DEFINE_FREE(drmModeFreePlane, drmModePlanePtr)
DEFINE_FREE(drmModeFreeObjectProperties, drmModeObjectPropertiesPtr)
DEFINE_FREE(drmModeFreePropertyBlob, drmModePropertyBlobPtr)
DEFINE_FREE(drmModeFreeProperty, drmModePropertyPtr)

/* Room after a struct for the arrays that it points to. */
#define ROOM 512

/* NULL if the call fails. */
static void *answer(int fd, const char *call, size_t size)
{
	return fake_enter(fd, call) ? fake_allocate(size + ROOM) : NULL;
}

static struct fake_card *card_at(int fd)
{
	return fake_file(fd)->card;
}

static uint32_t *list_ids(void *room, uint32_t first, int count)
{
	uint32_t *ids = room;

	for (int i = 0; i < count; i++)
		ids[i] = first + (uint32_t)i;
	return ids;
}

int drmSetClientCap(int fd, uint64_t capability, uint64_t value)
{
	if (capability != DRM_CLIENT_CAP_ATOMIC)
		return 0;
	if (!fake.atomic || !fake_enter(fd, __func__)) {
		errno = EOPNOTSUPP;
		return -1;
	}
	fake_file(fd)->atomic = value;
	return 0;
}

drmVersionPtr drmGetVersion(int fd)
{
	const char *name = card_at(fd)->driver.name;
	drmVersion *version = answer(fd, __func__, sizeof(*version));

	if (version)
		snprintf(version->name = (char *)(version + 1), ROOM, "%s", name ? name : "fake");
	return version;
}

int drmGetCap(int fd, uint64_t capability, uint64_t *value)
{
	REQUIRE(capability == DRM_CAP_DUMB_PREFERRED_DEPTH);
	*value = card_at(fd)->driver.preferred_depth;
	return 0;
}

/* The only blobs are those of TILE, which have their connector's ID. */
drmModePropertyBlobPtr drmModeGetPropertyBlob(int fd, uint32_t blob_id)
{
	const char *text = card_at(fd)->connectors[blob_id - FIRST_CONNECTOR].tile;
	drmModePropertyBlobRes *blob = answer(fd, __func__, sizeof(*blob));

	if (blob)
		blob->length = (uint32_t)snprintf(blob->data = blob + 1, ROOM, "%s", text) + 1;
	return blob;
}

/* Unlike Linux, this lists writeback connectors to a client that has not asked for them. */
drmModeResPtr drmModeGetResources(int fd)
{
	const struct fake_card *card = card_at(fd);
	drmModeRes *all;

	if (!card->crtc_count) {
		errno = EOPNOTSUPP;
		return NULL;
	}
	all = answer(fd, __func__, sizeof(*all));
	if (!all)
		return NULL;
	all->count_crtcs = card->crtc_count;
	all->crtcs = list_ids(all + 1, FIRST_CRTC, card->crtc_count);
	all->count_connectors = card->connector_count;
	all->connectors = list_ids(all->crtcs + FAKE_CRTCS, FIRST_CONNECTOR, card->connector_count);
	return all;
}

static drmModeConnector *get_connector(int fd, uint32_t id, const char *call, bool probe)
{
	struct fake_card *card = card_at(fd);
	uint32_t position = id - FIRST_CONNECTOR;
	struct fake_connector *connector = &card->connectors[position];
	drmModeConnector *info = answer(fd, call, sizeof(*info));

	if (!info)
		return NULL;
	if (probe && drmIsMaster(fd))
		connector->probed = connector->monitor;
	info->connector_id = id;
	info->connector_type = connector->type;
	for (uint32_t i = 0; i <= position; i++)
		info->connector_type_id += card->connectors[i].type == connector->type;
	info->connection = connector->probed.status;
	info->count_modes = connector->probed.mode_count;
	info->modes = memcpy(info + 1, connector->probed.modes, sizeof(connector->probed.modes));
	info->count_encoders = 1;
	info->encoders = list_ids(info->modes + FAKE_MODES, FIRST_ENCODER + position, 1);
	info->encoder_id = card->state.links[position].crtc ? info->encoders[0] : 0;
	return info;
}

drmModeConnectorPtr drmModeGetConnector(int fd, uint32_t connectorId)
{
	return get_connector(fd, connectorId, __func__, true);
}

drmModeConnectorPtr drmModeGetConnectorCurrent(int fd, uint32_t connector_id)
{
	return get_connector(fd, connector_id, __func__, false);
}

drmModeEncoderPtr drmModeGetEncoder(int fd, uint32_t encoder_id)
{
	drmModeEncoder *encoder = answer(fd, __func__, sizeof(*encoder));

	if (!encoder)
		return NULL;
	encoder->encoder_id = encoder_id;
	encoder->crtc_id = card_at(fd)->state.links[encoder_id - FIRST_ENCODER].crtc;
	encoder->possible_crtcs =
		card_at(fd)->connectors[encoder_id - FIRST_ENCODER].possible_crtcs;
	return encoder;
}

drmModeCrtcPtr drmModeGetCrtc(int fd, uint32_t crtcId)
{
	const struct fake_pipe *pipe = &card_at(fd)->state.pipes[crtcId - FIRST_CRTC];
	drmModeCrtc *crtc = answer(fd, __func__, sizeof(*crtc));

	if (crtc)
		*crtc = (drmModeCrtc){ .crtc_id = crtcId,
				       .buffer_id = pipe->framebuffer,
				       .gamma_size = card_at(fd)->driver.gamma_size,
				       .mode_valid = pipe->active,
				       .mode = pipe->mode };
	return crtc;
}

drmModePlaneResPtr drmModeGetPlaneResources(int fd)
{
	drmModePlaneRes *all = answer(fd, __func__, sizeof(*all));

	if (!all)
		return NULL;
	all->count_planes = (uint32_t)card_at(fd)->crtc_count;
	all->planes = list_ids(all + 1, FIRST_PLANE, card_at(fd)->crtc_count);
	return all;
}

drmModePlanePtr drmModeGetPlane(int fd, uint32_t plane_id)
{
	static uint32_t formats[] = { DRM_FORMAT_XRGB8888, DRM_FORMAT_RGB565 };
	const struct fake_pipe *pipe = &card_at(fd)->state.pipes[plane_id - FIRST_PLANE];
	drmModePlane *plane = answer(fd, __func__, sizeof(*plane));

	if (plane)
		*plane = (drmModePlane){ .plane_id = plane_id,
					 .crtc_id = pipe->plane_crtc,
					 .fb_id = pipe->framebuffer,
					 .possible_crtcs = 1U << (plane_id - FIRST_PLANE),
					 .formats = formats,
					 .count_formats = ARRAY_SIZE(formats) };
	return plane;
}

static void add(drmModeObjectProperties *all, bool shown, unsigned id, uint64_t value)
{
	if (!shown)
		return;
	all->props[all->count_props] = id;
	all->prop_values[all->count_props++] = value;
}

drmModeObjectPropertiesPtr drmModeObjectGetProperties(int fd, uint32_t object_id,
						      uint32_t object_type)
{
	drmModeObjectProperties *all = answer(fd, __func__, sizeof(*all));
	const struct fake_card *card = card_at(fd);
	const struct fake_state *state = &card->state;
	bool atomic = fake_file(fd)->atomic;
	uint32_t position = object_id % 100;

	if (!all)
		return NULL;
	all->prop_values = (uint64_t *)(all + 1);
	all->props = (uint32_t *)(all->prop_values + PROPERTY_END);
	if (object_type == DRM_MODE_OBJECT_CONNECTOR) {
		add(all, true, LINK_STATUS, state->links[position].bad);
		uint32_t crtc = state->links[position].crtc;

		add(all, true, DPMS,
		    crtc && !state->pipes[crtc - FIRST_CRTC].asleep ? DRM_MODE_DPMS_ON
								    : DRM_MODE_DPMS_OFF);
		add(all, true, NON_DESKTOP, card->connectors[position].non_desktop);
		add(all, atomic, CRTC_ID, state->links[position].crtc);
		add(all, true, TILE, card->connectors[position].tile ? object_id : 0);
		for (unsigned kind = LEFT_COLORSPACE; kind <= LEFT_HDR; kind++)
			add(all, true, FIRST_LEFTOVER + kind, state->leftovers[kind]);
	} else if (object_type == DRM_MODE_OBJECT_CRTC) {
		add(all, atomic, ACTIVE, state->pipes[position].active);
		add(all, atomic, MODE_ID, 0);
		for (unsigned kind = LEFT_DEGAMMA; kind <= LEFT_GAMMA; kind++)
			add(all, !card->driver.gamma_size, FIRST_LEFTOVER + kind,
			    state->leftovers[kind]);
	} else {
		add(all, true, PLANE_TYPE, DRM_PLANE_TYPE_PRIMARY);
		add(all, atomic, FB_ID, state->pipes[position].framebuffer);
		add(all, atomic, CRTC_ID, state->pipes[position].plane_crtc);
		add(all, atomic, DAMAGE_CLIPS, 0);
		add(all, true, FIRST_LEFTOVER + LEFT_ALPHA,
		    state->leftovers[LEFT_ALPHA] ? 0 : OPAQUE);
	}
	return all;
}

drmModePropertyPtr drmModeGetProperty(int fd, uint32_t propertyId)
{
	static const char *const names[] = {
		[LINK_STATUS] = "link-status",
		[NON_DESKTOP] = "non-desktop",
		[CRTC_ID] = "CRTC_ID",
		[ACTIVE] = "ACTIVE",
		[MODE_ID] = "MODE_ID",
		[PLANE_TYPE] = "type",
		[FB_ID] = "FB_ID",
		[DPMS] = "DPMS",
		[DAMAGE_CLIPS] = "FB_DAMAGE_CLIPS",
		[TILE] = "TILE",
		[FIRST_LEFTOVER + LEFT_COLORSPACE] = "Colorspace",
		[FIRST_LEFTOVER + LEFT_HDR] = "HDR_OUTPUT_METADATA",
		[FIRST_LEFTOVER + LEFT_DEGAMMA] = "DEGAMMA_LUT",
		[FIRST_LEFTOVER + LEFT_CTM] = "CTM",
		[FIRST_LEFTOVER + LEFT_GAMMA] = "GAMMA_LUT",
		[FIRST_LEFTOVER + LEFT_ALPHA] = "alpha",
	};
	drmModePropertyRes *property = answer(fd, __func__, sizeof(*property));

	if (property)
		snprintf(property->name, sizeof(property->name), "%s", names[propertyId]);
	return property;
}
