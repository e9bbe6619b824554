// SPDX-License-Identifier: MIT
/* `scanout grab`: saves what is on screen, whoever drew it. */
#include "cli/common/report.h"
#include "cli/common/save.h"
#include "cli/verbs.h"

bool run_grab(const struct options *options)
{
	const char *path = options->operands[0];
	struct scanout_canvas *picture;
	struct scanout_error error;
	bool saved;

	picture = save_check(path, &error) ? scanout_grab(options->target.display.device,
							  options->target.display.connector, &error)
					   : NULL;
	saved = (picture && save_picture(picture, path, &error)) || report_error(&error);
	scanout_canvas_destroy(picture);
	return saved;
}
