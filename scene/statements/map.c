// SPDX-License-Identifier: MIT
/* A `map` takes a value from one range to another. */
#include "scene/timed.h"

static void evaluate_map(struct args *args, struct timed *timed)
{
	const struct word *words = args->words;
	/* Not clamped, as they may be times in milliseconds. Halving keeps differences finite. */
	double value = read_amount(args, &words[1], 100, 0) / 2;
	double low = read_amount(args, &words[2], 100, 0) / 2,
	       high = read_amount(args, &words[3], 100, 0) / 2;
	double from = timed_read_value(args, &words[4]), to = timed_read_value(args, &words[5]);
	double share = low == high ? value >= high : (value - low) / (high - low);

	timed_write_value(timed, from + (to - from) * CLAMP(share, 0, 1),
			  is_in_percent(&words[4]) || is_in_percent(&words[5]));
	timed->due = SCANOUT_NEVER;
}

const struct kind map_kind = {
	.name = "map",
	.usage = "NAME VALUE A B C D",
	.arguments = 6,
	.evaluate = evaluate_map,
};
