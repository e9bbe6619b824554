// SPDX-License-Identifier: MIT
/* In a cell, a `set` follows its element. The view keeps its value, which may be long. */
#include "scene/timed.h"

static void evaluate_set(struct args *args, struct timed *timed)
{
	if (strlen(args->words[1].text) > SCANOUT_MAX_LINE)
		args_reject(args, &args->words[1], "is over the limit of %d KiB for a value",
			    SCANOUT_MAX_LINE / 1024);
	timed->due = SCANOUT_NEVER;
}

const struct kind set_kind = {
	.name = "set",
	.usage = "NAME VALUE",
	.arguments = 2,
	.evaluate = evaluate_set,
};
