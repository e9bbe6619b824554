/* SPDX-License-Identifier: MIT */
/* What the parts of the simulated kernel share. */
#ifndef TESTS_UNIT_DRM_FAKE_KERNEL_H
#define TESTS_UNIT_DRM_FAKE_KERNEL_H

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "tests/unit/drm/fake.h"
#include "tests/unit/support/wrap.h"

/* An object's ID is the first of its kind plus its position. */
enum {
	FIRST_CONNECTOR = 100,
	FIRST_ENCODER = 200,
	FIRST_CRTC = 300,
	FIRST_PLANE = 400,
	FIRST_FRAMEBUFFER = 500,
};

/* Property IDs. */
enum fake_property {
	LINK_STATUS = 1,
	NON_DESKTOP,
	CRTC_ID,
	ACTIVE,
	MODE_ID,
	PLANE_TYPE,
	FB_ID,
	DPMS,
	DAMAGE_CLIPS,
	TILE,
	FIRST_LEFTOVER,
	PROPERTY_END = FIRST_LEFTOVER + LEFTOVER_KINDS,
};

/* The usual value of a plane's alpha. */
#define OPAQUE 0xffff

/* An open card. Its descriptor is an eventfd, readable while an event is due. */
struct fake_file {
	struct fake_card *card; /* NULL for a free slot */
	int fd, blobs;
	bool atomic;
};

/* fake_faults.c */

/* Counts a call, and tells whether it is to fail, with errno set to `cause`. */
bool fake_fails(const char *call, int cause);

/* Zeroed memory for free(). It never fails. */
void *fake_allocate(size_t size);

/* fake_dev.c */

struct fake_file *fake_file(int fd);

/* The start of an ioctl. NULL, with errno set, if it is to fail or the card has gone. */
struct fake_file *fake_enter(int fd, const char *call);

/* Sets errno, and gives it negated. */
int fake_error(int cause);

int fake_open_eventfd(void);
void fake_set_readable(int fd, bool readable);

/* fake_clock.c */

void fake_forget_timer(int fd);

/* fake_buffers.c */

struct fake_buffer *fake_create_buffer(struct fake_card *card, uint32_t width, uint32_t height,
				       uint32_t bytes_per_pixel);
void fake_add_framebuffer(struct fake_buffer *buffer, uint32_t format);
struct fake_buffer *fake_find_framebuffer(uint32_t id);
/* The lowest, as drm_mode_object_add() gives it. */
uint32_t fake_free_id(void);

/* Free what a file holds, and every buffer. Each counts what the library left behind. */
int fake_close_buffers(const struct fake_file *file);
int fake_free_buffers(void);

/* fake_commits.c */

/* Switches off the CRTC at this position, with its plane and its connectors. */
void fake_disable(struct fake_state *state, int crtc);

/* Gives the connector that CRTC to itself, as the legacy call does. */
void fake_route(struct fake_state *state, int connector, int crtc, const drmModeModeInfo *mode,
		uint32_t framebuffer);

/* Makes it the card's state, with no checks. */
void fake_take_state(struct fake_card *card, const struct fake_state *next);

/* When the file's next event is due, or NEVER. */
int64_t fake_event_time(const struct fake_file *file);

#endif
