// SPDX-License-Identifier: MIT
/* Beginning and presenting frames: which buffer is drawn on, and what has to reach the screen. */
#include <scanout/blit.h>

#include "base/error.h"
#include "drm/output.h"
#include "raster/transfer.h"

/* Grays are dithered in pieces of this size, which stay in the cache. */
#define PIECE_SIDE 64

static bool is_visible(const struct scanout_output *output)
{
	return !output->removed && !output->refused && !output->device->gone &&
	       display_is_seen(output->device->display);
}

static bool is_released(const struct scanout_output *output)
{
	return display_is_released(output->device->display);
}

/* Handles a refused frame. Returns false if the caller gets the error, else the display goes on. */
static bool handle_refusal(struct scanout_output *output, const struct scanout_error *cause,
			   struct scanout_error *error)
{
	struct scanout_display *display = output->device->display;
	bool alone = display->outputs == output && !output->next;
	struct scanout_error trouble = *cause;

	if (output->device->gone) {
		scan_soon(display, true);
	} else if (display->ownership == DISPLAY_OWNED || cause->code != SCANOUT_ERROR_BUSY) {
		if (alone && !display->shown && !display->options.wait) {
			output->stale = true;
			output->is_dark = false;
			return fail(error, cause->code, "%s", cause->message);
		}
		trouble.code = output->is_dark ? SCANOUT_ERROR_UNSUPPORTED : trouble.code;
		scan_retry(display, &trouble);
	}
	output->refused = true;
	return true;
}

/* Returns whether the output is now set up another way, in which the driver will light it. */
static bool find_remedy(struct scanout_output *output, const struct scanout_error *cause)
{
	struct device *device = output->device;
	enum remedy remedy = REMEDY_RETRY;
	struct scanout_error change, trouble;

	if (device->ops->find_remedy && is_visible(output) && !output->lit &&
	    cause->code != SCANOUT_ERROR_BUSY && device_enter(device, NULL))
		remedy = device->ops->find_remedy(output, &change);
	device_leave(device);
	output->is_dark = remedy == REMEDY_NONE && !device->gone;
	if (remedy != REMEDY_FOUND)
		return false;
	error_set(&trouble, cause->code, "%s; %s", cause->message, change.message);
	events_report(device->display, &trouble);
	return true;
}

/* Removing the buffer that is on screen would switch the output off, so that one has to wait. */
static void retire_front(struct scanout_output *output)
{
	if (output->front && output->front->mapped && !output->retired.mapped) {
		output->retired = *output->front;
		*output->front = (struct buffer){ 0 };
	}
}

static void retire_buffers(struct scanout_output *output)
{
	retire_front(output);
	buffer_destroy(output->device, &output->buffers[0]);
	buffer_destroy(output->device, &output->buffers[1]);
	buffer_destroy(output->device, &output->shadow);
	output->front = output->back = NULL;
	output->stale = output->single = false;
}

static bool create_buffer(struct scanout_output *output, struct buffer *buffer,
			  struct scanout_error *error)
{
	const struct output_shape *shape = &output->shape;

	if (is_visible(output) && output->device->ops->create_buffer)
		return output->device->ops->create_buffer(output, buffer, error);
	return buffer_create_in_memory(buffer, shape->width, shape->height, shape->format, error);
}

static bool create_and_prepare(struct scanout_output *output, struct buffer *buffer,
			       struct scanout_error *error)
{
	struct device *device = output->device;
	bool ready = create_buffer(output, buffer, error);

	if (!ready && output->retired.mapped) {
		/* A moment of black is better than no room for the new picture. */
		buffer_destroy(device, &output->retired);
		ready = create_buffer(output, buffer, error);
	}
	if (ready && is_visible(output) && device->ops->prepare &&
	    !(is_released(output) && fallback_fits(output))) {
		ready = device_enter(device, error) && device->ops->prepare(output, buffer, error);
		device_leave(device);
	}
	if (!ready)
		buffer_destroy(device, buffer);
	return ready;
}

static bool create_first_buffer(struct scanout_output *output, struct buffer *buffer,
				struct scanout_error *error)
{
	struct output_shape shape = output->shape;
	struct scanout_error cause;

	if (create_and_prepare(output, buffer, &cause))
		return true;
	if (find_remedy(output, &cause)) {
		/* This frame goes ahead. If the size has changed, request another. */
		output->stale = false;
		output->wants_frame =
			shape.width != output->shape.width || shape.height != output->shape.height;
		if (create_and_prepare(output, buffer, &cause))
			return true;
	}
	return handle_refusal(output, &cause, error) && create_buffer(output, buffer, error);
}

static struct buffer *choose_buffer(struct scanout_output *output, struct scanout_error *error)
{
	struct scanout_display *display = output->device->display;
	struct buffer *other = &output->buffers[output->front == output->buffers];
	struct scanout_error cause;

