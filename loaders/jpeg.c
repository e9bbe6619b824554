// SPDX-License-Identifier: MIT
/* Reads and writes JPEG with libjpeg-turbo. */
#include "loaders/formats.h"

#if WITH_JPEG

#include <setjmp.h>

#include <jpeglib.h>

#include <jerror.h>

#include "loaders/jpeg_layout.h"

#define QUALITY	    92
#define PIXEL_SPACE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? JCS_EXT_BGRA : JCS_EXT_ARGB)

/* Each scan is a pass over the whole picture. This allows 29 at the largest size. */
#define MAX_SCANNED_MEGAPIXELS 8000

/* Left to itself, libjpeg prints and exits. */
struct error_handler {
	struct jpeg_error_mgr manager;
	jmp_buf escape;
	struct scanout_error *error;
	struct load *load; /* NULL when writing. */
	off_t end;
	int last_scan;
	struct jpeg_progress_mgr progress;
	bool met_marker; /* The last scan ended at a marker. */
	bool hit_end;
	boolean (*read_more)(j_decompress_ptr jpeg);
};

/* Markers of standards that libjpeg does not implement. */
enum {
	DHP = 0xde,
	SOF55 = 0xf7,
	LSE
};

/* Names the feature of a valid file that libjpeg lacks. Returns NULL if the file is damaged. */
static const char *name_variant(const struct jpeg_decompress_struct *jpeg, const char *text)
{
	int marker = jpeg->err->msg_parm.i[0];

	switch (jpeg->err->msg_code) {
	case JERR_UNKNOWN_MARKER:
		if (marker == SOF55 || marker == LSE)
			return "JPEG-LS";
		return marker == DHP ? "hierarchical" : NULL;
	case JERR_EMPTY_IMAGE:
		return jpeg->image_width && !jpeg->image_height ? "height in a DNL marker" : NULL;
	case JERR_BAD_PRECISION:
	case JERR_SOF_UNSUPPORTED:
	case JERR_CONVERSION_NOTIMPL:
	case JERR_FRACT_SAMPLE_NOTIMPL:
	case JERR_IMAGE_TOO_BIG:
		return text;
	default:
		return NULL;
	}
}

static void explain(j_decompress_ptr jpeg, const char *text)
{
	const struct error_handler *handler = (struct error_handler *)jpeg->err;
	const char *variant = name_variant(jpeg, text);
	struct load *load = handler->load;

	if (variant)
		fail_variant(load, variant);
	else if (handler->hit_end)
		fail_cut_off(load);
	else
		fail_damaged(load, text);
}

static void on_error(j_common_ptr jpeg)
{
	struct error_handler *handler = (struct error_handler *)jpeg->err;
	char text[JMSG_LENGTH_MAX];

	jpeg->err->format_message(jpeg, text);
	if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
		fail_memory(handler->error);
	else if (handler->load)
		explain((j_decompress_ptr)jpeg, text);
	else
		error_set(handler->error, SCANOUT_ERROR_LIMIT, "cannot make a JPEG (%s); use PNG",
			  text);
	longjmp(handler->escape, 1);
}

static bool loses_pixels(int code)
{
#ifdef D_ARITH_CODING_SUPPORTED
	if (code == JWRN_ARITH_BAD_CODE)
		return true;
#endif
	return code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
	       code == JWRN_MUST_RESYNC;
}

/* To libjpeg, lost pixels are only a warning. Its other warnings are common and harmless. */
static void on_message(j_common_ptr jpeg, int level)
{
	struct error_handler *handler = (struct error_handler *)jpeg->err;
	struct load *load = handler->load;
	int code = jpeg->err->msg_code;

	handler->hit_end |= code == JWRN_JPEG_EOF;
	if (level >= 0 || !load || load->header_only)
		return;
	if (code == JWRN_JPEG_EOF && !load->options.accept_partial)
		on_error(jpeg);
	load->flawed |= loses_pixels(code);
	if (load->flawed && load->options.refuse_damaged)
		on_error(jpeg);
}

