/* SPDX-License-Identifier: MIT */
/* One screen: its shape, its buffers and when it wants a frame. */
#ifndef DRM_OUTPUT_H
#define DRM_OUTPUT_H

#include "drm/display.h"

#define OUTPUT_NAME_SIZE 32

/* An output's size and format as it is scanned, before any rotation or margin. */
struct output_shape {
	int width, height;
	enum scanout_format format;
	int grays;			   /* 0 for colour */
	enum scanout_rotation orientation; /* the turn that the panel's mounting calls for */
	double refresh;			   /* 0 if unknown */
	struct scanout_point primaries[3]; /* all zero if unknown */
};

/* A device may put this at the start of a larger struct of its own. */
struct scanout_output {
	struct device *device;
	struct scanout_output *next;
	char name[OUTPUT_NAME_SIZE];
	struct output_shape shape;
	void *data;

	struct buffer buffers[2];
	struct buffer *front;  /* last presented */
	struct buffer *back;   /* being drawn; NULL between frames */
	struct buffer retired; /* no longer drawn on, but on screen until the next frame is */
	struct buffer shadow;
	struct scanout_canvas *inside;	 /* the back buffer without its margin */
	struct scanout_canvas window;	 /* what that points to, if there is a margin */
	struct scanout_rect last_damage; /* what the buffer that is not in front has missed */

	bool lit;	       /* the screen shows `front` */
	bool stale;	       /* the next frame starts from new buffers */
	bool refused;	       /* the driver refused a frame; none is shown until the next scan */
	bool is_dark;	       /* no configuration works, so the next event removes the output */
	bool single;	       /* there was no room for a second buffer */
	bool prefers_flipping; /* flip even though `page_flip` is off */
	bool removed;
	bool may_borrow; /* the next frame may take master, though the display is released */

	bool wants_frame;
	int64_t next_frame;    /* no sooner than this */
	int64_t flip_deadline; /* when to give up on the flip that is under way; 0 if none is */
};

/* Appends a zeroed struct of `size` bytes to the display's outputs. It needs a shape next. */
struct scanout_output *output_add(struct device *device, size_t size, const char *name,
				  struct scanout_error *error);

/* Unlinks the output. It is freed after SCANOUT_EVENT_OUTPUT_REMOVED has been read. */
void output_remove(struct scanout_output *output);
void output_destroy(struct scanout_output *output);

void output_set_shape(struct scanout_output *output, struct output_shape shape);

/* Returns the margin in pixels. One that would leave no picture is 0, and fails the check. */
int output_margin(const struct scanout_output *output);
bool output_check_margin(const struct scanout_output *output, struct scanout_error *error);

/* The picture is lost: asks for a frame, which will start from black. */
void output_invalidate(struct scanout_output *output);

/* Frees all the output's buffers, none of which may be on screen. */
void output_drop_buffers(struct scanout_output *output);

/* Returns whose frame is on screen, or FRAME_OF_NOBODY on a device that cannot tell. */
enum frame_owner output_whose_frame(struct scanout_output *output);

/* Returns when to send SCANOUT_EVENT_FRAME, or NEVER. */
int64_t output_frame_time(const struct scanout_output *output);

/* Counts a frame as started, so that the next is one refresh later. */
void output_pace(struct scanout_output *output, int64_t now);

bool buffer_create_in_memory(struct buffer *buffer, int width, int height,
			     enum scanout_format format, struct scanout_error *error);
void buffer_destroy(struct device *device, struct buffer *buffer);

#endif