	if (!output->front)
		return other->canvas.pixels || create_first_buffer(output, other, error) ? other
											 : NULL;
	if (!(display->options.page_flip || output->prefers_flipping) ||
	    !output->device->ops->can_flip || output->single || is_released(output) ||
	    !is_visible(output))
		return output->front;
	if (other->canvas.pixels || create_buffer(output, other, &cause))
		return other;
	output->single = true;
	error_prefix(&cause, "frames may tear");
	if (!output->device->gone && display->options.page_flip)
		events_report(display, &cause);
	return output->front;
}

void output_drop_spare_buffer(struct scanout_output *output)
{
	if (output->front && !output->back && !output->flip_deadline &&
	    !output->device->display->options.page_flip)
		buffer_destroy(output->device, &output->buffers[output->front == output->buffers]);
}

/* The rotation that is applied in the copy from the shadow to the buffer. */
static enum scanout_rotation shadow_rotation(const struct scanout_output *output)
{
	return output->device->display->options.unrotated ? SCANOUT_ROTATE_0
							  : scanout_output_rotation(output);
}

/* The number of grays that the copy from the shadow dithers to, or 0. */
static int shadow_grays(const struct scanout_output *output)
{
	return output->device->display->options.unrotated ? 0 : scanout_output_grays(output);
}

/* The shadow has the buffer's format, so that drawing on either is dithered alike. */
static bool ensure_shadow(struct scanout_output *output, struct scanout_error *error)
{
	struct scanout_rect size = output->inside->bounds;
	enum scanout_rotation rotation = shadow_rotation(output);
	bool swap = rotation_swaps_sides(rotation);

	if (output->shadow.canvas.pixels ||
	    (!rotation && !shadow_grays(output) && !output->device->display->options.shadow))
		return true;
	return buffer_create_in_memory(&output->shadow, swap ? size.height : size.width,
				       swap ? size.width : size.height, output->shape.format,
				       error);
}

/* A new buffer is black, so the margin needs no drawing. */
static struct scanout_canvas *inside_margin(struct scanout_output *output)
{
	struct scanout_canvas *whole = &output->back->canvas;
	int margin = output_margin(output);
	struct scanout_rect size = { 0, 0, whole->bounds.width - 2 * margin,
				     whole->bounds.height - 2 * margin };

	output->window =
		canvas_over(canvas_at(whole, margin, margin), size, whole->stride, whole->format);
	return margin ? &output->window : whole;
}

struct scanout_canvas *scanout_output_begin(struct scanout_output *output,
					    struct scanout_error *error)
{
	struct device *device = output->device;
	struct scanout_canvas *canvas = NULL;

	display_start_console(device->display, device->ops->has_console && is_visible(output));
	if (output->flip_deadline)
		device->ops->finish_flip(output);
	if (output->stale) {
		retire_buffers(output);
		output->wants_frame = false;
	}
	if (!output->back && (output->back = choose_buffer(output, error))) {
		output->inside = inside_margin(output);
		if (!ensure_shadow(output, error))
			output->back = NULL;
	}
	if (output->back) {
		canvas = output->shadow.canvas.pixels ? &output->shadow.canvas : output->inside;
		canvas->clip = canvas->bounds;
		output_pace(output, clock_now());
	}
	events_schedule(device->display);
	return canvas;
}

int scanout_output_buffer_age(const struct scanout_output *output)
{
	if (output->shadow.canvas.pixels)
		return output->shadow.age;
	return output->back ? output->back->age : 0;
}

static void damage_add(struct damage *damage, struct scanout_rect rect)
{
	if (rect_is_empty(rect))
		return;
	if (damage->count < MAX_DAMAGE)
		damage->rects[damage->count++] = rect;
	else
		damage->rects[MAX_DAMAGE - 1] = rect_union(damage->rects[MAX_DAMAGE - 1], rect);
}

/*
 * Finds where the back buffer differs from when it was last shown, in the caller's coordinates.
 * After a flip that is more than the frame's own damage, and drivers that keep a copy of each
 * buffer (virtio-gpu) need all of it.
 */
static void collect_damage(struct scanout_output *output, const struct scanout_rect *rects,
			   size_t count, struct damage *damage)
{
	struct scanout_rect bounds = output->shadow.canvas.pixels ? output->shadow.canvas.bounds
								  : output->inside->bounds;
	struct scanout_rect changed = { 0 };

	if (!rects) {
		rects = &bounds;
		count = 1;
	}
	damage->count = 0;
	for (size_t i = 0; i < count; i++) {
		struct scanout_rect rect = rect_intersect(rects[i], bounds);

		damage_add(damage, rect);
		changed = rect_union(changed, rect);
	}
	if (output->back != output->front) {
		struct scanout_rect missed = output->back->age ? output->last_damage : bounds;

		if (rect_equal(rect_union(missed, changed), missed))
			damage->count = 0;
		damage_add(damage, missed);
	}
	output->last_damage = output->front ? changed : bounds;
}

