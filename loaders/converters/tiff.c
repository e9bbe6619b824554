// SPDX-License-Identifier: MIT
/* The TIFF converter: the first page, through libtiff, a strip or a row of tiles at a time. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/util.h"
#include "loaders/converters/converter.h"
#include "loaders/converters/sandbox.h"
#include "loaders/converters/tiff_pixels.h"
#include "loaders/converters/tiff_raw.h"

#define MAX_THUMBNAILS 8

/* A block is a strip or a tile. A band is the pixels of those that lie side by side. */
struct page {
	TIFF *tiff;
	uint32_t width, height, block_width, block_height;
	struct samples samples;
	uint8_t *planes[MAX_CHANNELS];
	TIFFRGBAImage *ycbcr; /* Only for YCbCr: libtiff's RGBA reader guesses at other kinds. */
};

/* libtiff's errors and warnings. Global, because its handlers take no context. */
static struct {
	char error[200]; /* The first error, which causes the later ones. */
	bool lacks_memory, lacks_extras_tag, lost_pixels;
} reported;

static bool mentions(const char *text, const char *const *phrases)
{
	while (*phrases && !strcasestr(text, *phrases))
		phrases++;
	return *phrases;
}

static PRINTF_LIKE(2, 0) void on_error(const char *module, const char *format, va_list arguments)
{
	(void)module;
	reported.lacks_memory |= errno == ENOMEM;
	if (!*reported.error)
		vsnprintf(reported.error, sizeof(reported.error), format, arguments);
}

static PRINTF_LIKE(2, 0) void on_warning(const char *module, const char *format, va_list arguments)
{
	static const char *const losses[] = { "premature", "line length mismatch",
					      "bad huffman code", "instead of RST", NULL };
	char text[200];

	(void)module;
	vsnprintf(text, sizeof(text), format, arguments);
	reported.lacks_extras_tag |= strstr(text, "ExtraSamples doesn't match") != NULL;
	reported.lost_pixels |= mentions(text, losses);
}

/* libtiff's errors have no codes, so only their words tell what it lacks from what is damaged. */
static _Noreturn void give_up_on_error(void)
{
	static const char *const lacks[] = { "not supported",
					     "unsupported",
					     "not implemented",
					     "not configured",
					     "can not handle",
					     "cannot handle",
					     "improper JPEG data precision",
					     NULL };
	const char *cause = reported.error + strspn(reported.error, ": ");

	if (reported.lacks_memory)
		give_up_for_memory();
	give_up(mentions(cause, lacks) ? SCANOUT_ERROR_UNSUPPORTED : SCANOUT_ERROR_CORRUPT,
		*cause ? cause : "its pixels cannot be unpacked");
}

static bool is_thumbnail(TIFF *tiff)
{
	uint32_t kind = 0;

	TIFFGetField(tiff, TIFFTAG_SUBFILETYPE, &kind);
	return kind & FILETYPE_REDUCEDIMAGE;
}

/* The picture may lie below its thumbnail, or after it. */
static void pass_thumbnails(TIFF *tiff)
{
	uint64_t *below;
	uint16_t count;

	for (int i = 0; is_thumbnail(tiff); i++) {
		bool descends = TIFFGetField(tiff, TIFFTAG_SUBIFD, &count, &below) && count;

		reported.lacks_extras_tag = false;
		if (i == MAX_THUMBNAILS ||
		    !(descends ? TIFFSetSubDirectory(tiff, *below) : TIFFReadDirectory(tiff)))
			give_up(SCANOUT_ERROR_UNSUPPORTED,
				"only a thumbnail, as in a camera's raw file");
	}
}