static struct jpeg_error_mgr *handler_init(struct error_handler *handler,
					   struct scanout_error *error)
{
	*handler = (struct error_handler){ .error = error };
	jpeg_std_error(&handler->manager);
	handler->manager.error_exit = on_error;
	handler->manager.emit_message = on_message;
	return &handler->manager;
}

/* libjpeg copes with a cut in the pixels, but not with half a table, so that is held back. */
static boolean read_up_to_end(j_decompress_ptr jpeg)
{
	struct error_handler *handler = (struct error_handler *)jpeg->err;
	off_t left = handler->end - ftello(handler->load->file);

	if (left <= 0)
		fseeko(handler->load->file, 0, SEEK_END);
	handler->read_more(jpeg);
	if (left > 0 && !handler->hit_end && (uint64_t)left < jpeg->src->bytes_in_buffer)
		jpeg->src->bytes_in_buffer = (size_t)left;
	return TRUE;
}

/* With several scans libjpeg reads on to the end marker, and would take a trailer for tables. */
static void end_after_last_scan(j_common_ptr common)
{
	j_decompress_ptr jpeg = (j_decompress_ptr)common;
	struct error_handler *handler = (struct error_handler *)jpeg->err;

	if (jpeg->input_scan_number == handler->last_scan &&
	    jpeg->input_iMCU_row == jpeg->total_iMCU_rows && !jpeg_input_complete(jpeg)) {
		handler->met_marker = jpeg->unread_marker;
		jpeg->unread_marker = JPEG_EOI;
	}
}

static void start_reading(struct jpeg_decompress_struct *jpeg, const struct jpeg_layout *layout)
{
	struct error_handler *handler = (struct error_handler *)jpeg->err;

	seek_to(handler->load->file, 0);
	jpeg_create_decompress(jpeg);
	jpeg_stdio_src(jpeg, handler->load->file);
	handler->end = layout->end;
	if (layout->scans.last > 1) {
		handler->last_scan = layout->scans.last;
		handler->progress.progress_monitor = end_after_last_scan;
		jpeg->progress = &handler->progress;
	}
	handler->read_more = jpeg->src->fill_input_buffer;
	jpeg->src->fill_input_buffer = read_up_to_end;
	jpeg_read_header(jpeg, TRUE);
}

/* Adobe's programs, which write nearly all such files, store the inks inverted. */
static void convert_inks(struct load *load, int width, bool inverted)
{
	for (int x = 0; x < width && !inverted; x++)
		load->row[x] = ~load->row[x];
	load_convert_inks(load, width);
}

/* Filtering a picture to a size just under its own blurs it, so a quarter is kept in hand. */
static bool side_can_shrink(int start, int size, int scaled, int divisor)
{
	int64_t needed = (int64_t)scaled * divisor;

	return start % divisor == 0 && (size == needed || size >= needed + needed / 4);
}

/* Of libjpeg's eighths only these have vector code, and the others are no quicker. */
static int choose_divisor(const struct plan *plan)
{
	int divisor = DCTSIZE;

	while (divisor > 1 &&
	       !(side_can_shrink(plan->crop.x, plan->crop.width, plan->width, divisor) &&
		 side_can_shrink(plan->crop.y, plan->crop.height, plan->height, divisor)))
		divisor /= 2;
	return divisor;
}

/* libjpeg may not scale as it is asked to, and never does for a lossless file. */
static int scale_by(struct jpeg_decompress_struct *jpeg, unsigned divisor)
{
	jpeg->scale_num = 1;
	jpeg->scale_denom = divisor;
	jpeg_calc_output_dimensions(jpeg);
	if (jpeg->output_width != (jpeg->image_width + divisor - 1) / divisor ||
	    jpeg->output_height != (jpeg->image_height + divisor - 1) / divisor)
		jpeg->scale_denom = 1;
	return (int)jpeg->scale_denom;
}

