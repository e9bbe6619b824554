// SPDX-License-Identifier: MIT
#include "loaders/profile.h"

#include <stdlib.h>

#include "raster/pixel.h"

/* The most that a JPEG can carry. Those of printing presses are a few MiB. */
#define MAX_PROFILE_SIZE (16 << 20)

void profile_read(struct load *load, const struct extent *pieces, int count, enum color_model model)
{
	off_t position = ftello(load->file), size = 0;
	uint8_t *data, *next;
	bool whole;

	for (int i = 0; i < count; i++)
		size += pieces[i].size;
	if (!size || !load_wants_profile(load))
		return;
	next = data = size <= MIN(MAX_PROFILE_SIZE, load->file_size) ? malloc((size_t)size) : NULL;
	whole = data;
	for (int i = 0; whole && i < count; next += pieces[i++].size)
		whole = read_at(load->file, pieces[i].start, next, (size_t)pieces[i].size);
	profile_use(load, whole ? data : NULL, (size_t)size, model);
	free(data);
	seek_to(load->file, position);
}

#if WITH_LCMS

#include <lcms2.h>

#define PIXEL_TYPE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? TYPE_BGRA_8 : TYPE_ARGB_8)

struct profile {
	cmsContext context; /* our own, since the default one is shared by the whole process */
	cmsHTRANSFORM transform;
	enum color_model model;
	uint32_t grays[256]; /* for MODEL_GRAY */
};

static bool make_transform(struct profile *profile, cmsHPROFILE source)
{
	static const cmsUInt32Number types[] = {
		[MODEL_RGB] = PIXEL_TYPE, [MODEL_GRAY] = TYPE_GRAY_8, [MODEL_CMYK] = TYPE_CMYK_8_REV
	};
	cmsHPROFILE srgb = cmsCreate_sRGBProfileTHR(profile->context);

	if (!srgb)
		return false;
	/* Grey pixels are RGB pixels too. Any other mismatch is refused by lcms. */
	if (profile->model == MODEL_GRAY && cmsGetColorSpace(source) == cmsSigRgbData)
		profile->model = MODEL_RGB;
	/* Its shortcut for grey is coarse in the shadows, and there are only 256 to convert. */
	profile->transform = cmsCreateTransformTHR(
		profile->context, source, types[profile->model], srgb, PIXEL_TYPE,
		INTENT_PERCEPTUAL, profile->model == MODEL_GRAY ? cmsFLAGS_NOOPTIMIZE : 0);
	cmsCloseProfile(srgb);
	for (int i = 0; profile->transform && profile->model == MODEL_GRAY && i < 256; i++)
		cmsDoTransform(profile->transform, &(uint8_t){ (uint8_t)i }, &profile->grays[i], 1);
	return profile->transform;
}

static void convert_row(const struct profile *profile, uint32_t *row, int count)
{
	if (profile->model == MODEL_GRAY)
		for (int x = 0; x < count; x++)
			row[x] = (row[x] & ALPHA_MASK) | (profile->grays[row[x] & 0xff] & RGB_MASK);
	else
		cmsDoTransform(profile->transform, row, row, (cmsUInt32Number)count);
}

static bool keeps_color(const struct profile *profile, uint32_t color)
{
	uint32_t converted = color;

	convert_row(profile, &converted, 1);
	for (int shift = 0; shift < 24; shift += 8)
		if (abs((int)(converted >> shift & 0xff) - (int)(color >> shift & 0xff)) > 1)
			return false;
	return true;
}

/* sRGB goes by many names and sizes, so it is known by what it does: to greys, and to a cube. */
static bool changes_nothing(const struct profile *profile)
{
	bool same = profile->model != MODEL_CMYK;

	for (uint32_t gray = 0; same && gray < 256; gray++)
		same = keeps_color(profile, gray * 0x010101);
	for (uint32_t i = 0; same && profile->model == MODEL_RGB && i < 6 * 6 * 6; i++)
		same = keeps_color(profile, (i / 36 << 16 | i / 6 % 6 << 8 | i % 6) * 51);
	return same;
}

void profile_use(struct load *load, const void *data, size_t size, enum color_model model)
{
	struct profile *profile;
	cmsHPROFILE source = NULL;

	if (!load_wants_profile(load))
		return;
	profile = malloc(sizeof(*profile));
	if (profile)
		*profile = (struct profile){ cmsCreateContext(NULL, NULL), .model = model };
	if (data && profile && profile->context)
		source = cmsOpenProfileFromMemTHR(profile->context, data, (cmsUInt32Number)size);
	if (!source || !make_transform(profile, source))
		load_warn(load, "its colour profile cannot be used, so the colours may be off; "
				"export it again as sRGB");
	else if (!changes_nothing(profile))
		load->profile = profile;
	if (source)
		cmsCloseProfile(source);
	if (load->profile != profile)
		profile_destroy(profile);
}

void profile_destroy(struct profile *profile)
{
	if (profile && profile->transform)
		cmsDeleteTransform(profile->transform);
	if (profile && profile->context)
		cmsDeleteContext(profile->context);
	free(profile);
}

void profile_convert(const struct profile *profile, struct scanout_canvas *canvas)
{
	for (int y = 0; profile && profile->model != MODEL_CMYK && y < canvas->bounds.height; y++)
		convert_row(profile, canvas_at(canvas, 0, y), canvas->bounds.width);
}

bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count)
{
	if (profile)
		convert_row(profile, row, count);
	return profile;
}

#else

void profile_use(struct load *load, const void *data, size_t size, enum color_model model)
{
	(void)data;
	(void)size;
	(void)model;
	if (load_wants_profile(load))
		load_warn(load,
			  "its colour profile is ignored, since profiles were left out of this "
			  "build; rebuild with WITH_LCMS=1");
}

void profile_destroy(struct profile *profile)
{
	(void)profile;
}

void profile_convert(const struct profile *profile, struct scanout_canvas *canvas)
{
	(void)profile;
	(void)canvas;
}

bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count)
{
	(void)profile;
	(void)row;
	(void)count;
	return false;
}

#endif
