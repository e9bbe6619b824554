// SPDX-License-Identifier: MIT
#include "cli/common/report.h"
#include "cli/common/save.h"
#include "cli/verbs.h"

bool run_grab(const struct options *options)
{
	const char *path = options->operands[0];
	struct scanout_canvas *picture;
	struct scanout_error error;
	bool saved;

	if (!save_check(path))
		return false;
	picture = scanout_grab(options->target.display.device, options->target.display.connector,
			       &error);
	if (!picture)
		return report_error(&error);
	saved = save_picture(picture, path);
	scanout_canvas_destroy(picture);
	return saved;
}