/* The LogLuv and JPEG codecs can output RGB. Returns whether YCbCr still needs converting. */
static bool prepare_codec(TIFF *tiff)
{
	uint16_t codec = COMPRESSION_NONE, photometric = 0, planes = PLANARCONFIG_CONTIG;
	char cause[64];

	TIFFGetField(tiff, TIFFTAG_COMPRESSION, &codec);
	TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
	TIFFGetField(tiff, TIFFTAG_PLANARCONFIG, &planes);
	if (!TIFFIsCODECConfigured(codec)) {
		snprintf(cause, sizeof(cause), "libtiff lacks compression %u", codec);
		give_up(SCANOUT_ERROR_UNSUPPORTED, cause);
	}
	if (codec == COMPRESSION_SGILOG || codec == COMPRESSION_SGILOG24)
		TIFFSetField(tiff, TIFFTAG_SGILOGDATAFMT, SGILOGDATAFMT_8BIT);
	else if (photometric == PHOTOMETRIC_LOGL || photometric == PHOTOMETRIC_LOGLUV)
		give_up(SCANOUT_ERROR_UNSUPPORTED, "LogLuv without its own compression");
	if (photometric != PHOTOMETRIC_YCBCR)
		return false;
	return codec != COMPRESSION_JPEG || planes != PLANARCONFIG_CONTIG ||
	       !TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
}

static TIFFRGBAImage *begin_ycbcr(const struct page *page)
{
	TIFFRGBAImage *image = allocate(1, sizeof(*image));
	char cause[1024];
	uint16_t codec;

	if (page->samples.count != 3 || page->samples.bits != 8 ||
	    page->samples.format != SAMPLEFORMAT_UINT ||
	    !TIFFRGBAImageBegin(image, page->tiff, true, cause))
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a rare layout of YCbCr");
	/*
	 * libtiff 4.5 takes the rounded size of its own buffer for that of a tile, and refuses it.
	 */
	if (TIFFIsTiled(page->tiff) && TIFFGetField(page->tiff, TIFFTAG_COMPRESSION, &codec) &&
	    codec == COMPRESSION_NONE) {
		tmsize_t size = TIFFTileSize(page->tiff);

		TIFFReadBufferSetup(page->tiff, allocate((size_t)size, 1), size);
	}
	image->req_orientation = image->orientation;
	return image;
}

static void open_page(struct page *page)
{
	TIFF *tiff;
	bool is_ycbcr;

	if (is_camera_raw(stdin))
		give_up(SCANOUT_ERROR_UNSUPPORTED, "a camera's raw file");
	lseek(STDIN_FILENO, 0, SEEK_SET);
	TIFFSetErrorHandler(on_error);
	TIFFSetWarningHandler(on_warning);
	page->tiff = tiff = TIFFFdOpen(STDIN_FILENO, "", "rm");
	if (!tiff)
		give_up_on_error();
	pass_thumbnails(tiff);
	is_ycbcr = prepare_codec(tiff);
	page->samples = samples_describe(tiff, reported.lacks_extras_tag);
	if (is_ycbcr)
		page->ycbcr = begin_ycbcr(page);
	TIFFGetField(tiff, TIFFTAG_IMAGEWIDTH, &page->width);
	TIFFGetField(tiff, TIFFTAG_IMAGELENGTH, &page->height);
	page->block_width = page->width;
	page->block_height = page->height;
	if (TIFFIsTiled(tiff))
		TIFFGetField(tiff, TIFFTAG_TILEWIDTH, &page->block_width);
	TIFFGetField(tiff, TIFFIsTiled(tiff) ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP,
		     &page->block_height);
	page->block_width = MAX(page->block_width, 1);
	page->block_height = MAX(MIN(page->block_height, page->height), 1);
}

/* A fax in its usual mode has half as many rows to the inch as columns. */
static uint32_t count_repeats(TIFF *tiff)
{
	float across = 0, down = 0;

	TIFFGetField(tiff, TIFFTAG_XRESOLUTION, &across);
	TIFFGetField(tiff, TIFFTAG_YRESOLUTION, &down);
	return across > 1.9F * down && across < 2.2F * down ? 2 : 1;
}

static const uint8_t *read_block(struct page *page, uint32_t x, uint32_t y, int channel)
{
	TIFF *tiff = page->tiff;
	uint16_t plane = (uint16_t)samples_index(&page->samples, channel);
	bool tiled = TIFFIsTiled(tiff);
	tmsize_t size = tiled ? TIFFTileSize(tiff) : TIFFStripSize(tiff);
	uint32_t block =
		tiled ? TIFFComputeTile(tiff, x, y, 0, plane) : TIFFComputeStrip(tiff, y, plane);
	uint8_t **bytes = &page->planes[channel];

	if (size <= 0)
		give_up_on_error();
	if (!*bytes)
		*bytes = allocate((size_t)size, 1);
	/* GDAL leaves out a tile that is all zero. */
	if (tiled && !TIFFGetStrileOffset(tiff, block) && !TIFFGetStrileByteCount(tiff, block))
		return memset(*bytes, 0, (size_t)size);
	if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(tiff, block, *bytes, size) < 0)
		give_up_on_error();
	return *bytes;
}

