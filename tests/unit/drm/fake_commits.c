// SPDX-License-Identifier: MIT
/* Atomic and legacy commits, which pass the same checks, and the events of their flips. */
#include "tests/unit/drm/fake_kernel.h"

#define FLIP	(DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT)
#define REFRESH (SECOND / 60)

/* libdrm leaves it opaque, and so gives its name. */
struct _drmModeAtomicReq { /* NOLINT(bugprone-reserved-identifier) */
	struct change {
		uint32_t object, property;
		uint64_t value;
	} changes[48];
	int count;
};

/* No commit needs more than one blob. */
static drmModeModeInfo blob;

void fake_disable(struct fake_state *state, int crtc)
{
	state->pipes[crtc] = (struct fake_pipe){ 0 };
	for (int i = 0; i < FAKE_CONNECTORS; i++)
		if ((int)state->links[i].crtc == FIRST_CRTC + crtc)
			state->links[i].crtc = 0;
}

void fake_route(struct fake_state *state, int connector, int crtc, const drmModeModeInfo *mode,
		uint32_t framebuffer)
{
	uint32_t id = FIRST_CRTC + (uint32_t)crtc;

	if (state->links[connector].crtc)
		fake_disable(state, (int)state->links[connector].crtc - FIRST_CRTC);
	fake_disable(state, crtc);
	state->links[connector] = (struct fake_link){ .crtc = id };
	state->pipes[crtc] = (struct fake_pipe){
		.active = true, .mode = *mode, .framebuffer = framebuffer, .plane_crtc = id
	};
}

static uint32_t connectors_on(const struct fake_state *state, int crtc)
{
	uint32_t connectors = 0;

	for (int i = 0; i < FAKE_CONNECTORS; i++)
		if ((int)state->links[i].crtc == FIRST_CRTC + crtc)
			connectors |= 1U << i;
	return connectors;
}

static bool is_valid(const struct fake_card *card, const struct fake_state *state, int crtc)
{
	const struct fake_pipe *pipe = &state->pipes[crtc];
	const struct fake_buffer *buffer = fake_find_framebuffer(pipe->framebuffer);
	uint32_t connectors = connectors_on(state, crtc);

	if (!pipe->active)
		return !connectors && !pipe->framebuffer && !pipe->plane_crtc &&
		       !pipe->mode.hdisplay;
	if (__builtin_popcount(connectors) != 1 ||
	    !(card->connectors[__builtin_ctz(connectors)].possible_crtcs >> crtc & 1) ||
	    (card->driver.widest[crtc] && pipe->mode.hdisplay > card->driver.widest[crtc]))
		return false;
	if (!pipe->framebuffer)
		return card->driver.can_disable_primary && !pipe->plane_crtc;
	return (int)pipe->plane_crtc == FIRST_CRTC + crtc && buffer && buffer->card == card &&
	       buffer->width == pipe->mode.hdisplay && buffer->height == pipe->mode.vdisplay;
}

static int count_sharers(const struct fake_card *card, const struct fake_state *state)
{
	int count = 0;

	for (int i = 0; i < card->connector_count; i++)
		count += card->connectors[i].shares_encoder && state->links[i].crtc;
	return count;
}

static bool is_modeset(const struct fake_state *old, const struct fake_state *next, int crtc)
{
	return connectors_on(next, crtc) != connectors_on(old, crtc) ||
	       memcmp(&next->pipes[crtc].mode, &old->pipes[crtc].mode,
		      offsetof(drmModeModeInfo, vrefresh)) != 0;
}

void fake_take_state(struct fake_card *card, const struct fake_state *next)
{
	for (int i = 0; i < card->crtc_count; i++) {
		const struct fake_buffer *buffer =
			fake_find_framebuffer(next->pipes[i].framebuffer);

		if (buffer && (!card->driver.keeps_format || is_modeset(&card->state, next, i)))
			card->scanned_formats[i] = buffer->format;
	}
	card->state = *next;
}

