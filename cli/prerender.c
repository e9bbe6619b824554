// SPDX-License-Identifier: MIT
/* `scanout prerender`: saves a copy of a picture that loads without a converter. */
#include "cli/common/report.h"
#include "cli/verbs.h"

bool run_prerender(const struct options *options)
{
	struct scanout_error error;

	return scanout_image_prerender(options->operands[0], options->operands[1], &error) ||
	       report_error(&error);
}