/* The shadow keeps its colours, since the caller may blend on them. */
static void copy_as_gray(struct scanout_output *output, struct scanout_rect rect)
{
	static const struct scanout_blit_options copy = { .mode = SCANOUT_BLIT_COPY };
	uint32_t pixels[PIECE_SIDE * PIECE_SIDE];

	for (int y = rect.y; y < rect_bottom(rect); y += PIECE_SIDE) {
		for (int x = rect.x; x < rect_right(rect); x += PIECE_SIDE) {
			struct scanout_rect part = rect_intersect(
				(struct scanout_rect){ x, y, PIECE_SIDE, PIECE_SIDE }, rect);
			struct scanout_canvas piece =
				canvas_over(pixels, part, PIECE_SIDE * sizeof(*pixels),
					    SCANOUT_FORMAT_XRGB8888);

			scanout_blit(&piece, &output->shadow.canvas, 0, 0, &copy, NULL);
			canvas_dither_gray(&piece, part, shadow_grays(output));
			canvas_transfer(output->inside, &piece, part, shadow_rotation(output));
		}
	}
}

/* Copies the damage from the shadow, and rotates `damage` to match the buffer. */
static void copy_shadow(struct scanout_output *output, struct damage *damage)
{
	const struct scanout_canvas *shadow = &output->shadow.canvas;
	enum scanout_rotation rotation = shadow_rotation(output);

	for (size_t i = 0; i < damage->count; i++) {
		if (shadow_grays(output))
			copy_as_gray(output, damage->rects[i]);
		else
			canvas_transfer(output->inside, shadow, damage->rects[i], rotation);
		damage->rects[i] = rect_rotate(damage->rects[i], shadow->bounds.width,
					       shadow->bounds.height, rotation);
	}
	output->shadow.age = 1;
}

/* Offsets the damage by the margin. A new buffer is damaged whole, margin included. */
static void add_margin(const struct scanout_output *output, struct damage *damage)
{
	for (size_t i = 0; i < damage->count; i++) {
		damage->rects[i].x += output_margin(output);
		damage->rects[i].y += output_margin(output);
	}
	if (!output->back->age)
		*damage = (struct damage){ .rects = { output->back->canvas.bounds }, .count = 1 };
}

static bool show_on_device(struct scanout_output *output, const struct damage *damage,
			   struct scanout_error *error)
{
	struct device *device = output->device;
	bool shown = !device->ops->show || (device_enter(device, error) &&
					    device->ops->show(output, output->back, damage, error));

	device_leave(device);
	return shown;
}

/* An application that starts while the card is borrowed fails, so that is the last resort. */
static bool show_released(struct scanout_output *output, const struct damage *damage,
			  struct scanout_error *error)
{
	struct damage all = { .rects = { output->back->canvas.bounds }, .count = 1 };

	if (!output->lit || output->back != output->front)
		return fallback_light(output, output->back) ||
		       show_on_device(output, damage, error);
	fallback_write(output, output->back, damage);
	/* Flush it all, as earlier frames went unflushed. A successor may be master by now. */
	if (output->may_borrow && output_whose_frame(output) == FRAME_OF_OURS)
		show_on_device(output, &all, NULL);
	return true;
}

static bool show(struct scanout_output *output, const struct damage *damage,
		 struct scanout_error *error)
{
	struct device *device = output->device;
	struct scanout_error cause;
	bool shown = is_released(output) && device->ops->acquire
			     ? show_released(output, damage, &cause)
			     : show_on_device(output, damage, &cause);

	output->may_borrow = false;
	if (!shown) {
		if (output->front != output->back)
			retire_front(output);
		return find_remedy(output, &cause) || handle_refusal(output, &cause, error);
	}
	output->lit = device->display->shown = true;
	buffer_destroy(device, &output->retired);
	return true;
}

static void bring_forward(struct scanout_output *output, struct buffer *drawn)
{
	struct buffer *other = &output->buffers[drawn == output->buffers];

	/* A second buffer that sits out a frame is too old to be of use. */
	if (output->front && other == output->front)
		other->age = 2;
	else
		buffer_destroy(output->device, other);
	output->front = drawn;
	drawn->age = 1;
}

bool scanout_output_present(struct scanout_output *output, const struct scanout_rect *damage,
			    size_t count, struct scanout_error *error)
{
	struct buffer *drawn = output->back;
	struct damage changed;
	bool presented = true;

	if (!drawn)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "no frame is begun on %s; call scanout_output_begin() first",
			    output->name);
	/* A frame that a change of shape has overtaken is dropped; another has been asked for. */
	if (!output->stale) {
		collect_damage(output, damage, count, &changed);
		if (output->shadow.canvas.pixels)
			copy_shadow(output, &changed);
		add_margin(output, &changed);
		if (is_visible(output))
			presented = show(output, &changed, error);
		bring_forward(output, drawn);
	}
	output->back = NULL;
	events_schedule(output->device->display);
	return presented;
}

const struct scanout_canvas *scanout_output_front(const struct scanout_output *output)
{
	return output->front ? &output->front->canvas : NULL;
}
