// SPDX-License-Identifier: MIT
/* Composes an animation's frames, and keeps its timing and loop count. */
#include "loaders/animation.h"

#include <stdlib.h>
#include <string.h>

/* Browsers lengthen such short delays, and files are made to suit them. */
#define TOO_SHORT_MS  10
#define LENGTHENED_MS 100

/* Every frame costs a pass over the whole screen, however few bytes of the file it has. */
#define MAX_FRAME_PIXELS (4096 * 4096)

struct animation {
	struct frame_sequence sequence;
	off_t position;
	int shown;	/* Frames shown in this play. */
	int64_t length; /* Milliseconds per play; 0 until one has ended. */
	int64_t played;
	struct frame frame; /* The last frame, clipped to the screen. */
	uint32_t *screen;
	uint32_t *behind; /* What a frame with DISPOSE_RESTORE has covered. */
};

static bool check_frame_pixels(struct load *load, const struct frame_sequence *sequence)
{
	int limit = load->frame_count > 1 ? MAX_FRAME_PIXELS : SCANOUT_MAX_PIXELS;

	if (MAX(sequence->frame_pixels, load->width * load->height) > limit)
		return fail(
			load->error, SCANOUT_ERROR_LIMIT,
			"the frames of this %s are over the limit of %d megapixels; scale it down",
			load->format_name, limit / 1000000);
	return true;
}

bool animation_begin(struct load *load, const struct frame_sequence *sequence)
{
	uint64_t bytes = pixel_bytes(load->width, load->height);
	uint64_t decoder_bytes = bytes * (sequence->restores ? 2 : 1) + sequence->frame_bytes;
	struct animation *animation;

	if (!load_check_memory(load, decoder_bytes) || !check_frame_pixels(load, sequence) ||
	    !load_begin(load, decoder_bytes))
		return false;
	animation = load->animation = malloc(sizeof(*animation));
	if (!animation)
		return fail_memory(load->error);
	*animation = (struct animation){
		.sequence = *sequence,
		.position = sequence->start,
		.screen = calloc(1, (size_t)bytes),
		.behind = sequence->restores ? calloc(1, (size_t)bytes) : NULL,
	};
	if (!animation->screen || (sequence->restores && !animation->behind))
		return fail_memory(load->error);
	return animation_step(load);
}

/* Clears the area if `from` is NULL. */
static void copy_area(uint32_t *to, const uint32_t *from, struct scanout_rect area, int stride)
{
	size_t bytes = (size_t)area.width * sizeof(*to);

	for (int y = area.y; y < area.y + area.height; y++) {
		int offset = y * stride + area.x;

		if (from)
			memcpy(to + offset, from + offset, bytes);
		else
			memset(to + offset, 0, bytes);
	}
}

uint32_t *animation_place(struct load *load, const struct frame *frame)
{
	struct animation *animation = load->animation;
	struct frame *last = &animation->frame;

	if (last->disposal != DISPOSE_KEEP)
		copy_area(animation->screen,
			  last->disposal == DISPOSE_RESTORE ? animation->behind : NULL, last->area,
			  load->width);
	*last = *frame;
	last->area = rect_intersect(frame->area,
				    (struct scanout_rect){ 0, 0, load->width, load->height });
	if (frame->disposal == DISPOSE_RESTORE && animation->behind)
		copy_area(animation->behind, animation->screen, last->area, load->width);
	return animation->screen;
}

static void start_again(struct load *load)
{
	struct animation *animation = load->animation;

	animation->position = animation->sequence.start;
	animation->shown = 0;
	animation->frame = (struct frame){ { 0, 0, load->width, load->height }, DISPOSE_CLEAR, 0 };
}

bool animation_step(struct load *load)
{
	struct animation *animation = load->animation;
	bool painted;

	if (animation->shown == load->frame_count)
		start_again(load);
	painted = animation->sequence.paint(load, &animation->position);
	if (!load_check_reads(load) || !painted)
		return false;
	if (++animation->shown == load->frame_count &&
	    (load->frame_count == 1 || (animation->sequence.plays && !--animation->sequence.plays)))
		animation->frame.delay = -1;
	else if (animation->frame.delay <= TOO_SHORT_MS)
		animation->frame.delay = LENGTHENED_MS;
	animation->played += animation->frame.delay;
	if (animation->shown == load->frame_count && !animation->length)
		animation->length = animation->played;
	load_push_all(load, animation->screen, load->width);
	return true;
}

int64_t animation_skip_plays(struct animation *animation, int64_t milliseconds)
{
	int64_t count = animation && animation->length > 0 ? milliseconds / animation->length : 0;

	if (count && animation->sequence.plays) {
		count = MIN(count, animation->sequence.plays - 1);
		animation->sequence.plays -= (int)count;
	}
	return count ? count * animation->length : 0;
}

void *animation_decoder(const struct animation *animation)
{
	return animation->sequence.decoder;
}

int animation_delay(const struct animation *animation)
{
	return animation ? animation->frame.delay : -1;
}

void animation_destroy(struct animation *animation)
{
	if (!animation)
		return;
	if (animation->sequence.decoder)
		animation->sequence.destroy_decoder(animation->sequence.decoder);
	free(animation->screen);
	free(animation->behind);
	free(animation);
}
