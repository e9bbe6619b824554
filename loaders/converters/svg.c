// SPDX-License-Identifier: MIT
/* The SVG and SVGZ converter: renders with librsvg at the requested size. */
#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

#include "loaders/converters/converter.h"
#include "loaders/converters/sandbox.h"
#include "raster/pixel.h"

/* GLib has MIN and MAX too, and replaces ours if it comes second. */
#include "loaders/converters/svg_markup.h"

#include <fontconfig/fontconfig.h>
#include <librsvg/rsvg.h>

#define CSS_DPI	  96
#define FONT_SIZE 12 /* librsvg's default */
/* A drawing's own size only sets its shape, so a larger one is taken to be this large. */
#define MAX_SIDE 16384

/* Allows each font file singly, since a font may be a link to anywhere. */
static void allow_fonts(FcFontSet *fonts)
{
	FcChar8 *path;

	for (int i = 0; i < fonts->nfont; i++)
		if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch)
			sandbox_allow((const char *)path);
}

/* Pango draws boxes for a font that it cannot open, and takes another for one that is not there. */
static void forget_closed_fonts(FcFontSet *fonts)
{
	FcChar8 *path;
	int kept = 0;

	for (int i = 0; i < fonts->nfont; i++)
		if (FcPatternGetString(fonts->fonts[i], FC_FILE, 0, &path) == FcResultMatch &&
		    !access((const char *)path, R_OK))
			fonts->fonts[kept++] = fonts->fonts[i];
	fonts->nfont = kept;
}

/*
 * gdk-pixbuf's loaders and iconv's encodings are modules among the system's libraries, which are
 * loaded as a file needs them. A picture that names no type is identified by the MIME database.
 */
static void allow_modules(void)
{
	Dl_info library;

	g_slist_free(gdk_pixbuf_get_formats());
	if (dladdr(gdk_pixbuf_version, &library)) {
		g_autofree char *folder = g_path_get_dirname(library.dli_fname);

		sandbox_allow(folder);
	}
	sandbox_allow("/etc/ld.so.cache");
	for (const char *const *data = g_get_system_data_dirs(); *data; data++) {
		g_autofree char *folder = g_build_filename(*data, "mime", NULL);

		sandbox_allow(folder);
	}
}

static void enter_sandbox(void)
{
	FcFontSet *fonts = FcConfigGetFonts(NULL, FcSetSystem);

	if (fonts)
		allow_fonts(fonts);
	allow_modules();
	/* GLib reads the aliases of languages once. */
	g_get_language_names();
	sandbox_enter();
	if (fonts)
		forget_closed_fonts(fonts);
}

/* All of librsvg's errors have one code. */
static _Noreturn void give_up_on_error(const GError *error, bool is_damaged)
{
	if (strcasestr(error->message, "out of memory") || strstr(error->message, "NoMemory"))
		give_up_for_memory();
	if (strstr(error->message, " more than "))
		give_up(SCANOUT_ERROR_LIMIT,
			g_strdup_printf("librsvg (%s); save it as PNG", error->message));
	give_up(is_damaged ? SCANOUT_ERROR_CORRUPT : SCANOUT_ERROR_UNSUPPORTED, error->message);
}

/* With no base, librsvg follows no reference but to data: and to the file's own elements. */
static RsvgHandle *parse(GBytes *bytes, bool is_damaged)
{
	g_autoptr(GInputStream) stream = g_memory_input_stream_new_from_bytes(bytes);
	GError *error = NULL;
	RsvgHandle *svg = rsvg_handle_new_from_stream_sync(stream, NULL, RSVG_HANDLE_FLAG_UNLIMITED,
							   NULL, &error);

	if (!svg)
		give_up_on_error(error, is_damaged);
	rsvg_handle_set_dpi(svg, CSS_DPI);
	g_bytes_unref(bytes);
	return svg;
}

/*
 * A picture that librsvg cannot load covers nothing, and there is no other sign of it. So each is
 * tried alone. All are kept to the end, as they are in the drawing, to see that they fit in memory.
 */
static bool can_load_all(GHashTable *addresses)
{
	g_autoptr(GPtrArray) tried = g_ptr_array_new_with_free_func(g_object_unref);
	GHashTableIter each;
	bool can = true;

	g_hash_table_iter_init(&each, addresses);
	for (void *address; can && g_hash_table_iter_next(&each, &address, NULL);) {
		char *text = g_markup_printf_escaped(
			"<svg xmlns='http://www.w3.org/2000/svg'><image width='1' height='1' href='%s'/></svg>",
			(const char *)address);
		RsvgRectangle box = { 0 };
		RsvgHandle *svg;

		g_hash_table_iter_remove(&each);
		svg = parse(g_bytes_new_take(text, strlen(text)), false);
		g_ptr_array_add(tried, svg);
		errno = 0;
		rsvg_handle_get_geometry_for_layer(svg, NULL, &(RsvgRectangle){ 0, 0, 1, 1 }, NULL,
						   &box, NULL);
		can = box.width > 0;
		if (!can && errno == ENOMEM)
			give_up_for_memory();
	}
	return can;
}

/* Returns 0 for a length that depends on the page around it. */
static double pixels_of(RsvgLength length)
{
	static const double units[] = {
		[RSVG_UNIT_PX] = 1,
		[RSVG_UNIT_EM] = FONT_SIZE,
		[RSVG_UNIT_EX] = FONT_SIZE / 2.0,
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
		page = (RsvgRectangle){ 0, 0, ceil(box.x + box.width), ceil(box.y + box.height) };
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
		give_up(SCANOUT_ERROR_NOT_PICTURE,
			"this SVG has no size; give it a width and a height, or a viewBox");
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
		give_up_for_memory();
	cairo_translate(cairo, -request.window.x, -request.window.y);
	cairo_scale(cairo, (double)request.width / request.crop.width,
		    (double)request.height / request.crop.height);
	cairo_translate(cairo, -request.crop.x, -request.crop.y);
	cairo_scale(cairo, facts.width / page.width, facts.height / page.height);
	if (!rsvg_handle_render_document(svg, cairo, &page, &error))
		give_up_on_error(error, false);
	cairo_surface_flush(surface);
	return surface;
}

void convert(void)
{
	struct wire_request request;
	struct wire_facts facts;
	cairo_surface_t *surface;
	RsvgRectangle page;
	struct markup markup;
	RsvgHandle *svg;
	void *bytes;
	size_t size;

	enter_sandbox();
	bytes = read_file(&size);
	markup = markup_scan(g_bytes_new_take(bytes, size));
	svg = parse(markup.bytes, markup.is_damaged);
	page = measure(svg);
	facts = describe(page);
	request = send_facts(facts, NULL, NULL);
	markup.lacks[LACK_EMBEDDED_PICTURE] = !can_load_all(markup.pictures);
	markup_warn(&markup);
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
