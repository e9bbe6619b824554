// SPDX-License-Identifier: MIT
/* Opens font files, sets a variable font's weight, and reports a face's metrics. */
#include "text/face.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include FT_MULTIPLE_MASTERS_H
#include <hb-ft.h>
#include <hb-ot.h>

#include <scanout/text.h>

#include "base/error.h"

/* An axis that ends at semibold still looks better there than thickened. */
#define WEIGHT_SEMIBOLD 600
/* FreeType has coordinates in 16.16 fixed point. */
#define FIXED_ONE 65536L

/* A mapped file would raise SIGBUS once it was cut, and a copy of a CJK font is 20 MB. */
static unsigned long read_stream(FT_Stream stream, unsigned long offset, unsigned char *buffer,
				 unsigned long count)
{
	ssize_t got;

	if (!count) /* a seek, for which 0 is success */
		return offset > stream->size;
	got = pread((int)stream->descriptor.value, buffer, count, (off_t)offset);
	return (unsigned long)MAX(got, 0);
}

static bool open_stream(struct face *face, const struct face_source *source,
			struct scanout_error *error)
{
	/* Without O_NONBLOCK, opening a FIFO could block for ever. */
	int file = source->twin
			   ? fcntl((int)source->twin->stream.descriptor.value, F_DUPFD_CLOEXEC, 0)
			   : open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

	face->stream.descriptor.value = file;
	if (file < 0 || fstat(file, &face->status))
		return fail_errno(error, errno, "%s: cannot open it", source->path);
	face->stream.size = (unsigned long)face->status.st_size;
	face->stream.read = read_stream;
	return true;
}

static bool create_shaper(struct face *face)
{
	hb_face_t *tables = !face_is_bitmap(face) ? hb_ft_face_create(face->glyphs, NULL)
						  : hb_face_create(hb_blob_get_empty(), 0);

	face->shaper = hb_font_create(tables);
	face->has_pictures = FT_HAS_COLOR(face->glyphs) &&
			     (!FT_IS_SCALABLE(face->glyphs) || hb_ot_color_has_layers(tables));
	hb_face_destroy(tables);
	return face->shaper != hb_font_get_empty();
}

/* FreeType's style flags describe the default instance, whichever is in use. */
static void set_weight(struct face *face, const FT_Var_Axis *axis, FT_Fixed *weight)
{
	FT_Fixed bold = CLAMP(WEIGHT_BOLD * FIXED_ONE, WEIGHT_SEMIBOLD * FIXED_ONE,
			      MAX(axis->maximum, WEIGHT_SEMIBOLD * FIXED_ONE));

	/* Apple's early fonts count in other units, with 1 for normal. */
	if (axis->maximum < 100 * FIXED_ONE)
		return;
	if (face->weight)
		*weight = CLAMP(face->weight * FIXED_ONE, axis->minimum, axis->maximum);
	face->is_bold = *weight >= bold;
	face->has_bold_instance = !face->is_bold && axis->maximum >= bold;
}

/* The outlines and the shaper get the same coordinates, so that the letters fit their places. */
static bool set_instance(struct face *face, const FT_MM_Var *axes)
{
	FT_UInt count = axes->num_axis;
	FT_Fixed *fixed = calloc(count, sizeof(*fixed));
	float *real = calloc(count, sizeof(*real));
	bool done = fixed && real;

	if (done && !FT_Get_Var_Design_Coordinates(face->glyphs, count, fixed)) {
		for (FT_UInt i = 0; i < count; i++) {
			/*
			 * FreeType 2.12 reads an instance's coordinates, such as a slant of -10, as
			 * unsigned.
			 */
			fixed[i] = (int32_t)fixed[i];
			if (axes->axis[i].tag == HB_OT_TAG_VAR_AXIS_WEIGHT)
				set_weight(face, &axes->axis[i], &fixed[i]);
			real[i] = (float)fixed[i] / FIXED_ONE;
		}
		if (!FT_Set_Var_Design_Coordinates(face->glyphs, count, fixed))
			hb_font_set_var_coords_design(face->shaper, real, count);
	}
	free(fixed);
	free(real);
	return done;
}

