// SPDX-License-Identifier: MIT
/* The device_ops of a KMS card: DRM master, modesets, flips, DPMS and driver quirks. */
#include "drm/kms/card.h"

#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "drm/nodes.h"

/* A card that is removed, or a driver that is stuck, never sends the event. */
#define FLIP_TIMEOUT SECOND
#define USUAL_DEPTH  32

bool card_fail(struct card *card, int cause, struct scanout_error *error, const char *action, ...)
{
	char text[128];
	va_list arguments;

	card->device.gone |= cause == ENODEV;
	va_start(arguments, action);
	vsnprintf(text, sizeof(text), action, arguments);
	va_end(arguments);
	return fail_errno(error, cause, "%s: cannot %s", card->device.path, text);
}

static bool card_acquire(struct device *device, struct scanout_error *error)
{
	struct card *card = card_of(device);

	if (card->master || drmSetMaster(card->node.fd) == 0) {
		card->master = true;
		return true;
	}
	/* Without CAP_SYS_ADMIN, a card that had a master when it was opened gives EACCES. */
	if (errno == EBUSY || errno == EACCES)
		return fail(error, SCANOUT_ERROR_BUSY,
			    "another program owns the display on %s; stop it (a desktop, a splash "
			    "or another scanout), or switch to a text console with Ctrl-Alt-F3",
			    device->path);
	return card_fail(card, errno, error, "become DRM master");
}

/* Drops master even if `master` is false: merely opening a card can make a program its master. */
static void card_release(struct device *device)
{
	drmDropMaster(card_of(device)->node.fd);
	card_of(device)->master = false;
}

static void flip_done(int fd, unsigned sequence, unsigned seconds, unsigned microseconds,
		      unsigned crtc, void *owner)
{
	struct device *device = owner;

	(void)fd, (void)sequence, (void)seconds, (void)microseconds;
	for_each_output(output, device->display)
		if (output->device == device && head_of(output)->crtc == crtc)
			output->flip_deadline = 0;
}

static void card_ready(void *owner)
{
	drmEventContext context = { .version = 3, .page_flip_handler2 = flip_done };

	drmHandleEvent(card_of(owner)->node.fd, &context);
}

static void card_finish_flip(struct scanout_output *output)
{
	struct pollfd node = { .fd = head_fd(head_of(output)), .events = POLLIN };

	while (!output->removed && clock_now() < output->flip_deadline)
		if (poll(&node, 1, milliseconds_until(output->flip_deadline)) > 0)
			card_ready(output->device);
	output->flip_deadline = 0;
}

/* Returns the CRTC that drives the head's connector now, or NULL for none or on failure. */
static drmModeCrtc *get_current_crtc(const struct head *head)
{
	int fd = head_fd(head);
	drmModeConnector *connector = drmModeGetConnectorCurrent(fd, head->connector);
	uint32_t current, possible;
	bool routed = connector && query_routes(fd, connector, &current, &possible) && current;

	drmModeFreeConnector(connector);
	return routed ? drmModeGetCrtc(fd, current) : NULL;
}

/* Whether the monitor is showing the head's mode already. When in doubt, it is not. */
static bool mode_is_set(const struct head *head)
{
	drmModeCrtc *crtc = get_current_crtc(head);
	struct properties state;
	bool set = crtc && crtc->crtc_id == head->crtc && crtc->mode_valid &&
		   mode_equal(&crtc->mode, &head->mode) &&
		   query_properties(head_fd(head), head->connector, DRM_MODE_OBJECT_CONNECTOR,
				    &state) &&
		   state.value[PROPERTY_DPMS] == DRM_MODE_DPMS_ON &&
		   state.value[PROPERTY_LINK_STATUS] == DRM_MODE_LINK_STATUS_GOOD;

	drmModeFreeCrtc(crtc);
	return set;
}

/* Returns the bits per pixel that the head's CRTC shows, or 0 if it shows nothing. */
static uint32_t shown_depth(const struct head *head)
{
	drmModeCrtc *crtc = drmModeGetCrtc(head_fd(head), head->crtc);
	drmModeFB *frame =
		crtc && crtc->buffer_id ? drmModeGetFB(head_fd(head), crtc->buffer_id) : NULL;
	uint32_t depth = frame ? frame->bpp : 0;

	if (frame && frame->handle)
		drmCloseBufferHandle(head_fd(head), frame->handle);
	drmModeFreeFB(frame);
	drmModeFreeCrtc(crtc);
	return depth;
}

/*
 * On a card that sets the format only when a CRTC is enabled, disables the CRTC if its depth is not
 * `depth`. Returns the depth that was shown, or 0 on any other card.
 */