/* A file of several scans has all its coefficients in memory, at any scale. */
static uint64_t decoder_bytes(struct jpeg_decompress_struct *jpeg)
{
	uint64_t bytes = 0;

	for (int i = 0; i < jpeg->num_components; i++) {
		const jpeg_component_info *part = &jpeg->comp_info[i];
		unsigned rows = jpeg_has_multiple_scans(jpeg) ? part->height_in_blocks : 0;

		bytes +=
			(uint64_t)part->width_in_blocks * (rows + MAX_SAMP_FACTOR) * sizeof(JBLOCK);
	}
	return bytes;
}

static enum color_model model_of(const struct jpeg_decompress_struct *jpeg)
{
	if (jpeg->jpeg_color_space == JCS_CMYK || jpeg->jpeg_color_space == JCS_YCCK)
		return MODEL_CMYK;
	return jpeg->jpeg_color_space == JCS_GRAYSCALE ? MODEL_GRAY : MODEL_RGB;
}

/* libjpeg does not turn the grays of a lossless file into colours. */
static J_COLOR_SPACE choose_space(const struct jpeg_decompress_struct *jpeg, bool lossless)
{
	if (model_of(jpeg) == MODEL_CMYK)
		return JCS_CMYK;
	return lossless && model_of(jpeg) == MODEL_GRAY ? JCS_GRAYSCALE : PIXEL_SPACE;
}

static void spread_grays(uint32_t *row, int width)
{
	for (int x = width; x--;)
		row[x] = 0xff000000 | ((const uint8_t *)row)[x] * 0x010101U;
}

/* A lossless file may have as few as 2 bits. Alpha is over their range, and so stays at 255. */
static void widen_samples(uint32_t *row, int width, int bits)
{
	uint8_t *samples = (uint8_t *)row;
	int most = (1 << bits) - 1;

	for (int i = 0; i < width * 4; i++)
		samples[i] = (uint8_t)((MIN(samples[i], most) * 255 + most / 2) / most);
}

static void read_rows(struct jpeg_decompress_struct *jpeg, struct load *load, bool lossless)
{
	jpeg_start_decompress(jpeg);
	/* libjpeg cannot skip in a lossless file. */
	if (load_wanted(load) > 0 && !lossless)
		jpeg_skip_scanlines(jpeg, (JDIMENSION)load_wanted(load));
	while (load_wanted(load) != SCALER_DONE && jpeg->output_scanline < jpeg->output_height) {
		int y = (int)jpeg->output_scanline, width = (int)jpeg->output_width;

		jpeg_read_scanlines(jpeg, &(JSAMPROW){ (JSAMPROW)load->row }, 1);
		if (jpeg->out_color_space == JCS_GRAYSCALE)
			spread_grays(load->row, width);
		if (jpeg->data_precision < 8)
			widen_samples(load->row, width, jpeg->data_precision);
		if (jpeg->out_color_space == JCS_CMYK)
			convert_inks(load, width, jpeg->saw_Adobe_marker);
		load_push(load, y, load->row);
	}
}

/* A copy that has its full length before its content ends in zeroes, which pass for pixels. */
static bool has_trailer(FILE *file, off_t start)
{
	int byte = seek_to(file, start) ? 0 : EOF;

	while (!byte)
		byte = getc(file);
	return byte != EOF;
}

static bool reaches_trailer(struct jpeg_decompress_struct *jpeg, const struct load *trial,
			    const struct jpeg_layout *layout)
{
	const struct error_handler *handler = (struct error_handler *)jpeg->err;
	bool met_marker;
	JSAMPARRAY row;

	start_reading(jpeg, layout);
	jpeg->scale_num = 1;
	jpeg->scale_denom = DCTSIZE;
	jpeg_start_decompress(jpeg);
	row = jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE,
				      jpeg->output_width * (JDIMENSION)jpeg->output_components, 1);
	while (!trial->flawed && jpeg->output_scanline < jpeg->output_height)
		jpeg_read_scanlines(jpeg, row, 1);
	met_marker = handler->last_scan ? handler->met_marker : jpeg->unread_marker;
	/* An arithmetic decoder makes up the rest at any marker, and gives no warning. */
	if (trial->flawed || (met_marker && jpeg->arith_code))
		return false;
	return met_marker ||
	       has_trailer(trial->file, ftello(trial->file) - (off_t)jpeg->src->bytes_in_buffer);
}

