// SPDX-License-Identifier: MIT
/* Saves pictures for -o, `grab` and `ctl screenshot`. */
#include "cli/common/save.h"

#include <string.h>
#include <unistd.h>

#include "cli/common/report.h"

const char *save_path(const char *path)
{
	return path && !strcmp(path, "-") ? "/dev/stdout" : path;
}

bool save_check(const char *path, struct scanout_error *error)
{
	enum scanout_image_type type;

	if (strcmp(path, "-") != 0)
		return scanout_image_type_of(path, &type, error);
	return !isatty(STDOUT_FILENO) ||
	       refuse(error, "- would write a PNG to the terminal; redirect it, or name a file");
}

bool save_picture(const struct scanout_canvas *picture, const char *path,
		  struct scanout_error *error)
{
	if (strcmp(path, "-") != 0)
		return scanout_image_save(picture, path, error);
	return scanout_image_write(picture, STDOUT_FILENO, SCANOUT_IMAGE_PNG, error) ||
	       fail_in(error, "standard output");
}
