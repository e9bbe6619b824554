// SPDX-License-Identifier: MIT
/* Generates the dither thresholds at compile time. */
#include "raster/dither.h"

/*
 * A threshold is the exclusive or of one constant for each bit that is set in x or y, as in a
 * digital net. With these constants an aligned run of 2^k pixels, across or down, has a threshold
 * in each 2^k-th of the range, and so has an aligned square of that many. Of the sets with that
 * property, this one has little grain once blurred, and keeps the tone of diagonal lines too.
 */
#define BIT(n, bit, constant) (((n) >> (bit)&1) * (constant))
#define NET(n, a, b, c, d, e, f) \
	(BIT(n, 0, a) ^ BIT(n, 1, b) ^ BIT(n, 2, c) ^ BIT(n, 3, d) ^ BIT(n, 4, e) ^ BIT(n, 5, f))
#define ACROSS(x) NET(x, 59, 40, 12, 4, 15, 1)
#define DOWN(y)	  NET(y, 44, 24, 21, 18, 2, 17)

#define GRAY(x, y) (ACROSS(x) ^ DOWN(y))
/* RGB565 drops three bits of red and blue and two of green, so the corner of the net is enough. */
#define RGB(x, y) ((GRAY(x, y) >> 3) * 0x010001 + (GRAY(x, y) >> 4) * 0x000100)

#define RUN_2(of, x, y) of(x, y), of((x) + 1, y)
#define RUN_8(of, x, y) \
	RUN_2(of, x, y), RUN_2(of, (x) + 2, y), RUN_2(of, (x) + 4, y), RUN_2(of, (x) + 6, y)
#define RUN_32(of, x, y) \
	RUN_8(of, x, y), RUN_8(of, (x) + 8, y), RUN_8(of, (x) + 16, y), RUN_8(of, (x) + 24, y)
/* Each row comes twice, so that it can be entered at any column. */
#define GRAY_ROW(y) RUN_32(GRAY, 0, y), RUN_32(GRAY, 32, y), RUN_32(GRAY, 0, y), RUN_32(GRAY, 32, y)
#define RGB_ROW(y)  RUN_8(RGB, 0, y), RUN_8(RGB, 0, y)

void dither_gray_thresholds(uint8_t thresholds[restrict GRAY_PERIOD], int x, int y)
{
	static const uint8_t top[2 * GRAY_PERIOD] = { GRAY_ROW(0) };
	const uint8_t *start = &top[x & (GRAY_PERIOD - 1)];

	for (int i = 0; i < GRAY_PERIOD; i++)
		thresholds[i] = (uint8_t)(start[i] ^ DOWN(y));
}

const uint32_t *dither_565_thresholds(int x, int y)
{
	static const uint32_t rows[8][16] = { { RGB_ROW(0) }, { RGB_ROW(1) }, { RGB_ROW(2) },
					      { RGB_ROW(3) }, { RGB_ROW(4) }, { RGB_ROW(5) },
					      { RGB_ROW(6) }, { RGB_ROW(7) } };

	return &rows[y & 7][x & 7];
}
