// SPDX-License-Identifier: MIT
#include "loaders/format.h"

#include <setjmp.h>

#include <jpeglib.h>

#include <jerror.h>

#define QUALITY	    92
#define PIXEL_SPACE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? JCS_EXT_BGRA : JCS_EXT_ARGB)

/* Left to itself, libjpeg prints and exits. */
struct guard {
	struct jpeg_error_mgr manager;
	jmp_buf escape;
	struct scanout_error *error;
};

static void on_error(j_common_ptr jpeg)
{
	struct guard *guard = (struct guard *)jpeg->err;
	char text[JMSG_LENGTH_MAX];

	jpeg->err->format_message(jpeg, text);
	if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
		fail_memory(guard->error);
	else if (jpeg->is_decompressor)
		error_set(guard->error, SCANOUT_ERROR_CORRUPT,
			  "cannot decode this JPEG (%s); copy or export it again", text);
	else
		error_set(guard->error, SCANOUT_ERROR_LIMIT, "cannot make a JPEG (%s); use PNG",
			  text);
	longjmp(guard->escape, 1);
}

/* To libjpeg a cut-off file is only a warning. The other warnings are common and harmless. */
static void on_message(j_common_ptr jpeg, int level)
{
	if (level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF)
		on_error(jpeg);
}

static struct jpeg_error_mgr *guard_init(struct guard *guard, struct scanout_error *error)
{
	jpeg_std_error(&guard->manager);
	guard->manager.error_exit = on_error;
	guard->manager.emit_message = on_message;
	guard->error = error;
	return &guard->manager;
}

/* Adobe's programs, which write nearly all such files, store the inks inverted. */
static void convert_inks(uint32_t *row, unsigned width, bool inverted)
{
	unsigned flip = inverted ? 0 : 255;

	for (unsigned x = 0; x < width; x++) {
		const uint8_t *inks = (const uint8_t *)&row[x];
		uint32_t pixel = 255;

		for (int i = 0; i < 3; i++)
			pixel = pixel << 8 | ((inks[i] ^ flip) * (inks[3] ^ flip) + 127) / 255;
		row[x] = pixel;
	}
}

static bool decompress(struct jpeg_decompress_struct *jpeg, struct load *load)
{
	bool inks;

	jpeg_create_decompress(jpeg);
	jpeg_stdio_src(jpeg, load->file);
	jpeg_read_header(jpeg, TRUE);
	if (!load_begin(load, jpeg->image_width, jpeg->image_height, false))
		return false;
	inks = jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK;
	jpeg->out_color_space = inks ? JCS_CMYK : PIXEL_SPACE;
	jpeg_start_decompress(jpeg);
	while (jpeg->output_scanline < jpeg->output_height) {
		uint32_t *row = load_row(load, (int)jpeg->output_scanline);

		jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)row }, 1);
		if (inks)
			convert_inks(row, jpeg->output_width, jpeg->saw_Adobe_marker);
	}
	return true;
}

bool jpeg_load(struct load *load)
{
	struct guard guard;
	struct jpeg_decompress_struct jpeg = { .err = guard_init(&guard, load->error) };
	volatile bool done = false;

	if (!setjmp(guard.escape))
		done = decompress(&jpeg, load);
	jpeg_destroy_decompress(&jpeg);
	return done;
}

static bool compress(struct jpeg_compress_struct *jpeg, struct save *save)
{
	jpeg_create_compress(jpeg);
	jpeg_stdio_dest(jpeg, save->file);
	jpeg->image_width = (JDIMENSION)save->width;
	jpeg->image_height = (JDIMENSION)save->height;
	jpeg->input_components = 3;
	jpeg->in_color_space = JCS_RGB;
	jpeg_set_defaults(jpeg);
	jpeg_set_quality(jpeg, QUALITY, TRUE);
	/* No chroma subsampling, which would smear thin coloured lines and text. */
	jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
	jpeg_start_compress(jpeg, TRUE);
	for (int y = 0; y < save->height; y++)
		jpeg_write_scanlines(jpeg, &(JSAMPROW){ save_row(save, y, false) }, 1);
	jpeg_finish_compress(jpeg);
	return true;
}

bool jpeg_save(struct save *save)
{
	struct guard guard;
	struct jpeg_compress_struct jpeg = { .err = guard_init(&guard, save->error) };
	volatile bool done = false;

	if (!setjmp(guard.escape))
		done = compress(&jpeg, save);
	jpeg_destroy_compress(&jpeg);
	return done;
}
