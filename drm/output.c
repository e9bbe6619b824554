// SPDX-License-Identifier: MIT
/* An output's lifetime, geometry and frame pacing, and its public accessors. */
#include "drm/output.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "base/error.h"

#define USUAL_REFRESH 60

static void append(struct scanout_output **list, struct scanout_output *output)
{
	while (*list)
		list = &(*list)->next;
	*list = output;
	output->next = NULL;
}

struct scanout_output *output_add(struct device *device, size_t size, const char *name,
				  struct scanout_error *error)
{
	struct scanout_output *output = calloc(1, size);

	if (!output) {
		fail_memory(error);
		return NULL;
	}
	output->device = device;
	snprintf(output->name, sizeof(output->name), "%s", name);
	append(&device->display->outputs, output);
	return output;
}

void output_remove(struct scanout_output *output)
{
	struct scanout_display *display = output->device->display;
	struct scanout_output **link = &display->outputs;

	while (*link != output)
		link = &(*link)->next;
	*link = output->next;
	output->removed = true;
	input_forget(display, output);
	append(&display->removed, output);
}

void output_drop_buffers(struct scanout_output *output)
{
	buffer_destroy(output->device, &output->buffers[0]);
	buffer_destroy(output->device, &output->buffers[1]);
	buffer_destroy(output->device, &output->retired);
	buffer_destroy(output->device, &output->shadow);
	output->front = output->back = NULL;
	output->lit = false;
}

void output_destroy(struct scanout_output *output)
{
	output_drop_buffers(output);
	free(output);
}

enum frame_owner output_whose_frame(struct scanout_output *output)
{
	const struct device_ops *ops = output->device->ops;

	return ops->whose_frame ? ops->whose_frame(output) : FRAME_OF_NOBODY;
}

void output_set_shape(struct scanout_output *output, struct output_shape shape)
{
	const struct output_shape *old = &output->shape;

	if (shape.width != old->width || shape.height != old->height ||
	    shape.format != old->format || shape.grays != old->grays ||
	    shape.orientation != old->orientation)
		output_invalidate(output);
	output->shape = shape;
}

void output_invalidate(struct scanout_output *output)
{
	output->stale = output->wants_frame = true;
	output->lit = output->refused = false;
	output->next_frame = 0;
}

int64_t output_frame_time(const struct scanout_output *output)
{
	const struct scanout_display *display = output->device->display;

	if (!output->wants_frame || !display_is_seen(display))
		return NEVER;
	/* Hold the picture still, so that any change in /dev/fb0 is the other program's. */
	if (display->ownership == DISPLAY_RELEASED && display->openers.of_fallback && output->lit)
		return NEVER;
	return MAX(output->next_frame, output->flip_deadline);
}

/* Flips alone cannot set the pace: a driver with no vblank completes them at once. */
void output_pace(struct scanout_output *output, int64_t now)
{
	int64_t period = (int64_t)(SECOND / scanout_output_refresh(output));
	int64_t late = now - output->next_frame;

	if (late >= 0)
		output->next_frame = (late < period ? output->next_frame : now) + period;
}

bool buffer_create_in_memory(struct buffer *buffer, int width, int height,
			     enum scanout_format format, struct scanout_error *error)
{
	struct scanout_canvas *canvas = scanout_canvas_create(width, height, format, error);

	if (!canvas)
		return false;
	*buffer = (struct buffer){ .canvas = *canvas };
	canvas->allocation = NULL;
	scanout_canvas_destroy(canvas);
	return true;
}

void buffer_destroy(struct device *device, struct buffer *buffer)
{
	if (buffer->mapped)
		device->ops->destroy_buffer(device, buffer);
	free(buffer->canvas.allocation);
	*buffer = (struct buffer){ 0 };
}

/* Ordinary memory takes the mapping's place, so that the frame can be finished. */
static bool absorb_in(void *start, size_t size, const void *address)
{
	return (uintptr_t)address - (uintptr_t)start < size &&
	       mmap(start, size, PROT_READ | PROT_WRITE, MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS,
		    -1, 0) != MAP_FAILED;
}

