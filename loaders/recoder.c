// SPDX-License-Identifier: MIT
/* Colour conversion by lookup tables: linearise, apply a matrix, tone-map and encode as sRGB. */
#include "loaders/recoder.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "loaders/bytes.h"
#include "loaders/gamut.h"
#include "loaders/hdr.h"
#include "raster/pixel.h"

/* A curve has an entry for each 8-bit sample, and three more on the way to the next. */
#define STEPS_PER_SAMPLE 4
#define CURVE_STEPS	 (255 * STEPS_PER_SAMPLE)
/* One step of light is under half a step of sRGB, where that is steepest. */
#define LIGHT_STEPS 8191

/* PQ that does not tell its peak is taken to come from the brightest of mastering screens. */
#define USUAL_PEAK_NITS 4000

/* The spare entry lets the end be read like any other place. */
struct curve {
	float at[CURVE_STEPS + 2];
};

struct recoder {
	struct curve lights[3];
	float matrix[3][3];
	bool is_hlg;
	float peak;	       /* 0 unless the picture is HDR. */
	struct curve roll_off; /* Spans the light from 0 to the peak. */
	uint8_t srgb[LIGHT_STEPS + 1];
};

/* Files say 2.2, to a few digits, when they mean sRGB. */
static bool means_srgb(double gamma)
{
	return fabs(gamma - 2.2) < 0.05;
}

static void fill_lights(struct curve *curve, struct color_coding coding, double gamma, bool is_deep)
{
	/* The narrow range is shifted to 16 bits, not stretched. */
	double top = is_deep ? UINT16_MAX / 256.0 : UINT8_MAX;

	for (int i = 0; i <= CURVE_STEPS; i++) {
		double signal = (double)i / CURVE_STEPS;

		if (coding.is_narrow)
			signal = CLAMP((signal * top - 16) / 219, 0, 1);
		curve->at[i] =
			(float)(gamma > 0 ? pow(signal, gamma) : coding_light(coding, signal));
	}
}

static void fill_roll_off(struct recoder *recoder, double stated_nits)
{
	double nits = stated_nits > 0 ? CLAMP(stated_nits, WHITE_NITS, PQ_NITS) : USUAL_PEAK_NITS;
	double peak = (recoder->is_hlg ? HLG_NITS : nits) / WHITE_NITS;

	recoder->peak = (float)peak;
	for (int i = 0; i <= CURVE_STEPS; i++)
		recoder->roll_off.at[i] = (float)hdr_roll_off(peak * i / CURVE_STEPS, peak);
}

static void fill_srgb(uint8_t *srgb)
{
	for (int sample = 0, i = 0; sample <= UINT8_MAX; sample++) {
		double end = coding_light((struct color_coding){ 0 }, (sample + 0.5) / UINT8_MAX);

		while (i <= LIGHT_STEPS && i < end * LIGHT_STEPS)
			srgb[i++] = (uint8_t)sample;
	}
}

bool recoder_create(struct color_coding coding, const struct calibration *calibration, bool is_deep,
		    struct recoder **result)
{
	struct color_matrix matrix;
	struct recoder *recoder;
	struct gamut gamut;
	bool keeps_gamut;

	if (!coding_is_known(coding))
		return true;
	gamut = calibration->gamut.white.y > 0 ? calibration->gamut : coding_gamut(coding);
	if (!gamut_to_srgb(&gamut, &matrix))
		return true;
	recoder = *result = calloc(1, sizeof(*recoder));
	if (!recoder)
		return false;
	keeps_gamut = gamut_is_srgb(&gamut);
	for (int i = 0; i < 3; i++) {
		double gamma = calibration->gammas[i];

		fill_lights(&recoder->lights[i], coding,
			    keeps_gamut && means_srgb(gamma) ? 0 : gamma, is_deep);
		for (int j = 0; j < 3; j++)
			recoder->matrix[i][j] = (float)(keeps_gamut ? i == j : matrix.at[i][j]);
	}
	recoder->is_hlg = coding.transfer == TRANSFER_HLG;
	if (coding_is_hdr(coding))
		fill_roll_off(recoder, calibration->peak_nits);
	fill_srgb(recoder->srgb);
	return true;
}

/* Interpolates the curve at a place from 0 to 1. */
static ALWAYS_INLINE float curve_at(const struct curve *curve, float place)
{
	float steps = place * CURVE_STEPS;
	int i = (int)steps;

	return curve->at[i] + (curve->at[i + 1] - curve->at[i]) * (steps - (float)i);
}

/* One gain for all three channels keeps the hue, and the brightest sets it, so none is cut off. */
static ALWAYS_INLINE float hdr_gain(const struct recoder *recoder, const float *light)
{
	float brightest = MAX(MAX(light[0], light[1]), light[2]), share = brightest / recoder->peak;

	if (recoder->is_hlg) {
		float luminance = 0.2126F * light[0] + 0.7152F * light[1] + 0.0722F * light[2];

		share = brightest * powf(MAX(luminance, 0), (float)(HLG_GAMMA - 1));
	}
	return share > 0 ? curve_at(&recoder->roll_off, MIN(share, 1)) / brightest : 0;
}

static ALWAYS_INLINE float weigh(const float *weights, float red, float green, float blue)
{
	return weights[0] * red + weights[1] * green + weights[2] * blue;
}

static ALWAYS_INLINE uint32_t sample_of(const struct recoder *recoder, float light)
{
	int step = (int)(light * LIGHT_STEPS + 0.5F);

	return recoder->srgb[CLAMP(step, 0, LIGHT_STEPS)];
}

static ALWAYS_INLINE uint32_t color_of(const struct recoder *recoder, float red, float green,
				       float blue)
{
	float light[] = { weigh(recoder->matrix[0], red, green, blue),
			  weigh(recoder->matrix[1], red, green, blue),
			  weigh(recoder->matrix[2], red, green, blue) };
	float gain = recoder->peak > 0 ? hdr_gain(recoder, light) : 1;

	return sample_of(recoder, light[0] * gain) << 16 |
	       sample_of(recoder, light[1] * gain) << 8 | sample_of(recoder, light[2] * gain);
}

void recoder_convert(const struct recoder *recoder, uint32_t *row, int count)
{
	const struct curve *lights = recoder->lights;

	for (int x = 0; x < count; x++)
		row[x] = (row[x] & ALPHA_MASK) |
			 color_of(recoder, lights[0].at[(row[x] >> 16 & 0xff) * STEPS_PER_SAMPLE],
				  lights[1].at[(row[x] >> 8 & 0xff) * STEPS_PER_SAMPLE],
				  lights[2].at[(row[x] & 0xff) * STEPS_PER_SAMPLE]);
}

static ALWAYS_INLINE float deep_light(const struct curve *curve, const uint8_t *sample)
{
	return curve_at(curve, (float)be16(sample) / UINT16_MAX);
}

void recoder_convert_deep(const struct recoder *recoder, uint8_t *row, int count)
{
	const struct curve *lights = recoder->lights;

	for (const uint8_t *from = row; count--; from += 8, row += sizeof(uint32_t)) {
		uint32_t pixel = (be16(from + 6) + 128U) / 257 << 24 |
				 color_of(recoder, deep_light(&lights[0], from),
					  deep_light(&lights[1], from + 2),
					  deep_light(&lights[2], from + 4));

		memcpy(row, &pixel, sizeof(pixel));
	}
}
