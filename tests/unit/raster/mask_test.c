// SPDX-License-Identifier: MIT
/* Tests of blending through a coverage mask. */
#include <string.h>

#include "tests/unit/raster/sample.h"

struct mask {
	struct scanout_rect rect;
	const uint8_t *coverage;
	struct scanout_color color;
};

static void draw_mask(struct scanout_canvas *canvas, const void *what)
{
	const struct mask *mask = what;

	scanout_fill_mask(canvas, mask->rect, mask->coverage, mask->rect.width, mask->color);
}

static int coverage_at(const struct mask *mask, int column, int row)
{
	if (column < 0 || column >= mask->rect.width || row < 0 || row >= mask->rect.height)
		return 0;
	return mask->coverage[row * mask->rect.width + column];
}

static bool check_mask(const struct scanout_canvas *after, const struct scanout_canvas *before,
		       const struct mask *mask)
{
	for (int i = 0; i < rect_area(before->bounds); i++) {
		int x = i % before->bounds.width, y = i / before->bounds.width;
		int share = coverage_at(mask, x - mask->rect.x, y - mask->rect.y);
		double alpha = share * mask->color.a / (255.0 * 255);

		/* On a nearly clear pixel, half a step of alpha moves the colour a long way. */
		if ((!share || real_at(before, x, y).of[3] == 255) &&
		    !check_pixel(after, x, y,
				 real_over(real_at(before, x, y), real_from(mask->color), alpha),
				 share ? 1 : 0))
			return false;
	}
	return true;
}

static void a_mask_blends_by_alpha_times_coverage(void)
{
	for (int round = 0; round < 200; round++) {
		struct sample before = sample_create(70, 5, random_format()), after;
		struct mask mask = { .rect = { random_int(-9, 9), random_int(-2, 2),
					       random_int(1, 80), random_int(1, 6) },
				     .color = random_color() };
		struct guarded memory = guarded_create((size_t)rect_area(mask.rect));

		memset(memory.bytes, round % 2 * 255, memory.size / 2);
		mask.coverage = memory.bytes;
		after = draw_every_way(&before, draw_mask, &mask);
		REQUIRE(check_mask(&after.canvas, &before.canvas, &mask));
		guarded_destroy(&memory);
		sample_destroy(&after);
		sample_destroy(&before);
	}
}

const CU_TestInfo tests[] = {
	TEST(a_mask_blends_by_alpha_times_coverage),
	CU_TEST_INFO_NULL,
};