static bool absorb_fault(const struct scanout_output *output, const void *address)
{
	for (; output; output = output->next) {
		const struct buffer *all[] = { &output->buffers[0], &output->buffers[1],
					       &output->retired };

		for (size_t i = 0; i < ARRAY_SIZE(all); i++)
			if (absorb_in(all[i]->canvas.pixels, all[i]->mapped, address))
				return true;
	}
	return false;
}

bool scanout_display_absorb_fault(struct scanout_display *display, const void *address)
{
	for_each_device(device, display)
		if (absorb_in(device->mapping, device->mapped, address))
			return true;
	return absorb_fault(display->outputs, address) || absorb_fault(display->removed, address) ||
	       absorb_fault(display->reported, address);
}

const char *scanout_output_name(const struct scanout_output *output)
{
	return output->name;
}

enum scanout_rotation scanout_output_rotation(const struct scanout_output *output)
{
	const struct scanout_display_options *options = &output->device->display->options;

	return options->rotation || options->ignore_orientation ? options->rotation
								: output->shape.orientation;
}

static int asked_margin(const struct scanout_output *output)
{
	const struct scanout_display_options *options = &output->device->display->options;
	int side = MIN(output->shape.width, output->shape.height);

	return MAX(options->margin + (int)lround(options->margin_share * side), 0);
}

bool output_check_margin(const struct scanout_output *output, struct scanout_error *error)
{
	return 2 * asked_margin(output) < MIN(output->shape.width, output->shape.height) ||
	       fail(error, SCANOUT_ERROR_INVALID,
		    "%s: a margin of %d pixels leaves nothing of %dx%d; make it smaller",
		    output->name, asked_margin(output), output->shape.width, output->shape.height);
}

int output_margin(const struct scanout_output *output)
{
	return output_check_margin(output, NULL) ? asked_margin(output) : 0;
}

int scanout_output_width(const struct scanout_output *output)
{
	bool swap = rotation_swaps_sides(scanout_output_rotation(output));

	return (swap ? output->shape.height : output->shape.width) - 2 * output_margin(output);
}

int scanout_output_height(const struct scanout_output *output)
{
	bool swap = rotation_swaps_sides(scanout_output_rotation(output));

	return (swap ? output->shape.width : output->shape.height) - 2 * output_margin(output);
}

int scanout_output_grays(const struct scanout_output *output)
{
	int asked = output->device->display->options.grays, own = output->shape.grays;

	return asked && own ? MIN(asked, own) : MAX(asked, own);
}

enum scanout_format scanout_output_format(const struct scanout_output *output)
{
	return output->shape.format;
}

double scanout_output_refresh(const struct scanout_output *output)
{
	return output->shape.refresh >= 1 ? output->shape.refresh : USUAL_REFRESH;
}

void scanout_output_primaries(const struct scanout_output *output,
			      struct scanout_point primaries[3])
{
	memcpy(primaries, output->shape.primaries, sizeof(output->shape.primaries));
}

void scanout_output_set_data(struct scanout_output *output, void *data)
{
	output->data = data;
}

void *scanout_output_data(const struct scanout_output *output)
{
	return output->data;
}

void scanout_output_request_frame(struct scanout_output *output)
{
	output->wants_frame = true;
	events_schedule(output->device->display);
}

bool display_is_seen(const struct scanout_display *display)
{
	return !display->away && !display->is_off && display->ownership != DISPLAY_REPLACED;
}

bool display_is_released(const struct scanout_display *display)
{
	return display->ownership != DISPLAY_OWNED;
}

enum scanout_rotation output_painter_rotation(const struct scanout_output *output)
{
	return output->device->display->options.unrotated ? scanout_output_rotation(output)
							  : SCANOUT_ROTATE_0;
}

void output_allow_borrowing(struct scanout_output *output)
{
	output->may_borrow = true;
}

void output_prefer_flipping(struct scanout_output *output, bool flips)
{
	output->prefers_flipping = flips;
}