static void read_band(struct page *page, uint32_t *band, uint32_t top, uint32_t height)
{
	struct samples *samples = &page->samples;
	int channels = samples->colors + !!samples->alpha;
	uint64_t row_bits = (uint64_t)page->block_width * samples->bits *
			    (samples->is_planar ? 1 : samples->count);
	const uint8_t *rows[MAX_CHANNELS] = { 0 };

	for (uint64_t x = 0; x < page->width; x += page->block_width) {
		for (int i = 0; i < channels; i++)
			rows[i] = i && !samples->is_planar ? rows[0]
							   : read_block(page, (uint32_t)x, top, i);
		for (size_t y = 0; y < height; y++) {
			samples_to_pixels(samples, rows, band + y * page->width + x,
					  (size_t)MIN(page->block_width, page->width - x));
			for (int i = 0; i < channels; i++)
				rows[i] += (row_bits + 7) / 8;
		}
	}
}

static void read_ycbcr_band(struct page *page, uint32_t *band, uint32_t top, uint32_t height)
{
	page->ycbcr->row_offset = (int)top;
	if (!TIFFRGBAImageGet(page->ycbcr, band, page->width, height))
		give_up_on_error();
	for (size_t i = 0; i < (size_t)page->width * height; i++)
		band[i] = 0xff000000 | TIFFGetR(band[i]) << 16 | TIFFGetG(band[i]) << 8 |
			  TIFFGetB(band[i]);
}

static void send_rows(struct page *page, uint32_t repeats)
{
	size_t width = page->width;
	uint32_t *band = allocate(width * page->block_height, sizeof(*band));
	bool has_warned = false;

	*reported.error = '\0';
	reported.lost_pixels = false;
	for (uint32_t top = 0; top < page->height; top += page->block_height) {
		uint32_t height = MIN(page->block_height, page->height - top);
		bool is_flawed;

		(page->ycbcr ? read_ycbcr_band : read_band)(page, band, top, height);
		is_flawed = reported.lost_pixels || *reported.error;
		if (!has_warned && (is_flawed || page->samples.has_clipped)) {
			send_warning(
				is_flawed
					? "some of its pixels are damaged; copy or export it again"
					: "its values outside 0 to 1 are clipped; "
					  "export it with 8 or 16 bits");
			has_warned = true;
		}
		for (size_t y = 0; y < (size_t)height * repeats; y++)
			send_row(band + y / repeats * width, width);
	}
	free(band);
}

void convert(void)
{
	struct wire_facts facts = { .has_own_exif = true };
	static struct page page;
	const struct samples *samples = &page.samples;
	uint16_t orientation = ORIENTATION_TOPLEFT;
	void *profile = NULL;
	bool loses_profile;

	sandbox_enter();
	open_page(&page);
	TIFFGetField(page.tiff, TIFFTAG_ORIENTATION, &orientation);
	facts.width = page.width;
	facts.height = (uint32_t)MIN((uint64_t)page.height * count_repeats(page.tiff), UINT32_MAX);
	facts.orientation = orientation;
	facts.model = samples->model;
	facts.has_alpha = samples->alpha != 0;
	/* Lab and LogLuv say what the colours are, and arrive as sRGB. */
	if (samples->photometric < PHOTOMETRIC_CIELAB)
		TIFFGetField(page.tiff, TIFFTAG_ICCPROFILE, &facts.profile_size, &profile);
	/* A row has no room for four inks and alpha, so those arrive as RGB too. */
	loses_profile = facts.profile_size && samples->colors == 4 && samples->alpha;
	if (loses_profile)
		facts.profile_size = 0;
	send_facts(facts, NULL, profile);
	if (loses_profile)
		send_warning(
			"the colour profile of CMYK with alpha is not used, so the colours may be "
			"off; export it as RGB");
	send_rows(&page, count_repeats(page.tiff));
}
