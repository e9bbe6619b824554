// SPDX-License-Identifier: MIT
/* The primaries and transfer functions of ITU-T H.273. */
#include "loaders/coding.h"

#include <math.h>
#include <stddef.h>

#include "base/util.h"
#include "loaders/hdr.h"

enum transfer {
	TRANSFER_GAMMA_22 = 4,
	TRANSFER_GAMMA_28,
	TRANSFER_BT601,
	TRANSFER_SMPTE_240,
	TRANSFER_LINEAR,
	TRANSFER_LOG_100,
	TRANSFER_LOG_316,
	TRANSFER_XVYCC,
	TRANSFER_BT2020_12 = 15,
	TRANSFER_CINEMA = 17,
};

/* The x and y of white, red, green and blue, in ten-thousandths. */
static const struct named_gamut {
	short code, xy[4][2];
} gamuts[] = {
	{ CODE_UNSPECIFIED, { { 3127, 3290 }, { 6400, 3300 }, { 3000, 6000 }, { 1500, 600 } } },
	{ 4, { { 3100, 3160 }, { 6700, 3300 }, { 2100, 7100 }, { 1400, 800 } } },
	{ 5, { { 3127, 3290 }, { 6400, 3300 }, { 2900, 6000 }, { 1500, 600 } } },
	{ 6, { { 3127, 3290 }, { 6300, 3400 }, { 3100, 5950 }, { 1550, 700 } } },
	{ 7, { { 3127, 3290 }, { 6300, 3400 }, { 3100, 5950 }, { 1550, 700 } } },
	{ 8, { { 3100, 3160 }, { 6810, 3190 }, { 2430, 6920 }, { 1450, 490 } } },
	{ 9, { { 3127, 3290 }, { 7080, 2920 }, { 1700, 7970 }, { 1310, 460 } } },
	{ 10, { { 3333, 3333 }, { 10000, 0 }, { 0, 10000 }, { 0, 0 } } },
	{ 11, { { 3140, 3510 }, { 6800, 3200 }, { 2650, 6900 }, { 1500, 600 } } },
	{ 12, { { 3127, 3290 }, { 6800, 3200 }, { 2650, 6900 }, { 1500, 600 } } },
	{ 22, { { 3127, 3290 }, { 6300, 3400 }, { 2950, 6050 }, { 1550, 770 } } },
	{ CODE_ADOBE_RGB, { { 3127, 3290 }, { 6400, 3300 }, { 2100, 7100 }, { 1500, 600 } } },
};

static const struct named_gamut *find_gamut(int primaries)
{
	for (size_t i = 0; i < ARRAY_SIZE(gamuts); i++)
		if (gamuts[i].code == MAX(primaries, CODE_UNSPECIFIED))
			return &gamuts[i];
	return NULL;
}

static struct chromaticity chromaticity_of(const short *xy)
{
	return (struct chromaticity){ xy[0] / 1e4, xy[1] / 1e4 };
}

struct gamut coding_gamut(struct color_coding coding)
{
	const struct named_gamut *named = find_gamut(coding.primaries);
	struct gamut gamut = { .white = chromaticity_of(named->xy[0]) };

	for (int i = 0; i < 3; i++)
		gamut.primaries[i] = chromaticity_of(named->xy[i + 1]);
	return gamut;
}

/* The curves of video cameras are meant for a screen like sRGB's, and browsers show them so. */
static bool has_srgb_curve(int transfer)
{
	return transfer <= CODE_UNSPECIFIED || transfer == TRANSFER_BT601 ||
	       transfer == TRANSFER_SMPTE_240 ||
	       (transfer >= TRANSFER_XVYCC && transfer <= TRANSFER_BT2020_12);
}

double coding_light(struct color_coding coding, double signal)
{
	switch (coding.transfer) {
	case TRANSFER_GAMMA_22:
		return pow(signal, 2.2);
	case TRANSFER_GAMMA_28:
		return pow(signal, 2.8);
	case TRANSFER_LINEAR:
		return signal;
	case TRANSFER_LOG_100:
		return signal > 0 ? pow(10, 2 * (signal - 1)) : 0;
	case TRANSFER_LOG_316:
		return signal > 0 ? pow(10, 2.5 * (signal - 1)) : 0;
	case TRANSFER_PQ:
		return pq_light(signal);
	case TRANSFER_CINEMA:
		return pow(signal, 2.6) * 52.37 / 48;
	case TRANSFER_HLG:
		return hlg_scene_light(signal);
	case CODE_ADOBE_RGB:
		return pow(signal, 563.0 / 256);
	default:
		if (!has_srgb_curve(coding.transfer))
			return -1;
		return signal <= 0.04045 ? signal / 12.92 : pow((signal + 0.055) / 1.055, 2.4);
	}
}

bool coding_is_srgb(struct color_coding coding)
{
	return coding.primaries <= CODE_UNSPECIFIED && has_srgb_curve(coding.transfer) &&
	       !coding.is_narrow;
}

bool coding_is_hdr(struct color_coding coding)
{
	return (coding.transfer == TRANSFER_PQ || coding.transfer == TRANSFER_HLG) &&
	       find_gamut(coding.primaries);
}

bool coding_is_known(struct color_coding coding)
{
	return find_gamut(coding.primaries) && coding_light(coding, 1) > 0;
}
