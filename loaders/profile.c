// SPDX-License-Identifier: MIT
#include "loaders/profile.h"

#if WITH_LCMS

#include <stdlib.h>

#include "loaders/lcms_memory.h"
#include "raster/pixel.h"

#define PIXEL_TYPE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? TYPE_BGRA_8 : TYPE_ARGB_8)

struct profile {
	struct lcms_memory memory;
	cmsHTRANSFORM transform;
	enum color_model model;
	uint32_t grays[256]; /* Only MODEL_GRAY uses these. */
};

static void make_transform(struct profile *profile, cmsHPROFILE source)
{
	static const cmsUInt32Number types[] = {
		[MODEL_RGB] = PIXEL_TYPE, [MODEL_GRAY] = TYPE_GRAY_8, [MODEL_CMYK] = TYPE_CMYK_8_REV
	};
	cmsHPROFILE srgb = cmsCreate_sRGBProfileTHR(profile->memory.context);

	if (!srgb)
		return;
	/* Grey pixels are RGB pixels too. Any other mismatch is refused by lcms. */
	if (profile->model == MODEL_GRAY && cmsGetColorSpace(source) == cmsSigRgbData)
		profile->model = MODEL_RGB;
	/* Its shortcut for grey is coarse in the shadows, and there are only 256 to convert. */
	profile->transform = cmsCreateTransformTHR(
		profile->memory.context, source, types[profile->model], srgb, PIXEL_TYPE,
		INTENT_PERCEPTUAL, profile->model == MODEL_GRAY ? cmsFLAGS_NOOPTIMIZE : 0);
	cmsCloseProfile(srgb);
	for (int i = 0; profile->transform && profile->model == MODEL_GRAY && i < 256; i++)
		cmsDoTransform(profile->transform, &(uint8_t){ (uint8_t)i }, &profile->grays[i], 1);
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

/* The result is false if memory ran out. A profile that cannot be used gets no transform. */
static bool parse(struct profile *profile, const struct color_source *colors)
{
	cmsHPROFILE source;

	if (!lcms_memory_open(&profile->memory))
		return false;
	if (setjmp(profile->memory.escape))
		return false;
	profile->memory.can_escape = true;
	if (colors->data)
		source = cmsOpenProfileFromMemTHR(profile->memory.context, colors->data,
						  (cmsUInt32Number)colors->size);
	else
		source = colors->coding ? coding_describe(*colors->coding, profile->memory.context)
					: NULL;
	if (source) {
		make_transform(profile, source);
		cmsCloseProfile(source);
	}
	profile->memory.can_escape = false;
	return true;
}

bool profile_create(const struct color_source *source, struct profile **result,
		    const char **warning)
{
	struct profile *profile = calloc(1, sizeof(*profile));
	bool parsed;

	if (!profile)
		return false;
	profile->model = source->model;
	parsed = parse(profile, source);
	if (parsed && profile->transform && !changes_nothing(profile)) {
		*result = profile;
		return true;
	}
	if (parsed && !profile->transform)
		*warning = "its colour profile cannot be used, so the colours may be off; "
			   "export it again as sRGB";
	profile_destroy(profile);
	return parsed;
}

void profile_destroy(struct profile *profile)
{
	if (!profile)
		return;
	if (profile->transform)
		cmsDeleteTransform(profile->transform);
	lcms_memory_close(&profile->memory);
	free(profile);
}

void profile_convert(const struct profile *profile, uint32_t *row, int count)
{
	if (profile && profile->model != MODEL_CMYK)
		convert_row(profile, row, count);
}

bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count)
{
	if (!profile || profile->model != MODEL_CMYK)
		return false;
	convert_row(profile, row, count);
	return true;
}

#else

bool profile_create(const struct color_source *source, struct profile **result,
		    const char **warning)
{
	(void)source;
	(void)result;
	*warning = "its colour profile is ignored, since profiles were left out of this build; "
		   "rebuild with WITH_LCMS=1";
	return true;
}

void profile_destroy(struct profile *profile)
{
	(void)profile;
}

void profile_convert(const struct profile *profile, uint32_t *row, int count)
{
	(void)profile;
	(void)row;
	(void)count;
}

bool profile_convert_inks(const struct profile *profile, uint32_t *row, int count)
{
	(void)profile;
	(void)row;
	(void)count;
	return false;
}

#endif
