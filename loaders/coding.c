// SPDX-License-Identifier: MIT
#include "loaders/coding.h"

#include <math.h>
#include <stdint.h>

#include "base/util.h"
#include "loaders/lcms_memory.h"

#define UNSPECIFIED 2

enum transfer {
	TRANSFER_BT709 = 1,
	TRANSFER_GAMMA_22 = 4,
	TRANSFER_GAMMA_28,
	TRANSFER_BT601,
	TRANSFER_LINEAR = 8,
	TRANSFER_SRGB = 13,
	TRANSFER_BT2020_10,
	TRANSFER_BT2020_12,
	TRANSFER_PQ,
	TRANSFER_HLG = 18,
};

/* The curves of video cameras are meant for a screen like sRGB's, and browsers show them so. */
static bool has_srgb_curve(int transfer)
{
	return transfer <= UNSPECIFIED || transfer == TRANSFER_BT601 ||
	       (transfer >= TRANSFER_SRGB && transfer <= TRANSFER_BT2020_12);
}

bool coding_is_srgb(struct color_coding coding)
{
	return coding.primaries <= UNSPECIFIED && has_srgb_curve(coding.transfer) &&
	       !coding.is_narrow;
}

#if WITH_LCMS

/* ITU-R BT.2408 puts white at 203 cd/m², which is this signal in HLG. Brighter light is cut off. */
#define WHITE_NITS 203
#define HLG_WHITE  0.75

static double pq_nits(double signal)
{
	double power = pow(signal, 1 / 78.84375);

	return 10000 * pow(fmax(power - 0.8359375, 0) / (18.8515625 - 18.6875 * power),
			   1 / 0.1593017578125);
}

/* The power is that of a screen of 1000 cd/m², taken for each channel by itself. */
static double hlg_light(double signal)
{
	return pow(signal <= 0.5 ? signal * signal / 3
				 : (exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12,
		   1.2);
}

/* White is 1. The result is negative for a curve that is not known. */
static double light_of(int transfer, double signal)
{
	switch (transfer) {
	case TRANSFER_GAMMA_22:
		return pow(signal, 2.2);
	case TRANSFER_GAMMA_28:
		return pow(signal, 2.8);
	case TRANSFER_LINEAR:
		return signal;
	case TRANSFER_PQ:
		return pq_nits(signal) / WHITE_NITS;
	case TRANSFER_HLG:
		return hlg_light(signal) / hlg_light(HLG_WHITE);
	case CODE_ADOBE_RGB:
		return pow(signal, 563.0 / 256);
	default:
		if (!has_srgb_curve(transfer))
			return -1;
		return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4);
	}
}

static cmsToneCurve *make_curve(struct color_coding coding, cmsContext context)
{
	cmsUInt16Number table[256];

	for (int i = 0; i < 256; i++) {
		double signal = coding.is_narrow ? CLAMP((i - 16) / 219.0, 0, 1) : i / 255.0;
		double light = light_of(coding.transfer, signal);

		if (light < 0)
			return NULL;
		table[i] = (cmsUInt16Number)lround(fmin(light, 1) * UINT16_MAX);
	}
	return cmsBuildTabulatedToneCurve16(context, ARRAY_SIZE(table), table);
}

/* Each has x and y of red, green and blue, in thousandths. All have the white of D65. */
static const struct {
	short code, xy[6];
} gamuts[] = {
	{ UNSPECIFIED, { 640, 330, 300, 600, 150, 60 } },
	{ 5, { 640, 330, 290, 600, 150, 60 } },
	{ 6, { 630, 340, 310, 595, 155, 70 } },
	{ 7, { 630, 340, 310, 595, 155, 70 } },
	{ 9, { 708, 292, 170, 797, 131, 46 } },
	{ 12, { 680, 320, 265, 690, 150, 60 } },
	{ CODE_ADOBE_RGB, { 640, 330, 210, 710, 150, 60 } },
};

static cmsCIExyY corner(const short *xy)
{
	return (cmsCIExyY){ xy[0] / 1000.0, xy[1] / 1000.0, 1 };
}

void *coding_describe(struct color_coding coding, void *context)
{
	cmsToneCurve *curve = make_curve(coding, context);
	cmsHPROFILE profile = NULL;

	for (size_t i = 0; curve && i < ARRAY_SIZE(gamuts); i++) {
		const short *xy = gamuts[i].xy;

		if (gamuts[i].code == MAX(coding.primaries, UNSPECIFIED))
			profile = cmsCreateRGBProfileTHR(
				context, &(cmsCIExyY){ 0.3127, 0.3290, 1 },
				&(cmsCIExyYTRIPLE){ corner(xy), corner(xy + 2), corner(xy + 4) },
				(cmsToneCurve *[]){ curve, curve, curve });
	}
	cmsFreeToneCurve(curve);
	return profile;
}

#endif
