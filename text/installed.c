// SPDX-License-Identifier: MIT
/* Matches and ranks fonts with fontconfig, or stubs if it is left out. */
#include "text/installed.h"

#include "base/error.h"

#if WITH_FONTCONFIG

#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include <fontconfig/fontconfig.h>

#include "base/spelling.h"
#include "text/unicode.h"

/* Every FcConfig in a process shares one table of mapped caches, so threads take turns. */
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* Avoids FcInitLoadConfigAndFonts(), which prints a complaint if fonts.conf is missing. */
static FcFontSet *all_fonts(struct installed *installed)
{
	if (!installed->config) {
		installed->config = FcConfigCreate();
		if (!installed->config)
			return NULL;
		FcConfigParseAndLoad(installed->config, NULL, FcFalse);
		FcConfigBuildFonts(installed->config);
	}
	return FcConfigGetFonts(installed->config, FcSetSystem);
}

void installed_finish(struct installed *installed)
{
	if (!installed->config)
		return;
	pthread_mutex_lock(&lock);
	if (installed->fallbacks)
		FcFontSetDestroy(installed->fallbacks);
	FcConfigDestroy(installed->config);
	pthread_mutex_unlock(&lock);
}

/* Lists every font, nearest first. `style` is empty or like ":bold:italic". */
static FcFontSet *rank(FcConfig *config, const char *family, const char *style)
{
	FcPattern *wanted = FcNameParse((const FcChar8 *)style);
	FcFontSet *ranked = NULL;
	FcResult result;

	if (!wanted)
		return NULL;
	if (FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)family) &&
	    FcConfigSubstitute(config, wanted, FcMatchPattern)) {
		FcDefaultSubstitute(wanted);
		ranked = FcFontSort(config, wanted, FcFalse, NULL, &result);
	}
	FcPatternDestroy(wanted);
	return ranked;
}

/* Skips the formats older than OpenType, whose bitmap fonts have a file for each size. */
static bool locate(const FcPattern *font, enum font_kind kind, struct face_source *source)
{
	FcBool outline = FcFalse, color = FcFalse;
	FcChar8 *path, *format;

	FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
	FcPatternGetBool(font, FC_COLOR, 0, &color);
	if (kind != (color     ? FONT_COLOR
		     : outline ? FONT_OUTLINE
			       : FONT_BITMAP) ||
	    FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch ||
	    FcPatternGetString(font, FC_FONTFORMAT, 0, &format) != FcResultMatch ||
	    !strcmp((const char *)format, "Type 1") ||
	    (kind == FONT_BITMAP && strcmp((const char *)format, "TrueType") != 0))
		return false;
	*source = (struct face_source){ .path = (const char *)path };
	FcPatternGetInteger(font, FC_INDEX, 0, &source->index);
	return true;
}

static bool is_called(const FcPattern *font, const char *property, const char *name)
{
	FcChar8 *own;

	for (int i = 0; FcPatternGetString(font, property, i, &own) == FcResultMatch; i++)
		if (!FcStrCmpIgnoreCase(own, (const FcChar8 *)name))
			return true;
	return false;
}

/* The instances of a variable font may all have one full name, so "Inter Bold" is taken apart. */
static bool is_family_and_style(const FcPattern *font, const char *name)
{
	FcChar8 *own;

	for (int i = 0; FcPatternGetString(font, FC_FAMILY, i, &own) == FcResultMatch; i++) {
		size_t length = strlen((const char *)own);

		if (!strncasecmp(name, (const char *)own, length) && name[length] == ' ' &&
		    is_called(font, FC_STYLE, name + length + 1))
			return true;
	}
	return false;
}

static bool is_generic(const char *family)
{
	static const char *const generic[] = {
		"", "sans-serif", "sans", "serif", "monospace", "mono",
	};

	for (size_t i = 0; i < ARRAY_SIZE(generic); i++)
		if (word_equals(family, generic[i]))
			return true;
	return false;
}

/* fontconfig always offers some font, so its offers are checked against the name. */
static bool find_match(const FcFontSet *ranked, const char *family, enum font_kind kind,
		       struct face_source *source)
{
	for (int i = 0; i < ranked->nfont; i++) {
		const FcPattern *font = ranked->fonts[i];

		if ((is_generic(family) || is_called(font, FC_FAMILY, family) ||
		     is_called(font, FC_FULLNAME, family) || is_family_and_style(font, family)) &&
		    locate(font, kind, source))
			return true;
	}
	return false;
}

bool installed_find(struct installed *installed, const char *name, struct face_source *source,
		    struct scanout_error *error)
{
	const char *style = strchrnul(name, ':');
	FcFontSet *ranked;
	char family[256];
	bool found;

	snprintf(family, sizeof(family), "%.*s", (int)(style - name), name);
	pthread_mutex_lock(&lock);
	ranked = all_fonts(installed) ? rank(installed->config, family, style) : NULL;
	found = ranked && (find_match(ranked, family, FONT_OUTLINE, source) ||
			   find_match(ranked, family, FONT_BITMAP, source) ||
			   find_match(ranked, family, FONT_COLOR, source));
	if (ranked)
		FcFontSetDestroy(ranked);
	pthread_mutex_unlock(&lock);
	return found || fail(error, SCANOUT_ERROR_INVALID,
			     "no usable font '%.200s' is installed; name a font file, or a family "
			     "from fc-list",
			     name);
}

static bool has_all(const FcPattern *font, const uint32_t *codes, size_t count)
{
	FcCharSet *covered;
	bool all = FcPatternGetCharSet(font, FC_CHARSET, 0, &covered) == FcResultMatch;

	for (size_t i = 0; i < count && all; i++)
		all = FcCharSetHasChar(covered, codes[i]) || needs_no_glyph(codes[i]);
	return all;
}

bool installed_next_with(struct installed *installed, const uint32_t *codes, size_t count,
			 enum font_kind kind, int *position, struct face_source *source)
{
	const FcFontSet *fallbacks;
	bool found = false;

	pthread_mutex_lock(&lock);
	if (!installed->fallbacks && all_fonts(installed))
		installed->fallbacks = rank(installed->config, "sans-serif", "");
	fallbacks = installed->fallbacks;
	while (!found && fallbacks && *position < fallbacks->nfont) {
		const FcPattern *font = fallbacks->fonts[(*position)++];

		found = has_all(font, codes, count) && locate(font, kind, source);
	}
	pthread_mutex_unlock(&lock);
	return found;
}

#else

void installed_finish(struct installed *installed)
{
	(void)installed;
}

bool installed_find(struct installed *installed, const char *name, struct face_source *source,
		    struct scanout_error *error)
{
	(void)installed, (void)name, (void)source;
	return fail_left_out(error, "finding a font by its family", "FONTCONFIG");
}

bool installed_next_with(struct installed *installed, const uint32_t *codes, size_t count,
			 enum font_kind kind, int *position, struct face_source *source)
{
	(void)installed, (void)codes, (void)count, (void)kind, (void)position, (void)source;
	return false;
}

#endif
