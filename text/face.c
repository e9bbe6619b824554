// SPDX-License-Identifier: MIT
#include "text/face.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <hb-ft.h>

#include "base/error.h"

/* Below this, stems and the x-height snap to pixel rows. Widths never change, so spacing holds. */
#define HINTED_SIZE (32 * SUBPIXELS)

/* A mapped file would raise SIGBUS once it was cut, and a copy of a CJK font is 20 MB. */
static unsigned long read_stream(FT_Stream stream, unsigned long offset, unsigned char *buffer,
				 unsigned long count)
{
	ssize_t got;

	if (!count) /* This is a seek, for which 0 is success. */
		return offset > stream->size;
	got = pread((int)stream->descriptor.value, buffer, count, (off_t)offset);
	return (unsigned long)MAX(got, 0);
}

static bool open_stream(struct face *face, const char *path, struct scanout_error *error)
{
	/* Without O_NONBLOCK, a pipe could hold us up for ever. */
	int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	face->stream.descriptor.value = file;
	if (file < 0 || fstat(file, &face->status))
		return fail_errno(error, errno, "%s: cannot open it", path);
	face->stream.size = (unsigned long)face->status.st_size;
	face->stream.read = read_stream;
	return true;
}

static bool load(struct face *face, FT_Library library, const struct face_source *source,
		 struct scanout_error *error)
{
	FT_Open_Args how = {
		.flags = source->data ? FT_OPEN_MEMORY : FT_OPEN_STREAM,
		.memory_base = source->data,
		.memory_size = (FT_Long)source->size,
		.stream = &face->stream,
	};
	FT_Error failure = FT_Open_Face(library, &how, source->index, &face->outlines);
	unsigned variation = (unsigned)source->index >> 16;
	hb_face_t *tables;

	if (failure == FT_Err_Out_Of_Memory)
		return fail_memory(error);
	if (failure || !FT_IS_SFNT(face->outlines))
		return fail(error, SCANOUT_ERROR_CORRUPT,
			    "%.400s: not a TrueType or OpenType font, or a damaged one",
			    source->path);
	if (!FT_IS_SCALABLE(face->outlines))
		return fail(error, SCANOUT_ERROR_UNSUPPORTED,
			    "%.400s: this font has no outlines; bitmap fonts cannot be used",
			    source->path);

	tables = hb_ft_face_create(face->outlines, NULL);
	face->shaper = hb_font_create(tables);
	hb_face_destroy(tables);
	if (variation)
		hb_font_set_var_named_instance(face->shaper, variation - 1);
	return face->shaper != hb_font_get_empty() || fail_memory(error);
}

struct face *face_open(FT_Library library, const char *name, const struct face_source *source,
		       struct scanout_error *error)
{
	size_t name_size = strlen(name) + 1;
	struct face *face = calloc(1, sizeof(*face) + name_size);

	if (!face) {
		fail_memory(error);
		return NULL;
	}
	memcpy(face->name, name, name_size);
	face->data = source->data;
	face->index = source->index;
	face->stream.descriptor.value = -1;
	if ((source->data || open_stream(face, source->path, error)) &&
	    load(face, library, source, error))
		return face;
	face_close(face);
	return NULL;
}

void face_close(struct face *face)
{
	hb_font_destroy(face->shaper);
	FT_Done_Face(face->outlines);
	if (face->stream.descriptor.value >= 0)
		close((int)face->stream.descriptor.value);
	free(face);
}

bool face_is_file(const struct face *face, const struct stat *status, int index)
{
	const struct stat *own = &face->status;

	return !face->data && face->index == index && own->st_dev == status->st_dev &&
	       own->st_ino == status->st_ino && own->st_size == status->st_size &&
	       own->st_ctim.tv_sec == status->st_ctim.tv_sec &&
	       own->st_ctim.tv_nsec == status->st_ctim.tv_nsec;
}

bool face_has(const struct face *face, uint32_t code)
{
	hb_codepoint_t glyph;

	return hb_font_get_nominal_glyph(face->shaper, code, &glyph);
}

hb_font_t *face_shaper(const struct face *face, int size)
{
	hb_font_set_scale(face->shaper, size, size);
	return face->shaper;
}

int face_advance(const struct face *face, uint32_t code, int size)
{
	hb_font_t *shaper = face_shaper(face, size);
	hb_codepoint_t glyph = 0;

	hb_font_get_nominal_glyph(shaper, code, &glyph);
	return hb_font_get_glyph_h_advance(shaper, glyph);
}

FT_Outline *face_outline(struct face *face, uint32_t glyph, int size)
{
	FT_Int32 hinting = size < HINTED_SIZE ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
	FT_GlyphSlot slot = face->outlines->glyph;

	if (size != face->outline_size) {
		face->outline_size = 0;
		if (FT_Set_Char_Size(face->outlines, 0, size / (SUBPIXELS / 64), 0, 0))
			return NULL;
		face->outline_size = size;
	}
	if (FT_Load_Glyph(face->outlines, glyph, FT_LOAD_NO_BITMAP | hinting))
		return NULL;
	return slot->format == FT_GLYPH_FORMAT_OUTLINE ? &slot->outline : NULL;
}