/* A font whose axes cannot be read is drawn as if it had none. */
static bool find_weight(struct face *face, FT_Library library)
{
	FT_MM_Var *axes;
	bool done;

	face->is_bold = face->glyphs->style_flags & FT_STYLE_FLAG_BOLD;
	if (!FT_HAS_MULTIPLE_MASTERS(face->glyphs) || FT_Get_MM_Var(face->glyphs, &axes))
		return true;
	done = set_instance(face, axes);
	FT_Done_MM_Var(library, axes);
	return done;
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
	FT_Error failure = FT_Open_Face(library, &how, source->index, &face->glyphs);

	if (failure == FT_Err_Out_Of_Memory)
		return fail_memory(error);
	if (failure || !(FT_IS_SCALABLE(face->glyphs) ? FT_IS_SFNT(face->glyphs)
						      : FT_HAS_FIXED_SIZES(face->glyphs)))
		return fail(
			error, SCANOUT_ERROR_CORRUPT,
			"%.400s: not a TrueType or OpenType font, nor PCF or BDF, or a damaged one",
			source->path);
	if (!FT_IS_SCALABLE(face->glyphs) && !face->glyphs->charmap)
		return fail(error, SCANOUT_ERROR_UNSUPPORTED,
			    "%.400s: this font is in an old encoding; use its Unicode version",
			    source->path);
	return (create_shaper(face) && find_weight(face, library)) || fail_memory(error);
}

struct face *face_open(FT_Library library, const char *name, const struct face_source *source,
		       struct scanout_error *error)
{
	size_t name_size = strlen(name) + 1;
	struct face *face = allocate(sizeof(*face) + name_size, error);

	if (!face)
		return NULL;
	memcpy(face->name, name, name_size);
	face->data = source->data;
	face->index = source->index;
	face->weight = source->weight;
	face->stream.descriptor.value = -1;
	if ((source->data || open_stream(face, source, error)) &&
	    load(face, library, source, error))
		return face;
	face_close(face);
	return NULL;
}

struct face *face_open_bold(FT_Library library, const struct face *face)
{
	struct face_source source = { .path = face->name,
				      .index = face->index,
				      .data = face->data,
				      .size = face->glyphs->stream->size,
				      .twin = face,
				      .weight = WEIGHT_BOLD };

	return face_open(library, face->name, &source, NULL);
}

void face_close(struct face *face)
{
	hb_font_destroy(face->hard_shaper);
	hb_font_destroy(face->shaper);
	FT_Done_Face(face->glyphs);
	if (face->stream.descriptor.value >= 0)
		close((int)face->stream.descriptor.value);
	free(face);
}

bool face_is_file(const struct face *face, const struct stat *status,
		  const struct face_source *source)
{
	const struct stat *own = &face->status;

	return !face->data && face->index == source->index && face->weight == source->weight &&
	       own->st_dev == status->st_dev && own->st_ino == status->st_ino &&
	       own->st_size == status->st_size && own->st_ctim.tv_sec == status->st_ctim.tv_sec &&
	       own->st_ctim.tv_nsec == status->st_ctim.tv_nsec;
}

bool face_has(const struct face *face, uint32_t code)
{
	hb_codepoint_t glyph;

	return hb_font_get_nominal_glyph(face->hard_shaper, code, &glyph);
}

bool face_is_bitmap(const struct face *face)
{
	return !FT_IS_SCALABLE(face->glyphs) && !FT_HAS_COLOR(face->glyphs);
}

int face_thickening(const struct face *face, struct style style)
{
	int width = style.size / 20;

	if (!style.bold || face->has_pictures || face->is_bold)
		return 0;
	return style.hard ? MAX(width / SUBPIXELS, 1) * SUBPIXELS : width;
}

int face_strike_size(const struct face *face, int strike)
{
	FT_Pos pixels = (face->glyphs->available_sizes[strike].y_ppem + 32) / 64;

	return (int)CLAMP(pixels, 1, SCANOUT_MAX_TEXT_SIZE) * SUBPIXELS;
}

/* Of two sizes that are equally near, the smaller is sure to fit. */
struct style face_style(const struct face *face, struct style wanted)
{
	int best = (wanted.size + SUBPIXELS / 2) / SUBPIXELS * SUBPIXELS;

	if (!face_is_bitmap(face))
		return wanted.hard ? (struct style){ best, true, wanted.bold } : wanted;
	for (int i = 0; i < face->glyphs->num_fixed_sizes; i++) {
		int size = face_strike_size(face, i);
		int nearer = abs(best - wanted.size) - abs(size - wanted.size);

		if (!i || nearer > 0 || (!nearer && size < best))
			best = size;
	}
	return (struct style){ best, true, wanted.bold };
}

hb_font_t *face_shaper(const struct face *face, struct style style)
{
	hb_font_set_scale(face->shaper, style.size, style.size);
	if (!style.hard || face->has_pictures)
		return face->shaper;
	hb_font_set_scale(face->hard_shaper, style.size, style.size);
	return face->hard_shaper;
}

int face_advance(const struct face *face, uint32_t code, struct style style)
{
	hb_font_t *shaper = face_shaper(face, style);
	hb_codepoint_t glyph = 0;

	hb_font_get_nominal_glyph(shaper, code, &glyph);
	return hb_font_get_glyph_h_advance(shaper, glyph);
}
