// SPDX-License-Identifier: MIT
/* libpng's read struct, with its error, memory and row-format callbacks. */
#include "loaders/png_decoder.h"

#if WITH_PNG

#include <stdlib.h>

/* libpng goes on without a chunk that it has no memory for, or else calls the file damaged. */
static png_voidp png_allocate(png_structp png, png_alloc_size_t size)
{
	void *block = malloc(size);

	*(bool *)png_get_mem_ptr(png) |= !block;
	return block;
}

bool png_decoder_ran_out(png_structp png)
{
	return *(bool *)png_get_mem_ptr(png);
}

static void on_read_error(png_structp png, png_const_charp text)
{
	struct load *load = png_get_error_ptr(png);

	if (png_decoder_ran_out(png))
		fail_memory(load->error);
	else if (feof(load->file))
		fail_cut_off(load);
	else
		fail_damaged(load, text);
	png_longjmp(png, 1);
}

void png_decoder_ignore_warning(png_structp png, png_const_charp text)
{
	(void)png;
	(void)text;
}

bool png_decoder_run(struct load *load, png_decoder_job *job, void *context)
{
	bool ran_out = false;
	png_structp png =
		png_create_read_struct_2(PNG_LIBPNG_VER_STRING, load, on_read_error,
					 png_decoder_ignore_warning, &ran_out, png_allocate, NULL);
	png_infop info = png_create_info_struct(png);
	volatile bool done = false;

	if (!info)
		fail_memory(load->error);
	else if (!setjmp(png_jmpbuf(png)))
		done = job(png, info, load, context);
	png_destroy_read_struct(&png, &info, NULL);
	return done;
}

static void ask_for_argb(png_structp png)
{
	png_set_scale_16(png);
	if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
		png_set_bgr(png);
		png_set_filler(png, 0xff, PNG_FILLER_AFTER);
	} else {
		png_set_swap_alpha(png);
		png_set_filler(png, 0xff, PNG_FILLER_BEFORE);
	}
}

static void convert_deep_row(png_structp png, png_row_infop row_info, png_bytep row)
{
	profile_convert(png_get_user_transform_ptr(png), row, (int)row_info->width);
}

static void ask_for_converted(png_structp png, struct profile *profile)
{
	png_set_expand_16(png);
	png_set_filler(png, 0xffff, PNG_FILLER_AFTER);
	png_set_read_user_transform_fn(png, convert_deep_row);
	png_set_user_transform_info(png, profile, 8, 4);
}

void png_decoder_start_rows(png_structp png, png_infop info, const struct load *load)
{
	png_set_expand(png);
	png_set_gray_to_rgb(png);
	if (profile_stage(load->profile) == STAGE_DEEP)
		ask_for_converted(png, load->profile);
	else
		ask_for_argb(png);
	png_read_update_info(png, info);
}

#endif
