// SPDX-License-Identifier: MIT
/* This reads HEIC and AVIF with libheif, which also turns the picture upright. */
#include <stdlib.h>

#include <libheif/heif.h>

#include "loaders/bytes.h"
#include "loaders/converters/converter.h"
#include "loaders/converters/sandbox.h"
#include "raster/pixel.h"

/* An EXIF block starts with the distance from there to its header. */
#define EXIF_OFFSET_SIZE 4

static void check(struct heif_error error)
{
	if (error.code == heif_error_Memory_allocation_error)
		give_up(SCANOUT_ERROR_LIMIT, "");
	if (error.code == heif_error_Unsupported_feature ||
	    error.code == heif_error_Unsupported_filetype)
		give_up(SCANOUT_ERROR_UNSUPPORTED, error.message);
	if (error.code)
		give_up(SCANOUT_ERROR_CORRUPT, error.message);
}

static const void *find_exif(const struct heif_image_handle *handle, struct wire_facts *facts)
{
	heif_item_id id;
	uint8_t *block;
	size_t size;

	if (heif_image_handle_get_list_of_metadata_block_IDs(handle, "Exif", &id, 1) < 1)
		return NULL;
	size = heif_image_handle_get_metadata_size(handle, id);
	block = allocate(size, 1);
	if (size <= EXIF_OFFSET_SIZE || heif_image_handle_get_metadata(handle, id, block).code ||
	    be32(block) >= size - EXIF_OFFSET_SIZE) {
		free(block);
		return NULL;
	}
	facts->exif_size = (uint32_t)(size - EXIF_OFFSET_SIZE - be32(block));
	return block + size - facts->exif_size;
}

static const void *find_colors(const struct heif_image_handle *handle, struct wire_facts *facts)
{
	struct heif_color_profile_nclx *coding;
	void *profile;

	if (!heif_image_handle_get_nclx_color_profile(handle, &coding).code) {
		facts->primaries = coding->color_primaries;
		facts->transfer = coding->transfer_characteristics;
	}
	facts->profile_size = (uint32_t)heif_image_handle_get_raw_color_profile_size(handle);
	profile = allocate(facts->profile_size, 1);
	if (facts->profile_size)
		check(heif_image_handle_get_raw_color_profile(handle, profile));
	return profile;
}

static void send_rows(const struct heif_image_handle *handle, struct wire_facts facts)
{
	struct heif_decoding_options *options = heif_decoding_options_alloc();
	bool is_premultiplied = heif_image_handle_is_premultiplied_alpha(handle);
	uint32_t *row = allocate(facts.width, sizeof(*row));
	const uint8_t *pixels;
	struct heif_image *image;
	int stride;

	options->convert_hdr_to_8bit = true;
	check(heif_decode_image(handle, &image, heif_colorspace_RGB,
				facts.has_alpha ? heif_chroma_interleaved_RGBA
						: heif_chroma_interleaved_RGB,
				options));
	pixels = heif_image_get_plane_readonly(image, heif_channel_interleaved, &stride);
	if (!pixels || heif_image_get_width(image, heif_channel_interleaved) != (int)facts.width ||
	    heif_image_get_height(image, heif_channel_interleaved) != (int)facts.height)
		give_up(SCANOUT_ERROR_CORRUPT, "its pixels are not the size that it says");
	for (uint32_t y = 0; y < facts.height; y++, pixels += stride) {
		const uint8_t *in = pixels;

		for (uint32_t x = 0; x < facts.width; x++, in += 3 + facts.has_alpha) {
			row[x] = (facts.has_alpha ? in[3] : 255U) << 24 |
				 (uint32_t)(in[0] << 16 | in[1] << 8 | in[2]);
			if (is_premultiplied)
				row[x] = pixel_unpremultiplied(row[x]);
		}
		send_row(row, facts.width);
	}
	free(row);
}

void convert(void)
{
	struct heif_image_handle *handle;
	struct heif_context *context;
	struct wire_facts facts;
	const void *bytes, *exif, *profile;
	size_t size;

	/* This loads the decoders, where they are plug-ins. */
	heif_init(NULL);
	sandbox_enter();
	bytes = read_file(&size);
	context = heif_context_alloc();
	check(heif_context_read_from_memory_without_copy(context, bytes, size, NULL));
	check(heif_context_get_primary_image_handle(context, &handle));
	facts = (struct wire_facts){ .width = (uint32_t)heif_image_handle_get_width(handle),
				     .height = (uint32_t)heif_image_handle_get_height(handle),
				     .has_alpha =
					     heif_image_handle_has_alpha_channel(handle) != 0 };
	exif = find_exif(handle, &facts);
	profile = find_colors(handle, &facts);
	send_facts(facts, exif, profile);
	send_rows(handle, facts);
}
