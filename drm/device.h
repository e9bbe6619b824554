/* SPDX-License-Identifier: MIT */
/*
 * A device is a source of outputs: a card, an fbdev node, memory or a window. The rest of the
 * display knows no more of one than is here.
 */
#ifndef DRM_DEVICE_H
#define DRM_DEVICE_H

#include <scanout/display.h>

#include "raster/canvas.h"

struct device;

struct buffer {
	struct scanout_canvas canvas; /* no pixels until it is created */
	size_t mapped;		      /* bytes of the device's memory; 0 for ordinary memory */
	uint32_t handle, framebuffer;
	/* As scanout_output_buffer_age() returns it. */
	int age;
};

/* More rectangles than this are merged, which also keeps within what DirtyFB takes. */
#define MAX_DAMAGE 64

/* Rectangles that lie inside a buffer and are not empty. */
struct damage {
	struct scanout_rect rects[MAX_DAMAGE];
	size_t count;
};

enum frame_owner {
	FRAME_OF_NOBODY, /* the output is dark */
	FRAME_OF_OURS,
	FRAME_OF_CONSOLE, /* the kernel's own */
	FRAME_OF_ANOTHER,
};

/* The result of looking for another way to light an output. */
enum remedy {
	REMEDY_RETRY, /* the refusal was a passing one */
	REMEDY_FOUND, /* the output is set up another way, and may have another shape */
	REMEDY_NONE,
};

/* Only `scan` and `destroy` are required. A call that finds the hardware gone sets `gone`. */
struct device_ops {
	/* Adds, reshapes and removes outputs to match the hardware. `probe` forces a probe. */
	bool (*scan)(struct device *device, bool probe, struct scanout_error *error);
	void (*destroy)(struct device *device);

	/* Takes or gives up the right to show frames. */
	bool (*acquire)(struct device *device, struct scanout_error *error);
	void (*release)(struct device *device);

	/* Creates a black buffer of the output's shape. If NULL, ordinary memory is used. */
	bool (*create_buffer)(struct scanout_output *output, struct buffer *buffer,
			      struct scanout_error *error);
	void (*destroy_buffer)(struct device *device, struct buffer *buffer);

	/* Called before the first drawing on an output that is not lit. */
	bool (*prepare)(struct scanout_output *output, struct buffer *buffer,
			struct scanout_error *error);
	/* Lights the output with the buffer, flips to it, or flushes it if it is the front one. */
	bool (*show)(struct scanout_output *output, struct buffer *buffer,
		     const struct damage *damage, struct scanout_error *error);
	/* Called when one of the last three fails. With REMEDY_FOUND, `change` describes it. */
	enum remedy (*find_remedy)(struct scanout_output *output, struct scanout_error *change);
	/* Returns once no flip is under way. */
	void (*finish_flip)(struct scanout_output *output);
	/* Called before the console or a successor may show a frame. */
	void (*prepare_handover)(struct scanout_output *output);
	/* Puts back what the output showed before, as far as it can. */
	void (*restore)(struct scanout_output *output);
	enum frame_owner (*whose_frame)(struct scanout_output *output);
	/* Puts the monitor to sleep, if it is awake. Lighting the output wakes it. */
	bool (*switch_off)(struct scanout_output *output, struct scanout_error *error);

	/* The device's own input. `has_event` covers events that no descriptor announces. */
	bool (*has_event)(const struct device *device);
	bool (*take_event)(struct device *device, struct scanout_event *event);

	bool can_flip;
	bool has_console; /* the kernel's text console may be drawn on it */
};

struct device {
	const struct device_ops *ops;
	struct scanout_display *display;
	struct device *next;
	char *path;
	uint8_t *mapping; /* its memory, if frames are copied there */
	size_t mapped;
	bool gone; /* destroy the device after its last output */
};

/*
 * Each returns a device of its own kind with `ops` and `display` set. A card that only renders
 * fails with SCANOUT_ERROR_NO_DISPLAY.
 */
typedef struct device *device_open_fn(struct scanout_display *display, const char *path,
				      struct scanout_error *error);
device_open_fn card_open, fbdev_open, memory_open, window_open;

#endif
