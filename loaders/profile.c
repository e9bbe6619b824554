// SPDX-License-Identifier: MIT
/* Chooses between lcms and a recoder, and drops a conversion that changes nothing. */
#include "loaders/profile.h"

#include <stdlib.h>

#include "loaders/recoder.h"

struct profile {
	struct icc *icc; /* Either this or `recoder` is set. */
	struct recoder *recoder;
	enum color_model model;
	enum profile_stage stage;
};

static void convert_row(const struct profile *profile, uint32_t *row, int count)
{
	if (profile->recoder)
		recoder_convert(profile->recoder, row, count);
	else
		icc_convert(profile->icc, row, count);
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

/* The tables of an HDR profile cut its highlights off or dim all the rest, so its tag is used. */
static bool choose_converter(struct profile *profile, const struct color_source *source)
{
	struct color_coding coding = source->coding;

	if (source->is_icc) {
		if (!source->data)
			return true;
		coding = icc_coding(source->data, source->size);
		if (!coding_is_hdr(coding) || source->model == MODEL_CMYK) {
			profile->stage = source->model == MODEL_CMYK ? STAGE_INKS : STAGE_SCALED;
			return icc_create(source->data, source->size, source->model, &profile->icc);
		}
	}
	profile->stage = source->is_deep	 ? STAGE_DEEP
			 : coding_is_hdr(coding) ? STAGE_UNSCALED
						 : STAGE_SCALED;
	return recoder_create(coding, &source->calibration, source->is_deep, &profile->recoder);
}

bool profile_create(const struct color_source *source, struct profile **result,
		    const char **warning)
{
	struct profile *profile = calloc(1, sizeof(*profile));

	if (!profile || !choose_converter(profile, source)) {
		free(profile);
		return false;
	}
	profile->model = source->model;
	if (!profile->icc && !profile->recoder) {
		*warning =
			WITH_LCMS || !source->is_icc
				? "its colour profile cannot be used, so the colours may be off; "
				  "export it again as sRGB"
				: "its colour profile is ignored, since profiles were left out of "
				  "this build; rebuild with WITH_LCMS=1";
	} else if (!changes_nothing(profile)) {
		*result = profile;
		return true;
	}
	profile_destroy(profile);
	return true;
}

void profile_destroy(struct profile *profile)
{
	if (!profile)
		return;
	icc_destroy(profile->icc);
	free(profile->recoder);
	free(profile);
}

enum profile_stage profile_stage(const struct profile *profile)
{
	return profile ? profile->stage : STAGE_NONE;
}

void profile_convert(const struct profile *profile, void *row, int count)
{
	if (profile->stage == STAGE_DEEP)
		recoder_convert_deep(profile->recoder, row, count);
	else
		convert_row(profile, row, count);
}