static int commit(struct fake_file *file, const struct fake_state *next, uint32_t flags,
		  int flipped, void *data)
{
	struct fake_card *card = file->card;
	struct fake_flip *flip = &card->flips[flipped];
	const struct fake_buffer *shown = fake_find_framebuffer(next->pipes[flipped].framebuffer);
	int modesets = 0;

	if (card->master != file)
		return fake_error(EACCES);
	for (int i = 0; i < card->crtc_count; i++) {
		if (!is_valid(card, next, i))
			return fake_error(EINVAL);
		modesets += is_modeset(&card->state, next, i);
	}
	if (count_sharers(card, next) > 1)
		return fake_error(EINVAL);
	if (modesets && !(flags & DRM_MODE_ATOMIC_ALLOW_MODESET))
		return fake_error(EINVAL);
	if (flags & DRM_MODE_ATOMIC_TEST_ONLY)
		return 0;
	if (shown && card->driver.pinnable && shown->pitch * shown->height > card->driver.pinnable)
		return fake_error(ENOMEM);
	if (flags == FLIP && fake.now < flip->time) {
		card->busy_flips++;
		return fake_error(EBUSY);
	}
	if (flags == FLIP) {
		*flip = (struct fake_flip){
			.file = card->loses_events ? NULL : file,
			.time = card->has_vblank ? (fake.now / REFRESH + 1) * REFRESH : fake.now,
			.from = card->state.pipes[flipped].framebuffer,
			.data = data,
		};
		card->flip_count++;
	} else {
		fake.now = MAX(fake.now, flip->time);
	}
	card->modesets += modesets;
	fake_take_state(card, next);
	return 0;
}

int drmModeSetCrtc(int fd, uint32_t crtcId, uint32_t bufferId, uint32_t x, uint32_t y,
		   uint32_t *connectors, int count, drmModeModeInfoPtr mode)
{
	struct fake_file *file = fake_enter(fd, __func__);
	int crtc = (int)crtcId - FIRST_CRTC;
	struct fake_state next;

	if (!file)
		return -errno;
	REQUIRE(count == !!mode && !x && !y);
	next = file->card->state;
	if (mode)
		fake_route(&next, (int)*connectors - FIRST_CONNECTOR, crtc, mode, bufferId);
	else
		fake_disable(&next, crtc);
	/* The legacy call takes a shared encoder from whichever connector has it. */
	for (int i = 0; mode && count_sharers(file->card, &next) > 1; i++)
		if (file->card->connectors[i].shares_encoder && next.links[i].crtc &&
		    next.links[i].crtc != crtcId)
			fake_disable(&next, (int)next.links[i].crtc - FIRST_CRTC);
	return commit(file, &next, DRM_MODE_ATOMIC_ALLOW_MODESET, crtc, NULL);
}

int drmModePageFlip(int fd, uint32_t crtc_id, uint32_t fb_id, uint32_t flags, void *user_data)
{
	struct fake_file *file = fake_enter(fd, __func__);
	int crtc = (int)crtc_id - FIRST_CRTC;
	struct fake_state next;

	if (!file)
		return -errno;
	next = file->card->state;
	next.pipes[crtc].framebuffer = fb_id;
	return commit(file, &next, flags | DRM_MODE_ATOMIC_NONBLOCK, crtc, user_data);
}

static void set_leftover(struct fake_state *state, uint32_t property, uint64_t value)
{
	state->leftovers[property - FIRST_LEFTOVER] =
		value != (property == FIRST_LEFTOVER + LEFT_ALPHA ? OPAQUE : 0);
}

int drmModeObjectSetProperty(int fd, uint32_t object_id, uint32_t object_type, uint32_t property_id,
			     uint64_t value)
{
	struct fake_file *file = fake_enter(fd, __func__);
	uint32_t crtc;

	if (!file)
		return -errno;
	if (file->card->master != file)
		return fake_error(EACCES);
	if (property_id >= FIRST_LEFTOVER) {
		set_leftover(&file->card->state, property_id, value);
		return 0;
	}
	REQUIRE(object_type == DRM_MODE_OBJECT_CONNECTOR && property_id == DPMS);
	crtc = file->card->state.links[object_id - FIRST_CONNECTOR].crtc;
	if (crtc)
		file->card->state.pipes[crtc - FIRST_CRTC].asleep = value != DRM_MODE_DPMS_ON;
	return 0;
}

int drmModeSetCursor(int fd, uint32_t crtcId, uint32_t bo_handle, uint32_t width, uint32_t height)
{
	(void)crtcId, (void)width, (void)height;
	fake_file(fd)->card->has_cursor = bo_handle;
	return 0;
}

/* Defined under another name, since libdrm's versions differ in whether the tables are const. */
int fake_set_gamma(int fd, uint32_t crtc_id, uint32_t size, const uint16_t *red,
		   const uint16_t *green, const uint16_t *blue) __asm__("drmModeCrtcSetGamma");

