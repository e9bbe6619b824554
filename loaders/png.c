// SPDX-License-Identifier: MIT
#include "loaders/formats.h"

#if WITH_PNG

#include <stdlib.h>
#include <string.h>

#include <png.h>

/* This is much quicker than the usual level, for slightly larger files. */
#define COMPRESSION_LEVEL 3

/* This limits metadata. Photoshop overruns libpng's usual 8 MB with its editing history. */
#define MAX_CHUNK_SIZE (64 << 20)

#define SIGNATURE_SIZE 8
#define CRC_SIZE       4

/* This private chunk marks a stand-in. Its one byte is how many pixels stand for one, each way. */
#define DENSITY_CHUNK "scDe"

struct survey {
	bool whole, has_profile;
	struct color_coding coding;
	uint8_t density;
};

/* libpng goes on without a chunk that it has no memory for, or else calls the file damaged. */
static png_voidp allocate(png_structp png, png_alloc_size_t size)
{
	void *block = malloc(size);

	*(bool *)png_get_mem_ptr(png) |= !block;
	return block;
}

static bool ran_out_of_memory(png_structp png)
{
	return *(bool *)png_get_mem_ptr(png);
}

static void on_read_error(png_structp png, png_const_charp text)
{
	struct load *load = png_get_error_ptr(png);

	if (ran_out_of_memory(png))
		fail_memory(load->error);
	else if (feof(load->file))
		fail_cut_off(load);
	else
		fail_damaged(load, text);
	png_longjmp(png, 1);
}

static void on_write_error(png_structp png, png_const_charp text)
{
	error_set(png_get_error_ptr(png), SCANOUT_ERROR_SYSTEM, "cannot make a PNG (%s)", text);
	png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp text)
{
	(void)png;
	(void)text;
}

static void ask_for_argb(png_structp png)
{
	png_set_expand(png);
	png_set_scale_16(png);
	png_set_gray_to_rgb(png);
	if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
		png_set_bgr(png);
		png_set_filler(png, 0xff, PNG_FILLER_AFTER);
	} else {
		png_set_swap_alpha(png);
		png_set_filler(png, 0xff, PNG_FILLER_BEFORE);
	}
}

/*
 * This finds what libpng would tell only after the last row: the end, and an orientation before it.
 */
static struct survey survey_chunks(struct load *load)
{
	struct survey survey = { .density = 1 };
	struct file_range chunk = { SIGNATURE_SIZE, 0 };
	uint8_t head[8], codes[4];

	while (!survey.whole && read_at(load->file, chunk.start, head, sizeof(head)) && head[4]) {
		chunk = (struct file_range){ chunk.start + (off_t)sizeof(head), be32(head) };
		if (!memcmp(head + 4, "eXIf", 4))
			load_read_exif(load, load->file, chunk);
		if (!memcmp(head + 4, "cICP", 4) && read_next(load->file, codes, sizeof(codes)))
			survey.coding = (struct color_coding){ codes[0], codes[1], !codes[3] };
		if (!memcmp(head + 4, DENSITY_CHUNK, 4) && read_next(load->file, codes, 1))
			survey.density = MAX(codes[0], 1);
		survey.has_profile |= !memcmp(head + 4, "iCCP", 4);
		chunk.start += chunk.size + CRC_SIZE;
		survey.whole = !memcmp(head + 4, "IEND", 4) && chunk.start <= load->file_size;
	}
	seek_to(load->file, 0);
	return survey;
}

static void read_info(png_structp png, png_infop info, struct load *load)
{
	png_init_io(png, load->file);
	/* The limits are wide open, so that our own check is the one that speaks. */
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

static bool decompress(png_structp png, png_infop info, struct load *load)
{
	struct survey survey = survey_chunks(load);
	uint64_t kept_bytes = 0;
	int passes;

	read_info(png, info, load);
	if (ran_out_of_memory(png))
		return fail_memory(load->error);
	if (!load_set_size(load, png_get_image_width(png, info) / survey.density,
			   png_get_image_height(png, info) / survey.density))
		return false;
	load->is_scalable = survey.density > 1;
	if (load->header_only)
		return true;
	if (!load_set_density(load, survey.density, png_get_image_width(png, info),
			      png_get_image_height(png, info)))
		return false;
	/* As the standard has it, cICP wins over a profile. */
	if (survey.coding.primaries)
		load->coding = survey.coding;

	load->has_alpha = (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) ||
			  png_get_valid(png, info, PNG_INFO_tRNS);
	passes = png_set_interlace_handling(png);
	if (passes > 1)
		kept_bytes = pixel_bytes(load->width, (load->height + 1) / 2);
	if (!load_check_whole(load, survey.whole) || !load_begin(load, kept_bytes) ||
	    (kept_bytes && !load_scratch(load, kept_bytes)))
		return false;
	if (survey.has_profile && !survey.coding.primaries && !use_profile(png, info, load))
		return false;
	ask_for_argb(png);
	png_read_update_info(png, info);
	read_rows(png, load, passes);
	return true;
}

bool png_load(struct load *load)
{
	bool ran_out = false;
	png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, load, on_read_error,
						   ignore_warning, &ran_out, allocate, NULL);
	png_infop info = png_create_info_struct(png);
	volatile bool done = false;

	if (!info)
		fail_memory(load->error);
	else if (!setjmp(png_jmpbuf(png)))
		done = decompress(png, info, load);
	png_destroy_read_struct(&png, &info, NULL);
	return done;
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
						  on_write_error, ignore_warning);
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
