// SPDX-License-Identifier: MIT
/* The HEIC converter, through libheif. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <libheif/heif.h>

#include "base/util.h"
#include "loaders/bytes.h"
#include "loaders/converters/boxes.h"
#include "loaders/converters/converter.h"
#include "loaders/converters/sandbox.h"
#include "loaders/converters/view.h"
#include "loaders/converters/xmp.h"
#include "raster/pixel.h"

/* An EXIF block starts with the distance from there to its header. */
#define EXIF_OFFSET_SIZE 4
/* The low bits of this byte of an hvcC box are 0 if the picture has no chroma. */
#define CHROMA_FORMAT_BYTE 16
/* Three planes of 16 bits, before and after they are made RGB. */
#define BYTES_PER_PIXEL 12

struct picture {
	struct heif_image_handle *handle;
	struct view view;
	bool is_gray;
};

struct plane {
	const uint8_t *bytes;
	int stride, depth;
	uint8_t *levels; /* Maps each sample to 8 bits. */
};

static void check(struct heif_error error)
{
	if (!error.code)
		return;
	if (error.code == heif_error_Memory_allocation_error &&
	    error.subcode != heif_suberror_Security_limit_exceeded)
		give_up_for_memory();
	if (error.subcode == heif_suberror_End_of_data)
		give_up(SCANOUT_ERROR_CORRUPT, error.message);
	if (heif_get_version_number() < LIBHEIF_MAKE_VERSION(1, 18, 0) &&
	    strstr(error.message, "Too many auxiliary image references"))
		give_up_on_library("libheif", heif_get_version(),
				   "the layout of recent iPhones needs libheif 1.18 or later");
	give_up_on_library("libheif", heif_get_version(), error.message);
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

static const void *add_xmp(const struct heif_image_handle *handle, struct wire_facts *facts,
			   const void *exif)
{
	heif_item_id id;
	size_t size;
	void *xmp;

	if (heif_image_handle_get_list_of_metadata_block_IDs(handle, "mime", &id, 1) < 1)
		return exif;
	size = heif_image_handle_get_metadata_size(handle, id);
	xmp = allocate(size, 1);
	if (!heif_image_handle_get_metadata(handle, id, xmp).code)
		exif = append_xmp(facts, exif, xmp, size);
	free(xmp);
	return exif;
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

static bool note_chroma(void *is_gray, struct box property)
{
	if (box_is(property, "hvcC") && property.body.size > CHROMA_FORMAT_BYTE)
		*(bool *)is_gray = !(property.body.bytes[CHROMA_FORMAT_BYTE] & 3);
	return false;
}

static bool note_size(void *view, struct box property)
{
	uint32_t width;

	span_number(&property.body, 4);
	width = span_number(&property.body, 4);
	if (box_is(property, "ispe"))
		*(struct view *)view = view_of(width, span_number(&property.body, 4));
	return false;
}

static bool take_transform(void *view, struct box property)
{
	uint32_t fractions[8];

	if (box_is(property, "irot")) {
		view_turn(view, span_number(&property.body, 1));
	} else if (box_is(property, "imir")) {
		view_mirror(view, span_number(&property.body, 1) & 1);
	} else if (box_is(property, "clap")) {
		for (size_t i = 0; i < ARRAY_SIZE(fractions); i++)
			fractions[i] = span_number(&property.body, 4);
		view_crop(view, fractions);
	} else {
		return false;
	}
	return true;
}

/*
 * Moves the crops, turns and mirrors of the picture and its alpha out of the file and into the
 * view. libheif 1.15 cannot mirror deep samples, and gets the size wrong if a turn is listed first.
 */
static void read_properties(struct picture *picture, struct span file)
{
	uint32_t item = boxes_primary_item(file), tile = boxes_reference(file, "dimg", item, 0),
		 mask;
	struct view same;

	/* libheif 1.15 would decode a predicted picture without its reference. */
	if (boxes_reference(file, "pred", item, 0))
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a picture that is predicted from another");
	boxes_visit_properties(file, tile ? tile : item, note_chroma, &picture->is_gray);
	boxes_visit_properties(file, item, note_size, &picture->view);
	same = picture->view;
	boxes_visit_properties(file, item, take_transform, &picture->view);
	for (unsigned i = 0; (mask = boxes_referrer(file, "auxl", item, i)); i++)
		boxes_visit_properties(file, mask, take_transform, &same);
}

static struct heif_image *decode(const struct picture *picture)
{
	struct scanout_rect area = picture->view.area;
	struct heif_image *image;
	struct heif_error error;

	error = heif_decode_image(picture->handle, &image,
				  picture->is_gray ? heif_colorspace_undefined
						   : heif_colorspace_RGB,
				  picture->is_gray ? heif_chroma_undefined : heif_chroma_444, NULL);
	if (error.code)
		check_memory((uint64_t)area.width * (uint64_t)area.height * BYTES_PER_PIXEL);
	if (error.code && !heif_have_decoder_for_format(heif_compression_HEVC))
		give_up_on_library("libheif", heif_get_version(),
				   "it has no HEVC decoder; install libheif-plugin-libde265");
	check(error);
	return image;
}

/* libheif widens the limited range of colour as it makes RGB, and leaves that of gray. */
static bool has_limited_range(const struct picture *picture, const struct heif_image *image)
{
	struct heif_color_profile_nclx *coding;

	return picture->is_gray &&
	       (!heif_image_handle_get_nclx_color_profile(picture->handle, &coding).code ||
		!heif_image_get_nclx_color_profile(image, &coding).code) &&
	       !coding->full_range_flag;
}

static struct plane find_plane(const struct heif_image *image, enum heif_channel channel,
			       struct scanout_rect area, bool is_limited)
{
	struct plane plane = { .depth = heif_image_get_bits_per_pixel_range(image, channel) };
	double black, white;

	plane.bytes = heif_image_get_plane_readonly(image, channel, &plane.stride);
	if (!plane.bytes || plane.depth < 1 || plane.depth > 16 ||
	    heif_image_get_width(image, channel) < area.x + area.width ||
	    heif_image_get_height(image, channel) < area.y + area.height)
		give_up_on_library("libheif", heif_get_version(),
				   "its pixels do not fill its size");
	black = is_limited ? ldexp(16, plane.depth - 8) : 0;
	white = is_limited ? ldexp(235, plane.depth - 8) : ldexp(1, plane.depth) - 1;
	plane.levels = allocate(UINT16_MAX + 1, 1);
	for (int i = 0; i <= UINT16_MAX; i++)
		plane.levels[i] = (uint8_t)(CLAMP((i - black) / (white - black), 0, 1) * 255 + 0.5);
	return plane;
}

/* Shifts the pixels up by a byte, and puts the plane's samples below. */
static void shift_in(uint32_t *row, struct plane plane, struct scanout_rect area, int y)
{
	const void *start = plane.bytes + (ptrdiff_t)y * plane.stride;
	const uint16_t *deep = start;
	const uint8_t *shallow = start;

	for (int i = 0, x = area.x; i < area.width; i++, x++)
		row[i] = row[i] << 8 | plane.levels[plane.depth > 8 ? deep[x] : shallow[x]];
}

static void send_rows(const struct picture *picture, const struct heif_image *image)
{
	static const enum heif_channel colors[] = { heif_channel_R, heif_channel_G,
						    heif_channel_B };
	bool has_luma = heif_image_has_channel(image, heif_channel_Y);
	bool is_premultiplied = heif_image_handle_is_premultiplied_alpha(picture->handle);
	struct scanout_rect area = picture->view.area;
	uint32_t *row = allocate((size_t)area.width, sizeof(*row));
	struct plane planes[4];
	size_t count = 0;

	if (heif_image_has_channel(image, heif_channel_Alpha))
		planes[count++] = find_plane(image, heif_channel_Alpha, area, false);
	for (size_t i = 0; i < ARRAY_SIZE(colors); i++)
		planes[count++] = find_plane(image, has_luma ? heif_channel_Y : colors[i], area,
					     has_limited_range(picture, image));
	for (int y = area.y; y < area.y + area.height; y++) {
		memset(row, 255, (size_t)area.width * sizeof(*row));
		for (size_t i = 0; i < count; i++)
			shift_in(row, planes[i], area, y);
		for (int x = 0; is_premultiplied && x < area.width; x++)
			row[x] = pixel_unpremultiplied(row[x]);
		send_row(row, (size_t)area.width);
	}
	free(row);
}

void convert(void)
{
	struct heif_context *context;
	const void *exif, *profile;
	struct wire_facts facts;
	struct picture picture = { .view = view_of(0, 0) };
	struct span file;

	/* Loads the decoders, where they are plug-ins. */
	heif_init(NULL);
	sandbox_enter();
	file.bytes = read_file(&file.size);
	boxes_check_whole(file);
	read_properties(&picture, file);
	if (!(context = heif_context_alloc()))
		give_up_for_memory();
	check(heif_context_read_from_memory_without_copy(context, file.bytes, file.size, NULL));
	check(heif_context_get_primary_image_handle(context, &picture.handle));
	facts = view_facts(picture.view);
	facts.has_alpha = heif_image_handle_has_alpha_channel(picture.handle) != 0;
	exif = add_xmp(picture.handle, &facts, find_exif(picture.handle, &facts));
	profile = find_colors(picture.handle, &facts);
	send_facts(facts, exif, profile);
	send_rows(&picture, decode(&picture));
}
