// SPDX-License-Identifier: MIT
/* The table of formats, and their detection from a file's first bytes. */
#include "loaders/formats.h"

#include <errno.h>
#include <fnmatch.h>
#include <string.h>

#include "base/spelling.h"

#define HEAD_SIZE 8192

/* Markup is ASCII, so in UTF-16 and UTF-32 it is what lies between the zeroes. */
static bool read_markup(const uint8_t *head, char text[static HEAD_SIZE + 1])
{
	size_t length = 0;

	for (size_t i = 0; i < HEAD_SIZE; i++)
		if (head[i])
			text[length++] = (char)head[i];
	text[length] = '\0';
	return text[strspn(text, "\xef\xbb\xbf\xfe\xff \t\r\n")] == '<';
}

static bool is_html(const uint8_t *head)
{
	static const char *const tags[] = { "<!doctype html", "<html", "<head", "<body" };
	char text[HEAD_SIZE + 1];
	const char *svg;

	if (!read_markup(head, text))
		return false;
	/* An SVG may have HTML inside it, as those of diagram editors do. */
	svg = strcasestr(text, "<svg");
	for (size_t i = 0; i < ARRAY_SIZE(tags); i++) {
		const char *html = strcasestr(text, tags[i]);

		if (html && (!svg || html < svg))
			return true;
	}
	return false;
}

/* If a licence fills the head, the converter finds out what comes after it. */
static bool is_svg(const uint8_t *head)
{
	char text[HEAD_SIZE + 1];

	return read_markup(head, text) &&
	       (strcasestr(text, "<svg") || strcasestr(text, "<!doctype svg") ||
		strcasestr(text, ":svg") || (strstr(text, "<!--") && !strstr(text, "-->")));
}

/* The first box of an ISO media file lists all that the file conforms to. */
static bool has_brand(const uint8_t *head, const char *brand)
{
	return !memcmp(head + 4, "ftyp", 4) &&
	       memmem(head, MIN(be32(head), HEAD_SIZE), brand, strlen(brand));
}

static bool is_avif(const uint8_t *head)
{
	return has_brand(head, "avif") || has_brand(head, "avis");
}

static bool is_heic(const uint8_t *head)
{
	return has_brand(head, "hei") || has_brand(head, "mif1") || has_brand(head, "msf1");
}

/* Sound and Canon's raw pictures come in the same boxes. */
static bool is_mp4(const uint8_t *head)
{
	return !has_brand(head, "M4A ") && !has_brand(head, "crx ");
}

static bool is_theora(const uint8_t *head)
{
	return memmem(head, HEAD_SIZE, "\x80theora", 7);
}

/* A transport stream's packets have 188 bytes, and a camcorder puts a time before each. */
static bool has_packets(const uint8_t *head, size_t before)
{
	for (size_t i = 0; i < 8; i++)
		if (head[before + i * (before + 188)] != 0x47)
			return false;
	return true;
}

static bool is_transport_stream(const uint8_t *head)
{
	return has_packets(head, 0) || has_packets(head, 4);
}

/* A ZIP archive has the name of each member before it, and these come early. */
static bool is_office_zip(const uint8_t *head)
{
	static const char *const names[] = { "[Content_Types].xml", "_rels/", "docProps/",
					     "application/vnd.oasis.opendocument" };

	for (size_t i = 0; i < ARRAY_SIZE(names); i++)
		if (memmem(head, HEAD_SIZE, names[i], strlen(names[i])))
			return true;
	return false;
}

static const char for_video[] = "make an animation of it with `ffmpeg -i FILE -loop 0 FILE.webp`";
static const char for_office[] = "convert it with `soffice --convert-to pdf`, then `pdftoppm -png`";
static const char for_postscript[] = "convert it with `gs -sDEVICE=png16m -o page%d.png FILE`";

#define VIDEO	   "a video", .remedy = for_video
#define OFFICE	   "an office document", .remedy = for_office
#define POSTSCRIPT "a PostScript document", .remedy = for_postscript

/* In a magic number, '?' is any byte. */
#define MAGIC(text) .magic = (text), .magic_size = sizeof(text) - 1

/*
 * The first entry that matches wins. `load` reads the header or the first frame; for later frames
 * it leaves a `struct frame_sequence` with the animation.
 */
