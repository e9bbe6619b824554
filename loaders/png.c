// SPDX-License-Identifier: MIT
/* Reads and writes PNG with libpng. */
#include "loaders/formats.h"

#if WITH_PNG

#include "loaders/apng.h"
#include "loaders/png_colors.h"
#include "loaders/png_decoder.h"

/* Much quicker than the usual level, for slightly larger files. */
#define COMPRESSION_LEVEL 3

/* Limits metadata. Photoshop overruns libpng's usual 8 MB with its editing history. */
#define MAX_CHUNK_SIZE (64 << 20)

/* A private chunk that marks a prerendered copy. Its one byte is the density. */
#define DENSITY_CHUNK "scDe"

#define XMP_KEYWORD "XML:com.adobe.xmp"

struct chunk_summary {
	bool whole;
	uint8_t density;
	struct png_colors colors;
	struct apng_index frames;
};

static void on_write_error(png_structp png, png_const_charp text)
{
	error_set(png_get_error_ptr(png), SCANOUT_ERROR_SYSTEM, "cannot make a PNG (%s)", text);
	png_longjmp(png, 1);
}

/* Finds what libpng does not know, or would tell only after the last row. */
static void scan_chunks(struct load *load, struct chunk_summary *summary)
{
	off_t position = PNG_SIGNATURE_SIZE;
	struct png_chunk chunk;
	struct file_range exif = { 0 }, xmp = { 0 };
	char keyword[sizeof(XMP_KEYWORD)];
	bool past_header = false;

	while (!summary->whole && chunk_next(load->file, &position, &chunk)) {
		past_header |= chunk_is(&chunk, "IDAT");
		if (chunk_is(&chunk, "eXIf"))
			load_read_exif(load, load->file, exif = chunk.data);
		if (chunk_is(&chunk, "iTXt") && read_next(load->file, keyword, sizeof(keyword)) &&
		    !memcmp(keyword, XMP_KEYWORD, sizeof(keyword)))
			xmp = chunk.data;
		if (chunk_is(&chunk, DENSITY_CHUNK) && read_next(load->file, &summary->density, 1))
			summary->density = MAX(summary->density, 1);
		if (!past_header)
			png_colors_note(&summary->colors, load->file, &chunk);
		apng_note(&summary->frames, load->file, &chunk);
		summary->whole = chunk_is(&chunk, "IEND") && position <= load->file_size;
	}
	exif_read_date(load->file, exif, xmp, load->date);
	seek_to(load->file, 0);
}

static void read_info(png_structp png, png_infop info, struct load *load)
{
	png_init_io(png, load->file);
	/* Lift libpng's limits, so that load_set_size() reports the error. */
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	png_set_chunk_malloc_max(png, MAX_CHUNK_SIZE);
	/* Text can unpack to any size, and a wrong gamma would take the profile down with it. */
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	if (load_wants_profile(load))
		png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT,
					    (png_const_bytep) "iCCP", 1);
	png_set_option(png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
	png_read_info(png, info);
}

static bool use_profile(png_structp png, png_infop info, struct load *load)
{
	png_charp name;
	png_bytep data = NULL;
	png_uint_32 size = 0;
	int compression;

	png_get_iCCP(png, info, &name, &compression, &data, &size);
	return load_use_profile(load, data, size,
				png_get_color_type(png, info) & PNG_COLOR_MASK_COLOR ? MODEL_RGB
										     : MODEL_GRAY);
}

static uint32_t *place_for_row(struct load *load, int y)
{
	return load->scratch && y % 2 == 0 ? (uint32_t *)load->scratch + y / 2 * load->width
					   : load->row;
}

/* The last of the seven passes is the odd rows, whole, so only the even rows have to be kept. */
static void read_rows(png_structp png, struct load *load, int passes)
{
	for (int pass = 1; pass < passes; pass++)
		for (int y = 0; y < load->height; y++)
			png_read_row(png, (png_bytep)place_for_row(load, y), NULL);
	for (int y = 0; load_wanted(load) != SCALER_DONE; y++) {
		png_read_row(png, (png_bytep)place_for_row(load, y), NULL);
		load_push(load, y, place_for_row(load, y));
	}
}

static bool read_still(png_structp png, png_infop info, struct load *load)
{
	int passes = png_set_interlace_handling(png);
	uint64_t kept_bytes = passes > 1 ? pixel_bytes(load->width, (load->height + 1) / 2) : 0;

	if (!load_begin(load, kept_bytes) || (kept_bytes && !load_scratch(load, kept_bytes)))
		return false;
	png_decoder_start_rows(png, info, load);
	read_rows(png, load, passes);
	return true;
}

static bool decompress(png_structp png, png_infop info, struct load *load, void *context)
{
	struct chunk_summary *summary = context;
	bool plays = apng_plays(&summary->frames);

	read_info(png, info, load);
	if (png_decoder_ran_out(png))
		return fail_memory(load->error);
	if (!load_set_size(load, png_get_image_width(png, info) / summary->density,
			   png_get_image_height(png, info) / summary->density))
		return false;
	load->is_scalable = summary->density > 1;
	load->frame_count = plays ? summary->frames.count : 0;
	if (load->header_only)
		return true;
	if (!load_set_density(load, summary->density, png_get_image_width(png, info),
			      png_get_image_height(png, info)) ||
	    !load_check_whole(load, summary->whole))
		return false;

	load->has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) ||
			  png_get_valid(png, info, PNG_INFO_tRNS);
	load->is_deep = png_get_bit_depth(png, info) == 16;
	if (png_colors_choose(&summary->colors, load) && !use_profile(png, info, load))
		return false;
	if (summary->frames.is_broken && summary->whole)
		load_warn(load, "its animation is damaged, so it stands still; export it again");
	return plays ? apng_begin(load, &summary->frames) : read_still(png, info, load);
}

bool png_load(struct load *load)
{
	struct chunk_summary summary = { .density = 1 };

	scan_chunks(load, &summary);
	return png_decoder_run(load, decompress, &summary);
}

static bool compress(png_structp png, png_infop info, struct save *save)
{
	bool with_alpha = scanout_canvas_format(save->canvas) == SCANOUT_FORMAT_ARGB8888;

	png_init_io(png, save->file);
	png_set_compression_level(png, COMPRESSION_LEVEL);
	png_set_IHDR(png, info, (png_uint_32)save->width, (png_uint_32)save->height, 8,
		     with_alpha ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
		     PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
	png_write_info(png, info);
	if (save->density)
		png_write_chunk(png, (png_const_bytep)DENSITY_CHUNK, &save->density, 1);
	for (int y = 0; y < save->height; y++)
		png_write_row(png, save_row(save, y, with_alpha));
	png_write_end(png, NULL);
	return true;
}

bool png_save(struct save *save)
{
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, save->error,
						  on_write_error, png_decoder_ignore_warning);
	png_infop info = png_create_info_struct(png);
	volatile bool done = false;

	if (!info)
		fail_memory(save->error);
	else if (!setjmp(png_jmpbuf(png)))
		done = compress(png, info, save);
	png_destroy_write_struct(&png, &info);
	return done;
}

#else

bool png_load(struct load *load)
{
	return fail_left_out(load->error, "PNG", "PNG");
}

bool png_save(struct save *save)
{
	return fail_left_out(save->error, "PNG", "PNG");
}

#endif
