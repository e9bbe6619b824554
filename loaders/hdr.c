// SPDX-License-Identifier: MIT
/* The PQ and HLG transfer functions, and tone mapping. */
#include "loaders/hdr.h"

#include <math.h>

/* The constants of ITU-R BT.2100, under its names. */
#define PQ_M1 (2610.0 / 16384)
#define PQ_M2 (2523.0 / 32)
#define PQ_C1 (3424.0 / 4096)
#define PQ_C2 (2413.0 / 128)
#define PQ_C3 (2392.0 / 128)
#define HLG_A 0.17883277
#define HLG_B 0.28466892
#define HLG_C 0.55991073

double pq_light(double signal)
{
	double power = pow(signal, 1 / PQ_M2);

	return pow(fmax(power - PQ_C1, 0) / (PQ_C2 - PQ_C3 * power), 1 / PQ_M1) * PQ_NITS /
	       WHITE_NITS;
}

static double pq_signal(double light)
{
	double power = pow(light * WHITE_NITS / PQ_NITS, PQ_M1);

	return pow((PQ_C1 + PQ_C2 * power) / (1 + PQ_C3 * power), PQ_M2);
}

double hlg_scene_light(double signal)
{
	return signal <= 0.5 ? signal * signal / 3 : (exp((signal - HLG_C) / HLG_A) + HLG_B) / 12;
}

/* With the knee where the report puts it, its Hermite spline comes down to one cube. */
double hdr_roll_off(double light, double peak)
{
	double signal = pq_signal(light), white = pq_signal(1), top = pq_signal(peak);
	double knee = 1.5 * white - 0.5 * top;

	if (signal >= top || signal <= knee)
		return fmin(light, 1);
	return pq_light(white - (white - knee) * pow((top - signal) / (top - knee), 3));
}
