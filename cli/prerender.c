// SPDX-License-Identifier: MIT
#include "cli/common/report.h"
#include "cli/verbs.h"

bool run_prerender(const struct options *options)
{
	struct scanout_error error;

	return scanout_image_prerender(options->operands[0], options->operands[1], &error) ||
	       report_error(&error);
}
