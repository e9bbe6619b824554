// SPDX-License-Identifier: MIT
/* The list of open faces: lookup by name, bold variants and fallback. */
#include "text/fonts.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/error.h"
#include "text/built_in.h"
#include "text/font_name.h"
#include "text/hinting.h"
#include "text/stamped.h"
#include "text/unicode.h"

static struct face *keep_face(struct scanout_fonts *fonts, struct face *face,
			      struct scanout_error *error)
{
	if (!face)
		return NULL;
	face->hard_shaper = hinting_create_shaper(face);
	if (!face->hard_shaper) {
		face_close(face);
		fail_memory(error);
		return NULL;
	}
	face->serial = ++fonts->serial;
	face->next = fonts->faces;
	return fonts->faces = face;
}

static struct face *add_face(struct scanout_fonts *fonts, const char *name,
			     const struct face_source *source, struct scanout_error *error)
{
	return keep_face(fonts, face_open(fonts->library, name, source, error), error);
}

static bool start(struct scanout_fonts *fonts, struct scanout_error *error)
{
	struct face_source source = { .path = "the built-in font",
				      .data = built_in_font,
				      .size = built_in_font_size,
				      .weight = WEIGHT_NORMAL };

	fonts->buffer = hb_buffer_create();
	if (FT_Init_FreeType(&fonts->library))
		return fail_memory(error);
	fonts->cache.library = fonts->library;
	fonts->built_in = add_face(fonts, "", &source, error);
	return fonts->built_in;
}

struct scanout_fonts *scanout_fonts_create(struct scanout_error *error)
{
	struct scanout_fonts *fonts = calloc(1, sizeof(*fonts));

	if (fonts ? start(fonts, error) : fail_memory(error))
		return fonts;
	scanout_fonts_destroy(fonts);
	return NULL;
}

static void drop_face(struct face **link)
{
	struct face *face = *link;

	*link = face->next;
	face_close(face);
}

void scanout_fonts_destroy(struct scanout_fonts *fonts)
{
	if (!fonts)
		return;
	glyph_cache_empty(&fonts->cache);
	while (fonts->faces)
		drop_face(&fonts->faces);
	installed_finish(&fonts->installed);
	hb_buffer_destroy(fonts->buffer);
	FT_Done_FreeType(fonts->library);
	free(fonts);
}

void fonts_trim(struct scanout_fonts *fonts)
{
	struct face **link = &fonts->faces;
	size_t idle = 0;

	while (*link)
		if (!(*link)->users && !(*link)->data && ++idle > MAX_IDLE_FACES)
			drop_face(link);
		else
			link = &(*link)->next;
}

static struct face *face_called(const struct scanout_fonts *fonts, const char *name)
{
	struct face *face = fonts->faces;

	while (face && (face->bold_of || strcmp(face->name, name) != 0))
		face = face->next;
	return face;
}

bool scanout_fonts_attach(struct scanout_fonts *fonts, const char *name, const void *data,
			  size_t size, struct scanout_error *error)
{
	struct face_source source = {
		.path = name, .data = data, .size = size, .weight = WEIGHT_NORMAL
	};
	const struct face *known = face_called(fonts, name);

	if (!data)
		return fail(error, SCANOUT_ERROR_INVALID, "%.400s: the font has no data", name);
	return (known && known->data == data) || add_face(fonts, name, &source, error);
}

struct scanout_text *text_create_stamped(struct scanout_fonts *fonts, const char *string,
					 const struct scanout_text_options *options,
					 const struct stamp *stamp, struct scanout_error *error)
{
	struct scanout_text *text;

	fonts->stamped_path = options->font;
	fonts->stamp = stamp;
	text = scanout_text_create(fonts, string, options, error);
	fonts->stamp = NULL;
	return text;
}

static bool stat_font_file(const struct scanout_fonts *fonts, const char *path, struct stat *status)
{
	const struct stamp *stamp = fonts->stamp;

	if (!stamp || strcmp(path, fonts->stamped_path) != 0)
		return !stat(path, status);
	*status = (struct stat){ .st_dev = (dev_t)stamp->device,
				 .st_ino = (ino_t)stamp->inode,
				 .st_size = stamp->size,
				 .st_ctim = { .tv_sec = (time_t)stamp->seconds,
					      .tv_nsec = (long)stamp->nanoseconds } };
	return true;
}

/* A file that has changed is opened again. */
static struct face *face_in_file(struct scanout_fonts *fonts, const struct face_source *source,
				 struct scanout_error *error)
{
	struct stat status;

	if (stat_font_file(fonts, source->path, &status))
		for (struct face *face = fonts->faces; face; face = face->next)
			if (face_is_file(face, &status, source))
				return face;
	return add_face(fonts, source->path, source, error);
}

static struct face *find_named(struct scanout_fonts *fonts, const char *name,
			       struct scanout_error *error)
{
	struct face_source source = { .path = name, .weight = WEIGHT_NORMAL };
	struct face *known = face_called(fonts, name);

