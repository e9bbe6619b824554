// SPDX-License-Identifier: MIT
/* Builds and applies an lcms transform, and reads a profile's cicp tag. */
#include "loaders/icc.h"

#include <stdlib.h>
#include <string.h>

#include "loaders/bytes.h"
#include "loaders/lcms_memory.h"
#include "raster/pixel.h"

#define TAG_TABLE 132
#define TAG_ENTRY 12
#define CICP_SIZE 12

/* lcms has no name for the tag before its version 2.14, and a build may have no lcms. */
struct color_coding icc_coding(const uint8_t *data, size_t size)
{
	size_t count = size > TAG_TABLE
			       ? MIN(be32(data + TAG_TABLE - 4), (size - TAG_TABLE) / TAG_ENTRY)
			       : 0;

	for (size_t i = 0; i < count; i++) {
		const uint8_t *entry = data + TAG_TABLE + i * TAG_ENTRY, *codes;

		if (memcmp(entry, "cicp", 4) != 0 || be32(entry + 4) > size - CICP_SIZE)
			continue;
		codes = data + be32(entry + 4) + 8;
		/* The range of YCbCr is the decoder's business. */
		return (struct color_coding){ codes[0], codes[1], !codes[2] && !codes[3] };
	}
	return (struct color_coding){ 0 };
}

#if WITH_LCMS

#define PIXEL_TYPE (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? TYPE_BGRA_8 : TYPE_ARGB_8)

struct icc {
	struct lcms_memory memory;
	cmsHTRANSFORM transform;
	enum color_model model;
	uint32_t grays[256]; /* Only MODEL_GRAY uses these. */
};

static void make_transform(struct icc *icc, cmsHPROFILE source)
{
	static const cmsUInt32Number types[] = {
		[MODEL_RGB] = PIXEL_TYPE, [MODEL_GRAY] = TYPE_GRAY_8, [MODEL_CMYK] = TYPE_CMYK_8_REV
	};
	cmsHPROFILE srgb = cmsCreate_sRGBProfileTHR(icc->memory.context);

	if (!srgb)
		return;
	/* Grey pixels are RGB pixels too. Any other mismatch is refused by lcms. */
	if (icc->model == MODEL_GRAY && cmsGetColorSpace(source) == cmsSigRgbData)
		icc->model = MODEL_RGB;
	/* lcms's shortcut for grey is coarse in the shadows, and there are only 256 to convert. */
	icc->transform = cmsCreateTransformTHR(icc->memory.context, source, types[icc->model], srgb,
					       PIXEL_TYPE, INTENT_PERCEPTUAL,
					       icc->model == MODEL_GRAY ? cmsFLAGS_NOOPTIMIZE : 0);
	cmsCloseProfile(srgb);
	for (int i = 0; icc->transform && icc->model == MODEL_GRAY && i < 256; i++)
		cmsDoTransform(icc->transform, &(uint8_t){ (uint8_t)i }, &icc->grays[i], 1);
}

void icc_convert(const struct icc *icc, uint32_t *row, int count)
{
	if (icc->model == MODEL_GRAY)
		for (int x = 0; x < count; x++)
			row[x] = (row[x] & ALPHA_MASK) | (icc->grays[row[x] & 0xff] & RGB_MASK);
	else
		cmsDoTransform(icc->transform, row, row, (cmsUInt32Number)count);
}

/* Returns false if memory ran out. A profile that cannot be used gets no transform. */
static bool parse(struct icc *icc, const void *data, size_t size)
{
	cmsHPROFILE source;

	if (!lcms_memory_open(&icc->memory))
		return false;
	if (setjmp(icc->memory.escape))
		return false;
	icc->memory.can_escape = true;
	source = cmsOpenProfileFromMemTHR(icc->memory.context, data, (cmsUInt32Number)size);
	if (source) {
		make_transform(icc, source);
		cmsCloseProfile(source);
	}
	icc->memory.can_escape = false;
	return true;
}

bool icc_create(const void *data, size_t size, enum color_model model, struct icc **result)
{
	struct icc *icc = calloc(1, sizeof(*icc));
	bool parsed;

	if (!icc)
		return false;
	icc->model = model;
	parsed = parse(icc, data, size);
	if (parsed && icc->transform)
		*result = icc;
	else
		icc_destroy(icc);
	return parsed;
}

void icc_destroy(struct icc *icc)
{
	if (!icc)
		return;
	if (icc->transform)
		cmsDeleteTransform(icc->transform);
	lcms_memory_close(&icc->memory);
	free(icc);
}

#else

bool icc_create(const void *data, size_t size, enum color_model model, struct icc **result)
{
	(void)data;
	(void)size;
	(void)model;
	(void)result;
	return true;
}

void icc_destroy(struct icc *icc)
{
	(void)icc;
}

void icc_convert(const struct icc *icc, uint32_t *row, int count)
{
	(void)icc;
	(void)row;
	(void)count;
}

#endif
