// SPDX-License-Identifier: MIT
/* A format that needs a heavy library is read by a converter, whose rows stream like any others. */
#include "loaders/child.h"
#include "loaders/converters/wire.h"
#include "loaders/formats.h"

/* These allow for a slow board that has yet to read the converter's libraries from its card. */
#define HEADER_SECONDS	  10
#define PIXEL_SECONDS	  20
#define PIXELS_PER_SECOND 1000000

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

/* This leaves the profile in the load's scratch. */
static bool receive_facts(struct child *child, struct wire_facts *facts)
{
	struct load *load = child->load;

	if (!child_is_well(child) || !child_receive(child, facts, sizeof(*facts)) ||
	    !receive_exif(child, facts) || !receive_attachment(child, facts->profile_size))
		return false;
	facts->model = MIN(facts->model, MODEL_CMYK);
	load->orientation = exif_orientation(facts->orientation);
	load->has_alpha = facts->has_alpha;
	load->is_scalable = facts->is_scalable;
	if (facts->primaries)
		load->coding = (struct color_coding){ (uint8_t)facts->primaries,
						      (uint8_t)facts->transfer, false };
	return load_set_size(load, facts->width, facts->height);
}

/* What is drawn at its final size only passes through the scaler. */
static void send_request(const struct child *child, struct load *load)
{
	struct plan *plan = &load->plan;
	struct wire_request request = { plan->crop, plan->window, plan->width, plan->height };
	struct scanout_rect all = { 0, 0, plan->window.width, plan->window.height };

	child_send(child, &request, sizeof(request));
	if (!load->is_scalable)
		return;
	*plan = (struct plan){ all, all.width, all.height, all, 1 };
	load->width = all.width;
	load->height = all.height;
}

static bool convert(struct child *child, struct load *load)
{
	struct wire_facts facts;

	if (!receive_facts(child, &facts))
		return false;
	if (load->header_only)
		return true;
	send_request(child, load);
	child->seconds =
		PIXEL_SECONDS + (int)((int64_t)load->width * load->height / PIXELS_PER_SECOND);
	if (facts.profile_size && !load_use_profile(load, load->scratch, facts.profile_size,
						    (enum color_model)facts.model))
		return false;
	if (!load_begin(load, 0))
		return false;
	/* Every row is taken, since only the last shows that the file is whole. */
	for (int y = 0; y < load->height; y++) {
		if (!child_is_well(child) ||
		    !child_receive(child, load->row, (size_t)pixel_bytes(load->width, 1)))
			return false;
		if (facts.model == MODEL_CMYK)
			load_convert_inks(load, load->width);
		load_push(load, y, load->row);
	}
	return true;
}

bool converted_load(struct load *load, const char *converter)
{
	struct child child = { load, .seconds = HEADER_SECONDS };
	bool done;

	load->needs_converter = true;
	if (!child_start(&child, converter))
		return false;
	done = convert(&child, load);
	child_end(&child);
	return done;
}
