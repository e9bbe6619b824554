// SPDX-License-Identifier: MIT
/* Tests of the row kernels. */
#include "raster/kernels/kernels.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/unit/raster/sample.h"

static uint32_t rounded_mix(uint32_t under, uint32_t over, uint32_t alpha)
{
	return (over * alpha + under * (255 - alpha) + 127) / 255;
}

/* Three values of `under` go through at once, one in each channel. */
static void every_blend_is_correctly_rounded(void)
{
	uint32_t in[256], out[256], expected[256];

	for (uint32_t i = 0; i < 256 * 86; i++) {
		uint32_t over = i % 256, under[3] = { i / 256, i / 256 + 85, i / 256 + 170 };

		for (uint32_t alpha = 0; alpha < 256; alpha++) {
			in[alpha] = alpha << 24 | over * 0x010101;
			expected[alpha] = ALPHA_MASK;
			for (int c = 0; c < 3; c++)
				expected[alpha] |= rounded_mix(under[c], over, alpha) << 8 * c;
		}
		for (int path = 0; kernels_available(path); path++) {
			portable_fill(out, ALPHA_MASK | under[2] << 16 | under[1] << 8 | under[0],
				      256);
			kernels_available(path)->blend(out, in, OPACITY_FULL, 256);
			REQUIRE(!memcmp(out, expected, sizeof(out)));
		}
	}
}

/*
 * Every alpha at every opacity, against both ends of the real opacities that round to it. A mix
 * adds at most 127/255 by rounding, and nothing when the two values are 255 apart.
 */
static void opacity_keeps_every_blend_within_one(void)
{
	uint32_t worst = 0;

	for (uint32_t opacity = 0; opacity <= OPACITY_FULL; opacity++) {
		for (uint32_t alpha = 0; alpha < 256; alpha++) {
			int off = (int)(alpha_faded(alpha, opacity) * OPACITY_FULL) -
				  (int)(alpha * opacity);

			worst = MAX(worst, 2 * (uint32_t)abs(off) + alpha);
		}
	}
	CU_ASSERT(worst / (2.0 * OPACITY_FULL) * 254 / 255 + 127.0 / 255 <= 1);
}

static void clear_runs_leave_the_destination_untouched(void)
{
	uint32_t clear[64],
		*out = mmap(NULL, sizeof(clear), PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	REQUIRE(out != MAP_FAILED);
	portable_fill(clear, 0x00123456, 64);
	for (int path = 0; kernels_available(path); path++) {
		struct scanout_rect size = { 0, 0, 61, 1 };
		struct scanout_canvas image = canvas_over(clear, size, sizeof(clear), ARGB);
		struct scanout_canvas wide = canvas_over(out, size, sizeof(clear), XRGB);
		struct scanout_canvas narrow = canvas_over(out, size, sizeof(clear), RGB565);

		kernels_use(kernels_available(path));
		CU_ASSERT(scanout_blit(&wide, &image, 0, 0, NULL, NULL));
		CU_ASSERT(scanout_blit(&narrow, &image, 0, 0, NULL, NULL));
	}
	munmap(out, sizeof(clear));
}

/* The gray below has a share of the pixels, in 64ths, that makes their mean the wanted one. */
static void every_gray_is_dithered_between_its_neighbours(void)
{
	for (int grays = 2; grays <= 256; grays++)
		for (int gray = 0, level = 0; gray < 255; gray++) {
			long below, above, share;
			uint8_t thresholds[64];
			uint32_t pixels[64];

			level += lround((level + 1) * 255.0 / (grays - 1)) <= gray;
			below = lround(level * 255.0 / (grays - 1));
			above = lround((level + 1) * 255.0 / (grays - 1));
			share = lround(64.0 * (double)(gray - below) / (double)(above - below));
			for (int path = 0; kernels_available(path); path++) {
				bool right = true;

				for (int i = 0; i < 64; i++) {
					thresholds[i] = (uint8_t)i;
					pixels[i] = (uint32_t)gray * 0x010101;
				}
				kernels_available(path)->gray(pixels, thresholds, grays, 64);
				for (int i = 0; i < 64; i++)
					right &= pixels[i] ==
						 (ALPHA_MASK |
						  (uint32_t)(i < share ? above : below) * 0x010101);
				REQUIRE(right);
			}
		}
}

static const char *path_chosen_for(const char *wanted)
{
	setenv("SCANOUT_CPU", wanted, 1);
	kernels_use(NULL);
	return scanout_cpu_path();
}

static void the_environment_chooses_among_what_runs(void)
{
	const char *best = "";

	for (int path = 0; kernels_available(path); path++) {
		best = kernels_available(path)->name;
		CU_ASSERT_STRING_EQUAL(path_chosen_for(best), best);
	}
	CU_ASSERT_STRING_EQUAL(path_chosen_for("mmx"), best);
#if defined(__x86_64__) || defined(__aarch64__) || defined(EXPECT_NEON)
	CU_ASSERT_STRING_NOT_EQUAL(best, "portable");
#endif
}

const CU_TestInfo tests[] = {
	TEST(every_blend_is_correctly_rounded),
	TEST(opacity_keeps_every_blend_within_one),
	TEST(clear_runs_leave_the_destination_untouched),
	TEST(every_gray_is_dithered_between_its_neighbours),
	TEST(the_environment_chooses_among_what_runs),
	CU_TEST_INFO_NULL,
};
