// SPDX-License-Identifier: MIT
/* Stubs for WITH_TEXT=0, so that the library keeps the same symbols. */
#include <scanout/text.h>

#include "base/error.h"

static void *refuse(struct scanout_error *error)
{
	fail_left_out(error, "text", "TEXT");
	return NULL;
}

struct scanout_fonts *scanout_fonts_create(struct scanout_error *error)
{
	return refuse(error);
}

void scanout_fonts_destroy(struct scanout_fonts *fonts)
{
	(void)fonts;
}

bool scanout_fonts_attach(struct scanout_fonts *fonts, const char *name, const void *data,
			  size_t size, struct scanout_error *error)
{
	(void)fonts, (void)name, (void)data, (void)size;
	return refuse(error);
}

struct scanout_text *scanout_text_create(struct scanout_fonts *fonts, const char *string,
					 const struct scanout_text_options *options,
					 struct scanout_error *error)
{
	(void)fonts, (void)string, (void)options;
	return refuse(error);
}

void scanout_text_destroy(struct scanout_text *text)
{
	(void)text;
}

struct scanout_text_metrics scanout_text_measure(const struct scanout_text *text)
{
	(void)text;
	return (struct scanout_text_metrics){ 0 };
}

void scanout_draw_text(struct scanout_canvas *canvas, const struct scanout_text *text, int x, int y,
		       struct scanout_color color)
{
	(void)canvas, (void)text, (void)x, (void)y, (void)color;
}