/*
 * Some phones put their own data straight after the pixels, with no end marker. Only decoding tells
 * such a file from one that is cut off.
 */
static bool check_whole(struct load *load, const struct jpeg_layout *layout)
{
	struct scanout_error error = { 0 };
	struct load trial = { .file = load->file, .format_name = load->format_name };
	struct error_handler handler;
	struct jpeg_decompress_struct jpeg = { .err = handler_init(&handler, &error) };
	off_t position = ftello(load->file);
	volatile bool whole = false;

	if (layout->whole || !layout->scans.last)
		return load_check_whole(load, layout->whole);
	handler.load = &trial;
	if (!setjmp(handler.escape))
		whole = reaches_trailer(&jpeg, &trial, layout);
	jpeg_destroy_decompress(&jpeg);
	if (error.code == SCANOUT_ERROR_MEMORY)
		return fail_memory(load->error);
	return load_check_whole(load, seek_to(load->file, position) && whole);
}

static bool decompress(struct jpeg_decompress_struct *jpeg, struct load *load)
{
	struct jpeg_layout layout;

	if (!jpeg_read_layout(load, &layout))
		return false;
	start_reading(jpeg, &layout);
	if (!load_set_size(load, jpeg->image_width, jpeg->image_height))
		return false;
	if (load->header_only)
		return true;
	if ((int64_t)layout.scans.count * load->width * load->height >
	    MAX_SCANNED_MEGAPIXELS * 1000000LL)
		return fail(load->error, SCANOUT_ERROR_LIMIT,
			    "%d scans of a %dx%d JPEG are over the limit of %d megapixels in all; "
			    "save it as a baseline JPEG",
			    layout.scans.count, load->width, load->height, MAX_SCANNED_MEGAPIXELS);

	jpeg->out_color_space = choose_space(jpeg, layout.scans.lossless);
	load->plan.divisor =
		scale_by(jpeg, load->exact ? 1 : (unsigned)choose_divisor(&load->plan));
	if (!load_check_memory(load, decoder_bytes(jpeg)) || !check_whole(load, &layout) ||
	    !load_begin(load, decoder_bytes(jpeg)) ||
	    !load_read_profile(load, layout.profile, layout.profile_pieces, model_of(jpeg)))
		return false;
	read_rows(jpeg, load, layout.scans.lossless);
	return true;
}

bool jpeg_load(struct load *load)
{
	struct error_handler handler;
	struct jpeg_decompress_struct jpeg = { .err = handler_init(&handler, load->error) };
	volatile bool done = false;

	handler.load = load;
	if (!setjmp(handler.escape))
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
	/* Chroma subsampling would smear thin coloured lines and text. */
	jpeg->comp_info[0].h_samp_factor = jpeg->comp_info[0].v_samp_factor = 1;
	jpeg_start_compress(jpeg, TRUE);
	for (int y = 0; y < save->height; y++)
		jpeg_write_scanlines(jpeg, &(JSAMPROW){ save_row(save, y, false) }, 1);
	jpeg_finish_compress(jpeg);
	return true;
}

bool jpeg_save(struct save *save)
{
	struct error_handler handler;
	struct jpeg_compress_struct jpeg = { .err = handler_init(&handler, save->error) };
	volatile bool done = false;

	if (!setjmp(handler.escape))
		done = compress(&jpeg, save);
	jpeg_destroy_compress(&jpeg);
	return done;
}

#else

bool jpeg_load(struct load *load)
{
	return fail_left_out(load->error, "JPEG", "JPEG");
}

bool jpeg_save(struct save *save)
{
	return fail_left_out(save->error, "JPEG", "JPEG");
}

#endif