	if (known && known->data)
		return known;
	if (font_name_is_file(name))
		return face_in_file(fonts, &source, error);
	if (known)
		return known;
	if (!installed_find(&fonts->installed, name, &source, error))
		return NULL;
	return add_face(fonts, name, &source, error);
}

/* Finds another style of the same family, if one is installed. */
static struct face *find_relative(struct scanout_fonts *fonts, const struct face *face,
				  const char *style)
{
	char name[512];

	if (!face->glyphs->family_name)
		return NULL;
	snprintf(name, sizeof(name), "%s%s", face->glyphs->family_name, style);
	return find_named(fonts, name, NULL);
}

/* Returns a variable font's bold instance, or else `face` itself. */
static struct face *bold_instance(struct scanout_fonts *fonts, struct face *face)
{
	struct face *bold;

	if (!face->has_bold_instance)
		return face;
	for (bold = fonts->faces; bold; bold = bold->next)
		if (bold->bold_of == face->serial)
			return bold;
	bold = keep_face(fonts, face_open_bold(fonts->library, face), NULL);
	if (!bold)
		return face;
	bold->bold_of = face->serial;
	return bold;
}

static struct face *find_bold(struct scanout_fonts *fonts, struct face *face)
{
	const char *own = face->glyphs->style_name;
	struct face *bold = find_relative(
		fonts, face,
		face->glyphs->style_flags & FT_STYLE_FLAG_ITALIC ? ":bold:italic" : ":bold");

	/* A file may be of any width, which a family's name does not tell. */
	if (bold && bold->is_bold && face_is_bitmap(bold) == face_is_bitmap(face) &&
	    !(own && strcasestr(own, "condensed")))
		return bold;
	return face;
}

struct face *fonts_find(struct scanout_fonts *fonts, const char *name, bool *bold,
			struct scanout_error *error)
{
	struct face *face = *name == ':' ? find_relative(fonts, fonts->built_in, name) : NULL;

	/* A style with no family is one of the built-in font's. */
	if (*name == ':' && strcasestr(name, ":bold") && !strcasestr(name, ":italic")) {
		face = face ? face : fonts->built_in;
		*bold |= !face->is_bold;
	}
	if (!face)
		face = find_named(fonts, name, error);
	if (!face || !*bold || face->is_bold)
		return face;
	return face->has_bold_instance ? bold_instance(fonts, face) : find_bold(fonts, face);
}

/* HarfBuzz makes every other space from U+0020. */
static bool can_show(const struct face *face, uint32_t code)
{
	return face_has(face, code) ||
	       (needs_no_glyph(code) && (!is_space(code) || face_has(face, ' ')));
}

/* HarfBuzz can draw a letter and its accents with the one glyph that has them all. */
static bool covers(const struct face *face, const uint32_t *codes, size_t count)
{
	uint32_t composed = codes[0];
	bool each = true;

	for (size_t i = 0; i < count && each; i++)
		each = can_show(face, codes[i]);
	for (size_t i = 1; i < count && !each; i++)
		if (!hb_unicode_compose(hb_unicode_funcs_get_default(), composed, codes[i],
					&composed))
			return false;
	return each || face_has(face, composed);
}

static struct face *first_to_cover(struct scanout_fonts *fonts, struct face *wanted,
				   struct face *likely, const uint32_t *codes, size_t count,
				   enum font_kind kind)
{
	struct face *at_hand[] = { wanted, fonts->built_in, likely };
	struct face_source source;
	int position = 0;

	/* The requested font may show anything, but a colour fallback shows only emoji. */
	for (size_t i = 0; i < ARRAY_SIZE(at_hand); i++)
		if ((at_hand[i]->has_pictures == (kind == FONT_COLOR) ||
		     (!i && wanted->has_pictures && *codes > '~')) &&
		    covers(at_hand[i], codes, count))
			return at_hand[i];

	while (installed_next_with(&fonts->installed, codes, count, kind, &position, &source)) {
		struct face *face = face_in_file(fonts, &source, NULL);

		/* Some kinds of colour font cannot be drawn, and their outlines are blank. */
		if (face && (kind != FONT_COLOR || face->has_pictures))
			return face;
	}
	return NULL;
}

struct face *fonts_cover(struct scanout_fonts *fonts, struct face *wanted, struct face *likely,
			 const uint32_t *codes, size_t count, bool in_color, bool bold)
{
	struct face *face =
		in_color ? first_to_cover(fonts, wanted, likely, codes, 1, FONT_COLOR) : NULL;

	if (!face)
		face = first_to_cover(fonts, wanted, likely, codes, count, FONT_OUTLINE);
	if (!face && count > 1)
		face = first_to_cover(fonts, wanted, likely, codes, 1, FONT_OUTLINE);
	if (!face && !in_color)
		face = first_to_cover(fonts, wanted, likely, codes, 1, FONT_COLOR);
	if (!face)
		return wanted;
	return bold ? bold_instance(fonts, face) : face;
}