int fake_set_gamma(int fd, uint32_t crtc_id, uint32_t size, const uint16_t *red,
		   const uint16_t *green, const uint16_t *blue)
{
	struct fake_card *card = fake_file(fd)->card;

	(void)crtc_id;
	REQUIRE((int)size == card->driver.gamma_size);
	card->has_bent_gamma = false;
	for (uint32_t i = 0; i < size; i++)
		card->has_bent_gamma |=
			red[i] != i * 257 || green[i] != red[i] || blue[i] != red[i];
	return 0;
}

int drmModeDirtyFB(int fd, uint32_t bufferId, drmModeClipPtr clips, uint32_t num_clips)
{
	struct fake_file *file = fake_enter(fd, __func__);

	(void)clips, (void)num_clips;
	if (!file)
		return -errno;
	REQUIRE(fake_find_framebuffer(bufferId));
	if (file->card->master != file)
		return fake_error(EACCES);
	return file->card->needs_flush ? 0 : fake_error(ENOSYS);
}

drmModeAtomicReqPtr drmModeAtomicAlloc(void)
{
	return calloc(1, sizeof(drmModeAtomicReq));
}

void drmModeAtomicFree(drmModeAtomicReqPtr req)
{
	free(req);
}

int drmModeAtomicAddProperty(drmModeAtomicReqPtr req, uint32_t object_id, uint32_t property_id,
			     uint64_t value)
{
	if (fake_fails(__func__, ENOMEM))
		return -ENOMEM;
	REQUIRE(req->count < (int)ARRAY_SIZE(req->changes));
	req->changes[req->count] = (struct change){ object_id, property_id, value };
	return ++req->count;
}

int drmModeCreatePropertyBlob(int fd, const void *data, size_t size, uint32_t *id)
{
	if (!fake_enter(fd, __func__))
		return -errno;
	memcpy(&blob, data, MIN(size, sizeof(blob)));
	*id = fake_free_id();
	fake_file(fd)->blobs++;
	return 0;
}

int drmModeDestroyPropertyBlob(int fd, uint32_t id)
{
	REQUIRE(id == fake_free_id() && fake_file(fd)->blobs--);
	return 0;
}

static void apply(struct fake_state *state, struct change change)
{
	uint32_t position = change.object % 100, value = (uint32_t)change.value;

	if (change.property >= FIRST_LEFTOVER)
		set_leftover(state, change.property, value);
	else if (change.property == LINK_STATUS)
		state->links[position].bad = value;
	else if (change.property == CRTC_ID && change.object < FIRST_PLANE)
		state->links[position].crtc = value;
	else if (change.property == CRTC_ID)
		state->pipes[position].plane_crtc = value;
	else if (change.property == ACTIVE) {
		state->pipes[position].active = value;
		state->pipes[position].asleep = false;
	} else if (change.property == MODE_ID)
		state->pipes[position].mode = value ? blob : (drmModeModeInfo){ 0 };
	else if (change.property == FB_ID)
		state->pipes[position].framebuffer = value;
}

int drmModeAtomicCommit(int fd, drmModeAtomicReqPtr req, uint32_t flags, void *user_data)
{
	struct fake_file *file = fake_enter(fd, __func__);
	struct fake_state next;
	int crtc = 0;

	if (!file)
		return -errno;
	REQUIRE(file->atomic);
	next = file->card->state;
	for (int i = 0; i < req->count; i++) {
		apply(&next, req->changes[i]);
		if (req->changes[i].property == FB_ID)
			crtc = (int)req->changes[i].object - FIRST_PLANE;
	}
	return commit(file, &next, flags, crtc, user_data);
}

int64_t fake_event_time(const struct fake_file *file)
{
	int64_t time = NEVER;

	for (int i = 0; i < FAKE_CRTCS; i++)
		if (file->card->flips[i].file == file)
			time = MIN(time, file->card->flips[i].time);
	return time;
}

int drmHandleEvent(int fd, drmEventContextPtr evctx)
{
	struct fake_file *file = fake_file(fd);

	for (unsigned i = 0; i < FAKE_CRTCS; i++) {
		struct fake_flip *flip = &file->card->flips[i];

		if (flip->file == file && flip->time <= fake.now) {
			flip->file = NULL;
			evctx->page_flip_handler2(fd, 0, 0, 0, FIRST_CRTC + i, flip->data);
		}
	}
	fake_set_readable(fd, false);
	return 0;
}