static const struct format {
	const char *name;
	const char *magic;
	size_t magic_size;
	bool (*matches)(const uint8_t *head);
	bool (*load)(struct load *load);
	const char *converter; /* The program to run, in place of `load`. */
	const char *remedy;    /* Advice, for a file that is not a picture. */
	format_writer *save;
	enum scanout_image_type type;
	char extensions[2][6];
} formats[] = {
	{ "JPEG", MAGIC("\xff\xd8\xff"), .load = jpeg_load, .save = jpeg_save,
	  .type = SCANOUT_IMAGE_JPEG, .extensions = { ".jpg", ".jpeg" } },
	{ "PNG", MAGIC("\x89PNG"), .load = png_load, .save = png_save, .type = SCANOUT_IMAGE_PNG,
	  .extensions = { ".png" } },
	{ "GIF", MAGIC("GIF8?a"), .load = gif_load },
	{ "WebP", MAGIC("RIFF????WEBP"), .load = webp_load },
	{ "BMP", MAGIC("BM"), bmp_matches, .load = bmp_load },
	{ "PNM", MAGIC("P"), pnm_matches, .load = pnm_load, .save = ppm_save,
	  .type = SCANOUT_IMAGE_PPM, .extensions = { ".ppm" } },

	{ "an HTML page", .matches = is_html,
	  .remedy = "a download may have failed, so check its address" },
	{ "a PDF document", MAGIC("%PDF-"),
	  .remedy = "convert its pages with `pdftoppm -png FILE page`" },
	{ "SVG", .matches = is_svg, .converter = "svg" },
	{ "SVG", MAGIC("\x1f\x8b\x08"), .converter = "svg" },
	{ "AVIF", .matches = is_avif, .converter = "avif" },
	{ "HEIC", .matches = is_heic, .converter = "heif" },
	{ "TIFF", MAGIC("II*\0"), .converter = "tiff" },
	{ "TIFF", MAGIC("MM\0*"), .converter = "tiff" },
	{ "TIFF", MAGIC("II+\0"), .converter = "tiff" },
	{ "TIFF", MAGIC("MM\0+"), .converter = "tiff" },

	{ "JPEG XL", MAGIC("\xff\x0a") },
	{ "JPEG XL", MAGIC("\0\0\0\x0cJXL ") },
	{ "JPEG 2000", MAGIC("\0\0\0\x0cjP  ") },
	{ "Photoshop", MAGIC("8BPS") },
	{ "QOI", MAGIC("qoif") },

	{ POSTSCRIPT, MAGIC("%!PS") },
	{ POSTSCRIPT, MAGIC("\xc5\xd0\xd3\xc6") },
	{ OFFICE, MAGIC("PK\3\4"), .matches = is_office_zip },
	{ OFFICE, MAGIC("\xd0\xcf\x11\xe0") },
	{ OFFICE, MAGIC("{\\rtf") },
	{ VIDEO, MAGIC("????ftyp"), .matches = is_mp4 },
	{ VIDEO, MAGIC("\0???moov") }, /* QuickTime, from before it had brands */
	{ VIDEO, MAGIC("\0\0\0\x08wide") },
	{ VIDEO, MAGIC("\x1a\x45\xdf\xa3") }, /* Matroska and WebM */
	{ VIDEO, MAGIC("RIFF????AVI ") },
	{ VIDEO, MAGIC("\x30\x26\xb2\x75") }, /* Windows Media */
	{ VIDEO, MAGIC("FLV\1") },
	{ VIDEO, MAGIC("OggS"), .matches = is_theora },
	{ VIDEO, MAGIC("\0\0\1\xba") }, /* MPEG's program stream */

	{ "TGA", .matches = tga_matches, .load = tga_load },
	{ VIDEO, .matches = is_transport_stream },
};

static bool matches(const struct format *format, const uint8_t *head)
{
	for (size_t i = 0; i < format->magic_size; i++)
		if (format->magic[i] != '?' && (uint8_t)format->magic[i] != head[i])
			return false;
	return !format->matches || format->matches(head);
}

static bool run(const struct format *format, struct load *load)
{
	load->format_name = format->name;
	if (format->load || format->converter) {
		bool loaded =
			format->load ? format->load(load) : converted_load(load, format->converter);

		return load_check_reads(load) && loaded;
	}
	if (format->remedy)
		return fail(load->error, SCANOUT_ERROR_NOT_PICTURE, "this is %s, not a picture; %s",
			    format->name, format->remedy);
	return fail(load->error, SCANOUT_ERROR_UNSUPPORTED,
		    "scanout does not read %s pictures; convert this one to PNG or JPEG",
		    format->name);
}

bool format_load(struct load *load)
{
	uint8_t head[HEAD_SIZE + 1] = { 0 };
	size_t size;

	/* Flushing drops what is buffered, which may be from before the file changed. */
	fflush(load->file);
	rewind(load->file);
	size = fread(head, 1, HEAD_SIZE, load->file);
	if (ferror(load->file) || fseeko(load->file, 0, SEEK_END))
		return fail_errno(load->error, errno, "cannot read it");
	load->file_size = ftello(load->file);
	rewind(load->file);
	if (!size)
		return fail(load->error, SCANOUT_ERROR_NOT_PICTURE,
			    "the file is empty; copy or download it again");
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (matches(&formats[i], head))
			return run(&formats[i], load);
	if (load->name && !fnmatch("*.scene", load->name, FNM_CASEFOLD))
		return fail(load->error, SCANOUT_ERROR_NOT_PICTURE,
			    "this is a scene and not a picture; use 'scanout draw' for it");
	return fail(
		load->error, SCANOUT_ERROR_NOT_PICTURE,
		"not a picture that scanout reads; use JPEG, PNG, GIF, WebP, SVG, HEIC, AVIF, TIFF, BMP, PNM or TGA");
}

format_writer *format_find_writer(enum scanout_image_type type)
{
	for (size_t i = 0; i < ARRAY_SIZE(formats); i++)
		if (formats[i].save && formats[i].type == type)
			return formats[i].save;
	return NULL;
}

bool scanout_image_type_of(const char *path, enum scanout_image_type *type,
			   struct scanout_error *error)
{
	const char *extension = strrchr(path, '.');

	for (size_t i = 0; extension && i < ARRAY_SIZE(formats); i++)
		if (word_equals(extension, formats[i].extensions[0]) ||
		    word_equals(extension, formats[i].extensions[1])) {
			*type = formats[i].type;
			return true;
		}
	error_set(error, SCANOUT_ERROR_INVALID,
		  "cannot tell what to save it as; end the name in .png, .jpg or .ppm");
	return fail_at(error, "%s", path);
}
