// SPDX-License-Identifier: MIT
/* Loads a picture through a converter, whose rows stream like those of any other format. */
#include <stdlib.h>
#include <string.h>

#include "loaders/animation.h"
#include "loaders/child.h"
#include "loaders/converters/wire.h"
#include "loaders/formats.h"

/*
 * The timeouts allow for a slow board that has yet to read the converter's libraries from its card.
 */
#define HEADER_SECONDS	  30
#define PIXEL_SECONDS	  20
#define PIXELS_PER_SECOND 1000000

static const struct {
	const char *converter, *part;
	bool is_built;
} parts[] = {
	{ "avif", "AVIF", WITH_AVIF },
	{ "heif", "HEIF", WITH_HEIF },
	{ "svg", "SVG", WITH_SVG },
	{ "tiff", "TIFF", WITH_TIFF },
};

struct conversion {
	const char *converter;
	struct child child;
	struct wire_facts facts;
};

static bool receive_attachment(struct child *child, uint32_t size)
{
	if (size > MAX_ATTACHMENT)
		return fail_damaged(child->load, "its metadata is over 16 MiB");
	return load_scratch(child->load, size) && child_receive(child, child->load->scratch, size);
}

static bool receive_exif(struct child *child, const struct wire_facts *facts)
{
	struct load *load = child->load;
	FILE *block;

	if (facts->has_own_exif)
		load_read_exif(load, load->file, (struct file_range){ 0, load->file_size });
	if (!facts->exif_size)
		return true;
	if (!receive_attachment(child, facts->exif_size))
		return false;
	block = fmemopen(load->scratch, facts->exif_size, "rb");
	if (!block)
		return fail_memory(load->error);
	load_read_exif(load, block, (struct file_range){ 0, facts->exif_size });
	fclose(block);
	return true;
}

/* Leaves the profile in the load's scratch. */
static bool receive_facts(struct child *child, struct wire_facts *facts)
{
	struct load *load = child->load;

	if (!child_receive_status(child) || !child_receive(child, facts, sizeof(*facts)) ||
	    !receive_exif(child, facts) || !receive_attachment(child, facts->profile_size))
		return false;
	facts->model = MIN(facts->model, MODEL_CMYK);
	load->orientation = exif_orientation(facts->orientation);
	load->has_alpha = facts->has_alpha;
	load->is_scalable = facts->is_scalable;
	load->frame_count = (int)MIN(facts->frame_count, INT32_MAX);
	if (facts->primaries)
		load->coding = (struct color_coding){ (uint8_t)facts->primaries,
						      (uint8_t)facts->transfer, false };
	return load_set_size(load, facts->width, facts->height);
}

/* A scalable picture arrives at its final size, so its plan becomes a plain copy. */
static void send_request(const struct child *child, struct load *load, uint32_t frame)
{
	struct plan *plan = &load->plan;
	struct wire_request request = { plan->crop, plan->window, plan->width, plan->height,
					frame };
	struct scanout_rect all = { 0, 0, plan->window.width, plan->window.height };

	child_send(child, &request, sizeof(request));
	if (!load->is_scalable)
		return;
	*plan = (struct plan){ all, all.width, all.height, all, 1 };
	load->width = all.width;
	load->height = all.height;
}

static void allow_for_pixels(struct child *child)
{
	const struct load *load = child->load;

	child_allow(child,
		    PIXEL_SECONDS + (int)((int64_t)load->width * load->height / PIXELS_PER_SECOND));
}

static bool receive_row(struct child *child, uint32_t *row)
{
	return child_receive_status(child) &&
	       child_receive(child, row, (size_t)pixel_bytes(child->load->width, 1));
}

static bool start(struct conversion *conversion)
{
	child_allow(&conversion->child, HEADER_SECONDS);
	return child_start(&conversion->child, conversion->converter);
}

/* An animation may play for days, so a converter that is killed meanwhile is started again. */
static bool restart(struct conversion *conversion, uint32_t frame)
{
	struct child *child = &conversion->child;
	struct wire_facts facts;

	child_end(child);
	if (!start(conversion) || !child_receive_status(child) ||
	    !child_receive(child, &facts, sizeof(facts)))
		return false;
	if (memcmp(&facts, &conversion->facts, sizeof(facts)) != 0)
		return fail(child->load->error, SCANOUT_ERROR_SYSTEM,
			    "it changed while it was playing");
	if (!receive_attachment(child, facts.exif_size) ||
	    !receive_attachment(child, facts.profile_size))
		return false;
	send_request(child, child->load, frame);
	return true;
}

static bool receive_frame(struct child *child)
{
	struct load *load = child->load;
	uint32_t *screen;
	int32_t delay;

	allow_for_pixels(child);
	if (!child_receive_status(child) || !child_receive(child, &delay, sizeof(delay)))
		return false;
	screen = animation_place(
		load, &(struct frame){ { 0, 0, load->width, load->height }, DISPOSE_KEEP, delay });
	for (int y = 0; y < load->height; y++)
		if (!receive_row(child, screen + y * load->width))
			return false;
	/* Only the first frame may warn. */
	child->has_warned = true;
	return true;
}

static bool paint_frame(struct load *load, off_t *position)
{
	struct conversion *conversion = animation_decoder(load->animation);
	struct child *child = &conversion->child;
	uint32_t frame = (uint32_t)(*position)++;

	return receive_frame(child) ||
	       (child->is_lost && restart(conversion, frame) && receive_frame(child));
}

static void destroy_conversion(void *decoder)
{
	struct conversion *conversion = decoder;

	child_end(&conversion->child);
	free(conversion);
}

static bool receive_still(struct child *child, enum color_model model)
{
	struct load *load = child->load;

	allow_for_pixels(child);
	if (!load_begin(load, 0))
		return false;
	/* Every row is taken, since only the last shows that the file is whole. */
	for (int y = 0; y < load->height; y++) {
		if (!receive_row(child, load->row))
			return false;
		if (model == MODEL_CMYK)
			load_convert_inks(load, load->width);
		load_push(load, y, load->row);
	}
	return true;
}

static bool convert(struct conversion *conversion, struct load *load)
{
	struct wire_facts *facts = &conversion->facts;
	struct child *child = &conversion->child;

	if (!start(conversion) || !receive_facts(child, facts))
		return false;
	if (load->header_only)
		return true;
	send_request(child, load, 0);
	if (facts->profile_size && !load_use_profile(load, load->scratch, facts->profile_size,
						     (enum color_model)facts->model))
		return false;
	if (load->frame_count < 2)
		return receive_still(child, (enum color_model)facts->model);
	return animation_begin(load,
			       &(struct frame_sequence){ .paint = paint_frame,
							 .plays = (int)MIN(facts->plays, INT32_MAX),
							 .decoder = conversion,
							 .destroy_decoder = destroy_conversion });
}

bool converted_load(struct load *load, const char *converter)
{
	struct conversion *conversion;
	bool done;

	load->needs_converter = true;
	for (size_t i = 0; i < ARRAY_SIZE(parts); i++)
		if (!parts[i].is_built && !strcmp(parts[i].converter, converter))
			return fail(load->error, SCANOUT_ERROR_UNSUPPORTED,
				    "%s was left out of this build; rebuild with WITH_%s=1",
				    load->format_name, parts[i].part);
	conversion = malloc(sizeof(*conversion));
	if (!conversion)
		return fail_memory(load->error);
	*conversion = (struct conversion){ converter, .child.load = load };
	done = convert(conversion, load);
	if (!load->animation)
		destroy_conversion(conversion);
	return done;
}
