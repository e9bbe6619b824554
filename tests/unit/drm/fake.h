/* SPDX-License-Identifier: MIT */
/*
 * A simulated kernel, as a test sees it: cards, monitors, other programs and a clock that moves
 * only while the library waits. It stands in for libdrm and for /dev at link time.
 */
#ifndef TESTS_UNIT_DRM_FAKE_H
#define TESTS_UNIT_DRM_FAKE_H

#include <xf86drm.h>
#include <xf86drmMode.h>

#include "base/trigger.h"
#include "tests/unit/support/test.h"

#define FAKE_CARDS	4
#define FAKE_CONNECTORS 4
#define FAKE_CRTCS	3
#define FAKE_MODES	3

/* What lies between the end of one row of a buffer and the start of the next. */
#define FAKE_PADDING 0xa5

struct fake_monitor {
	drmModeConnection status;
	drmModeModeInfo modes[FAKE_MODES];
	int mode_count;
};

struct fake_connector {
	struct fake_card *card;
	uint32_t type, possible_crtcs;
	bool non_desktop;
	const char *tile;	     /* the TILE property; or NULL */
	bool shares_encoder;	     /* with the others that have this */
	struct fake_monitor monitor; /* what is on the cable */
	struct fake_monitor probed;  /* what the kernel knows of it */
};

/* What one driver does in a way of its own. All zero is a driver that refuses nothing. */
struct fake_driver {
	const char *name;
	int widest[FAKE_CRTCS]; /* of the modes that each CRTC takes; 0 for any */
	size_t pool;		/* bytes for all buffers together; 0 for no limit */
	size_t pinnable; /* bytes of a buffer that can be shown, or 0; TEST_ONLY ignores it */
	uint64_t preferred_depth;
	bool can_disable_primary; /* so a CRTC outlasts its framebuffer */
	bool keeps_format;	  /* until a modeset */
	int gamma_size;		  /* of a table that is no property */
};

/* fake_drivers.c names the function in Linux that each quirk comes from. */
extern const struct fake_driver fake_rockchip, fake_sun4i, fake_i915, fake_mxsfb, fake_lcdif,
	fake_mipi_dbi, fake_virtio, fake_radeon, fake_hibmc;

/* The properties that outlast a master, as they differ from the usual. */
enum fake_leftover {
	LEFT_COLORSPACE,
	LEFT_HDR,
	LEFT_DEGAMMA,
	LEFT_CTM,
	LEFT_GAMMA,
	LEFT_ALPHA,
	LEFTOVER_KINDS
};

/* All that a commit can change. Each CRTC has one plane, its primary. */
struct fake_state {
	struct fake_link {
		uint32_t crtc;
		bool bad;
	} links[FAKE_CONNECTORS];
	struct fake_pipe {
		bool active, asleep;
		drmModeModeInfo mode;
		uint32_t framebuffer, plane_crtc;
	} pipes[FAKE_CRTCS];
	bool leftovers[LEFTOVER_KINDS]; /* one set serves the whole card */
};

struct fake_flip {
	struct fake_file *file; /* NULL unless its event is still to be read */
	int64_t time;
	uint32_t from;
	void *data;
};

struct fake_card {
	bool present;
	bool is_orphan; /* its node is still there, with no driver behind it */
	struct fake_driver driver;
	int crtc_count;		  /* 0 for a card that only renders */
	uint32_t pitch_alignment; /* in bytes */
	bool has_vblank;	  /* else a flip is complete at once */
	bool loses_events;
	bool needs_flush;
	bool owned; /* another program is its master */

	struct fake_connector connectors[FAKE_CONNECTORS];
	int connector_count;
	struct fake_file *master;
	struct fake_state state;
	struct fake_flip flips[FAKE_CRTCS];

	uint32_t scanned_formats[FAKE_CRTCS]; /* as of the last modeset */
	bool has_cursor, has_bent_gamma;

	int modesets, flip_count, busy_flips;
	int blackouts; /* a framebuffer was removed while it was on screen */
};

struct fake_buffer {
	struct fake_card *card;
	uint8_t *bytes; /* NULL for a free slot */
	uint32_t width, height, pitch, format;
	uint64_t modifier;
	struct fake_file *holder, *creator; /* of its handle and of its framebuffer */
	uint32_t framebuffer;
	int mappings;
};

extern struct fake {
	bool running; /* else the clock and the heap are the real ones, and /dev is empty */
	bool atomic;
	const char *command_line;
	int64_t now;
	int wakeups;
	struct fake_card cards[FAKE_CARDS];

	/* The call with this number fails, and `failed` names it. */
	long calls, failing_call;
	const char *failed;
	/* So do the next `refusals` calls that have their name in this text. */
	const char *refused;
	int refusals;

	int allocations, descriptors;
	int abandoned; /* objects that were left for the closing of a card to free */
} fake;

/* Starts a machine with no cards. */
void fake_boot(bool atomic);

/* Ends it, and counts the memory, descriptors, mappings and objects that were never given back. */
int fake_halt(void);

/* Like the kernel, these calls announce each change with a uevent. */
struct fake_card *fake_add_card(int number, int crtc_count);
void fake_remove_card(struct fake_card *card);
struct fake_connector *fake_add_connector(struct fake_card *card, uint32_t type);
void fake_plug(struct fake_connector *connector, int width, int height);
void fake_unplug(struct fake_connector *connector);
void fake_uevent(void);

/* At 60 Hz. */
drmModeModeInfo fake_mode(int width, int height, uint32_t type);

/* The console or another program shows a frame in the monitor's first mode, by this CRTC. */
struct fake_buffer *fake_show_foreign(struct fake_connector *connector, int crtc);

/* The kernel puts back a frame that was shown before, as it does for its console. */
void fake_show_again(struct fake_connector *connector, int crtc, const struct fake_buffer *buffer);

/* The buffer that the monitor is being sent at this instant; NULL if it is dark or garbled. */
const struct fake_buffer *fake_screen(const struct fake_connector *connector);

#endif