static uint32_t make_ready_for_depth(const struct head *head, uint32_t depth)
{
	const struct card *card = card_of(head->output.device);
	uint32_t shown = card->keeps_format ? shown_depth(head) : 0;

	if (card->keeps_format && shown != depth)
		card_disable_crtc(card, head->crtc);
	return shown;
}

/* A driver with no property for its gamma table has only the legacy call. */
static void straighten_gamma(const struct head *head)
{
	int fd = head_fd(head);
	drmModeCrtc *crtc = drmModeGetCrtc(fd, head->crtc);
	uint32_t size = crtc && crtc->gamma_size > 1 ? (uint32_t)crtc->gamma_size : 0;
	uint16_t *ramp = size ? calloc(size, sizeof(*ramp)) : NULL;
	struct properties state;

	if (ramp && query_properties(fd, head->crtc, DRM_MODE_OBJECT_CRTC, &state) &&
	    !state.id[PROPERTY_GAMMA]) {
		for (uint32_t i = 0; i < size; i++)
			ramp[i] = (uint16_t)((uint64_t)i * UINT16_MAX / (size - 1));
		drmModeCrtcSetGamma(fd, head->crtc, size, ramp, ramp, ramp);
	}
	free(ramp);
	drmModeFreeCrtc(crtc);
}

static bool check_commit(struct head *head, int result, struct scanout_error *error)
{
	return result == 0 ||
	       card_fail(card_of(head->output.device), -result, error, "show %dx%d on %s",
			 head->mode.hdisplay, head->mode.vdisplay, head->output.name);
}

static bool light(struct head *head, const struct buffer *buffer, struct scanout_error *error)
{
	uint32_t shown =
		make_ready_for_depth(head, 8 * (uint32_t)format_bytes(buffer->canvas.format));

	if (!head->inherited_depth)
		head->inherited_depth = shown ? shown : USUAL_DEPTH;
	if (!check_commit(head, card_of(head->output.device)->commit->light(head, buffer), error))
		return false;
	head->refusals = 0;
	/* virtio, qxl, vmwgfx and vbox hide a pointer's plane from atomic clients. */
	drmModeSetCursor(head_fd(head), head->crtc, 0, 0, 0);
	straighten_gamma(head);
	return true;
}

/*
 * A change of mode wipes video memory on some cards, so it is made before anything is drawn. With
 * no change, the old picture stays until the new one is complete.
 */
static bool card_prepare(struct scanout_output *output, struct buffer *buffer,
			 struct scanout_error *error)
{
	const struct commit_ops *commit = card_of(output->device)->commit;
	struct head *head = head_of(output);

	if (!mode_is_set(head))
		return light(head, buffer, error);
	return !commit->test || check_commit(head, commit->test(head, buffer), error);
}

static bool card_show(struct scanout_output *output, struct buffer *buffer,
		      const struct damage *damage, struct scanout_error *error)
{
	struct card *card = card_of(output->device);
	struct head *head = head_of(output);
	int result;

	if (!output->lit)
		return light(head, buffer, error);
	if (buffer == output->front) {
		result = dumb_flush(card, buffer, damage);
		return result == 0 || card_fail(card, -result, error, "update %s", output->name);
	}
	/* A commit that blocks gets past a flip that is overdue, or a driver that cannot flip. */
	if (card->commit->flip(head, buffer, damage) != 0)
		return light(head, buffer, error);
	output->flip_deadline = clock_now() + FLIP_TIMEOUT;
	return true;
}

static enum frame_owner card_whose_frame(struct scanout_output *output)
{
	drmModeCrtc *crtc = get_current_crtc(head_of(output));
	uint32_t shown = crtc ? crtc->buffer_id : 0;

	drmModeFreeCrtc(crtc);
	return residents_classify(card_of(output->device), shown);
}

/* The console and a compositor assume that a format can change with no modeset. */
static void card_prepare_handover(struct scanout_output *output)
{
	const struct card *card = card_of(output->device);

	if (card->keeps_format && card->master && card_whose_frame(output) == FRAME_OF_OURS)
		make_ready_for_depth(head_of(output), head_of(output)->inherited_depth);
}

static void card_restore(struct scanout_output *output)
{
	struct head *head = head_of(output);
	drmModeCrtc *old = &head->inherited;

	card_prepare_handover(output);
	if (old->buffer_id && old->crtc_id == head->crtc)
		drmModeSetCrtc(head_fd(head), head->crtc, old->buffer_id, old->x, old->y,
			       &head->connector, 1, &old->mode);
}

