// SPDX-License-Identifier: MIT
#include "loaders/format.h"

#if WITH_PNG

#include <png.h>

/* Much quicker than the usual level, for slightly larger files. */
#define COMPRESSION_LEVEL 3

static void on_read_error(png_structp png, png_const_charp text)
{
	struct load *load = png_get_error_ptr(png);

	error_set(load->error, SCANOUT_ERROR_CORRUPT,
		  "cannot decode this PNG (%s); copy or export it again",
		  feof(load->file) ? "the file is cut off" : text);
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

static bool decompress(png_structp png, png_infop info, struct load *load)
{
	int passes;

	png_init_io(png, load->file);
	/* Wide open, so that our own check is the one that speaks. */
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	png_read_info(png, info);
	if (!load_begin(load, png_get_image_width(png, info), png_get_image_height(png, info),
			(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) ||
				png_get_valid(png, info, PNG_INFO_tRNS)))
		return false;
	ask_for_argb(png);
	passes = png_set_interlace_handling(png);
	png_read_update_info(png, info);
	while (passes--)
		for (png_uint_32 y = 0; y < png_get_image_height(png, info); y++)
			png_read_row(png, (png_bytep)load_row(load, (int)y), NULL);
	return true;
}

bool png_load(struct load *load)
{
	png_structp png =
		png_create_read_struct(PNG_LIBPNG_VER_STRING, load, on_read_error, ignore_warning);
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
