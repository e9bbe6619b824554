// SPDX-License-Identifier: MIT
/* This draws SVG and SVGZ with librsvg, at the size that is asked for. */
#include <math.h>
#include <string.h>

#include "loaders/converters/converter.h"
#include "loaders/converters/sandbox.h"
#include "raster/pixel.h"

/* GLib has MIN and MAX too, and replaces ours if it comes second. */
#include <fontconfig/fontconfig.h>
#include <librsvg/rsvg.h>

#define CSS_DPI 96
/* A drawing's own size only sets its shape, so a larger one is taken to be this large. */
#define MAX_SIDE 16384

/* fontconfig reads its settings and its caches now, while it still may. */
static void allow_fonts(void)
{
	FcStrList *folders = FcConfigGetFontDirs(NULL);

	for (FcChar8 *folder; folders && (folder = FcStrListNext(folders));)
		sandbox_allow((const char *)folder);
	FcStrListDone(folders);
}

/* Any file that is packed with gzip comes here. */
static bool is_packed_svg(const void *bytes, size_t size)
{
	GZlibDecompressor *gzip = g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP);
	char head[8192] = "";
	gsize taken, made;

	g_converter_convert(G_CONVERTER(gzip), bytes, size, head, sizeof(head) - 1,
			    G_CONVERTER_NO_FLAGS, &taken, &made, NULL);
	return strstr(head, "<svg") || strstr(head, "<!DOCTYPE svg");
}

/* With no base, librsvg follows no reference but to data: and to the file's own elements. */
static RsvgHandle *parse(const char *bytes, size_t size)
{
	GError *error = NULL;
	RsvgHandle *svg;

	if (*bytes == '\x1f' && !is_packed_svg(bytes, size))
		give_up(SCANOUT_ERROR_NOT_PICTURE,
			"this is packed with gzip, and is no SVG; unpack it");
	svg = rsvg_handle_new_from_stream_sync(
		g_memory_input_stream_new_from_data(bytes, (gssize)size, NULL), NULL,
		RSVG_HANDLE_FLAG_UNLIMITED, NULL, &error);
	if (!svg)
		give_up(SCANOUT_ERROR_CORRUPT, error->message);
	rsvg_handle_set_dpi(svg, CSS_DPI);
	return svg;
}

/* The result is 0 for a length that depends on the page around it. */
static double pixels_of(RsvgLength length)
{
	static const double units[] = {
		[RSVG_UNIT_PX] = 1,
		[RSVG_UNIT_IN] = CSS_DPI,
		[RSVG_UNIT_CM] = CSS_DPI / 2.54,
		[RSVG_UNIT_MM] = CSS_DPI / 25.4,
		[RSVG_UNIT_PT] = CSS_DPI / 72.0,
		[RSVG_UNIT_PC] = CSS_DPI / 6.0,
	};

	return length.unit < G_N_ELEMENTS(units) ? length.length * units[length.unit] : 0;
}

/* The size comes from width and height, or else from the viewBox, or else from what is drawn. */
static RsvgRectangle measure(RsvgHandle *svg)
{
	RsvgRectangle page = { 0 }, box;
	RsvgLength width, height;
	gboolean has_box;

	if (rsvg_handle_get_intrinsic_size_in_pixels(svg, &page.width, &page.height))
		return page;
	rsvg_handle_get_intrinsic_dimensions(svg, NULL, &width, NULL, &height, &has_box, &box);
	if (has_box) {
		double scale = fmax(pixels_of(width) / box.width, pixels_of(height) / box.height);

		scale = scale > 0 ? scale : 1;
		return (RsvgRectangle){ 0, 0, box.width * scale, box.height * scale };
	}
	/* The viewport is the one that a browser gives to such a picture. */
	if (rsvg_handle_get_geometry_for_layer(svg, NULL, &(RsvgRectangle){ 0, 0, 300, 150 }, &box,
					       NULL, NULL))
		page = (RsvgRectangle){ 0, 0, box.x + box.width, box.y + box.height };
	return page;
}

static bool is_near_whole(double length)
{
	return fabs(round(length) - length) <= length / 100;
}

/* A size is in whole pixels, so a tiny one is doubled until rounding keeps its shape. */
static struct wire_facts describe(RsvgRectangle page)
{
	double longer = fmax(page.width, page.height), scale = fmin(MAX_SIDE / longer, 1);

	if (!(page.width > 0 && page.height > 0 && isfinite(longer)))
		give_up(SCANOUT_ERROR_CORRUPT,
			"it has no size; give it a width and a height, or a viewBox");
	while (longer * scale < 16 &&
	       !(is_near_whole(page.width * scale) && is_near_whole(page.height * scale)))
		scale *= 2;
	return (struct wire_facts){ .width = (uint32_t)fmax(round(page.width * scale), 1),
				    .height = (uint32_t)fmax(round(page.height * scale), 1),
				    .has_alpha = true,
				    .is_scalable = true };
}

static cairo_surface_t *draw(RsvgHandle *svg, RsvgRectangle page, struct wire_facts facts,
			     struct wire_request request)
{
	cairo_surface_t *surface = cairo_image_surface_create(
		CAIRO_FORMAT_ARGB32, request.window.width, request.window.height);
	cairo_t *cairo = cairo_create(surface);
	GError *error = NULL;

	if (cairo_status(cairo) == CAIRO_STATUS_INVALID_SIZE)
		give_up(SCANOUT_ERROR_UNSUPPORTED, "over 32,767 pixels a side");
	if (cairo_status(cairo))
		give_up(SCANOUT_ERROR_LIMIT, "");
	cairo_translate(cairo, -request.window.x, -request.window.y);
	cairo_scale(cairo, (double)request.width / request.crop.width,
		    (double)request.height / request.crop.height);
	cairo_translate(cairo, -request.crop.x, -request.crop.y);
	cairo_scale(cairo, facts.width / page.width, facts.height / page.height);
	if (!rsvg_handle_render_document(svg, cairo, &page, &error))
		give_up(SCANOUT_ERROR_CORRUPT, error->message);
	cairo_surface_flush(surface);
	return surface;
}

void convert(void)
{
	struct wire_request request;
	struct wire_facts facts;
	cairo_surface_t *surface;
	RsvgRectangle page;
	RsvgHandle *svg;
	const char *bytes;
	size_t size;

	allow_fonts();
	sandbox_enter();
	bytes = read_file(&size);
	svg = parse(bytes, size);
	page = measure(svg);
	facts = describe(page);
	if (g_regex_match_simple("<image\\s[^>]*href\\s*=\\s*[\"'](?!\\s*data:|[#\"'])", bytes,
				 G_REGEX_RAW, 0))
		send_warning(
			"it links to another picture, which is not read; export it with its pictures embedded");
	request = send_facts(facts, NULL, NULL);
	surface = draw(svg, page, facts, request);
	for (int y = 0; y < request.window.height; y++) {
		void *start = cairo_image_surface_get_data(surface) +
			      (ptrdiff_t)y * cairo_image_surface_get_stride(surface);
		uint32_t *row = start;

		for (int x = 0; x < request.window.width; x++)
			row[x] = pixel_unpremultiplied(row[x]);
		send_row(row, (size_t)request.window.width);
	}
}