/* DPMS keeps the mode and the buffer, and every driver has it, atomic or not. */
static bool card_switch_off(struct scanout_output *output, struct scanout_error *error)
{
	struct card *card = card_of(output->device);
	uint32_t connector = head_of(output)->connector;
	struct properties state;
	int result;

	if (!query_properties(card->node.fd, connector, DRM_MODE_OBJECT_CONNECTOR, &state))
		return card_fail(card, errno, error, "read the state of %s", output->name);
	if (state.value[PROPERTY_DPMS] != DRM_MODE_DPMS_ON ||
	    card_whose_frame(output) == FRAME_OF_NOBODY)
		return true;
	if (!device_enter(&card->device, error))
		return false;
	result = drmModeObjectSetProperty(card->node.fd, connector, DRM_MODE_OBJECT_CONNECTOR,
					  state.id[PROPERTY_DPMS], DRM_MODE_DPMS_OFF);
	device_leave(&card->device);
	return result == 0 || card_fail(card, -result, error, "switch %s off", output->name);
}

static void card_destroy(struct device *device)
{
	trigger_close(&card_of(device)->node);
	free(device);
}

int card_open_node(const char *path, bool *atomic, struct scanout_error *error)
{
	const char *legacy = getenv("SCANOUT_LEGACY");
	int fd = node_open(path, error);

	if (fd < 0)
		return -1;
	drmSetClientCap(fd, DRM_CLIENT_CAP_UNIVERSAL_PLANES, 1);
	*atomic = !(legacy && !strcmp(legacy, "1")) &&
		  drmSetClientCap(fd, DRM_CLIENT_CAP_ATOMIC, 1) == 0;
	return fd;
}

/* A card that only renders has no resources at all, or no CRTC among them. */
static bool check_can_display(int fd, const char *path, struct scanout_error *error)
{
	drmModeRes *resources = drmModeGetResources(fd);
	bool has_crtc = resources && resources->count_crtcs > 0;

	if (!resources && !means_render_only(errno))
		return fail_errno(error, errno, "%s: cannot list the connectors", path);
	drmModeFreeResources(resources);
	return has_crtc || fail(error, SCANOUT_ERROR_NO_DISPLAY,
				"%s only renders, and drives no display; `scanout info` lists the "
				"devices",
				path);
}

static void read_driver(struct card *card)
{
	drmVersion *version = drmGetVersion(card->node.fd);
	const char *name = version ? version->name : "";
	uint64_t depth = 0;

	/* cirrus in Linux 6.1 converts wide frames to 24 bits, but places damage as for 32. */
	card->flushes_whole_rows = !strcmp(name, "cirrus");
	/* These set the format only in mxsfb_crtc_atomic_enable() and its lcdif twin. */
	card->keeps_format = !strcmp(name, "mxsfb-drm") || !strcmp(name, "imx-lcdif");
	/* A panel of 16 bits takes XRGB8888 too, but cuts it down with no dither. */
	drmGetCap(card->node.fd, DRM_CAP_DUMB_PREFERRED_DEPTH, &depth);
	/* pl111 does not ask for 16, but on most boards pl111_mode_valid() allows no more. */
	card->usual_format = depth == 16 || !strcmp(name, "pl111") ? SCANOUT_FORMAT_RGB565
								   : SCANOUT_FORMAT_XRGB8888;
	drmFreeVersion(version);
}

struct device *card_open(struct scanout_display *display, const char *path,
			 struct scanout_error *error)
{
	static const struct device_ops ops = {
		.scan = card_scan,
		.destroy = card_destroy,
		.acquire = card_acquire,
		.release = card_release,
		.create_buffer = dumb_create,
		.destroy_buffer = dumb_destroy,
		.prepare = card_prepare,
		.show = card_show,
		.find_remedy = ladder_descend,
		.prepare_handover = card_prepare_handover,
		.finish_flip = card_finish_flip,
		.restore = card_restore,
		.whose_frame = card_whose_frame,
		.switch_off = card_switch_off,
		.can_flip = true,
		.has_console = true,
	};
	struct card *card = calloc(1, sizeof(*card));
	bool atomic;
	int fd;

	if (!card) {
		fail_memory(error);
		return NULL;
	}
	fd = card_open_node(path, &atomic, error);
	if (fd < 0 || !trigger_open(&card->node, display->epoll, fd, card_ready, card, error) ||
	    !check_can_display(fd, path, error)) {
		card_destroy(&card->device);
		return NULL;
	}
	card->device = (struct device){ .ops = &ops, .display = display };
	read_driver(card);
	card->commit = atomic ? &atomic_commit_ops : &legacy_commit_ops;
	return &card->device;
}
