// SPDX-License-Identifier: MIT
/* Finds and opens card and fbdev nodes, and explains why one cannot be opened. */
#include "drm/nodes.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <linux/major.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>

#include "base/error.h"
#include "drm/kinds.h"

#define CARD_MAJOR 226

static bool fail_node(const char *path, int cause, struct scanout_error *error)
{
	if (cause == EACCES || cause == EPERM)
		return fail(error, SCANOUT_ERROR_PERMISSION,
			    "no permission to open %s; join its group (usually "
			    "`sudo usermod -aG video $USER`) and log in again, or run as root",
			    path);
	/* A node outlasts its driver for a moment, and comes a moment before the next is ready. */
	if (cause == ENODEV || cause == ENXIO)
		return fail(error, SCANOUT_ERROR_NO_DISPLAY,
			    "%s has no driver; `scanout info` lists the devices", path);
	if (cause == ENOENT)
		return fail(error, SCANOUT_ERROR_NO_DISPLAY,
			    "there is no %s; `scanout info` lists the devices", path);
	return fail_errno(error, cause, "cannot open %s", path);
}

static bool visit_one(const char *path, node_visit_fn *visit, void *context,
		      struct scanout_error *error)
{
	const struct device_kind *kind = device_kind_named(path);
	struct stat status;
	unsigned driver;

	if (!(kind->traits & SCANOUT_DEVICE_HARDWARE))
		return fail(
			error, SCANOUT_ERROR_INVALID,
			"only the program that has %s can read it; use `scanout ctl screenshot`, or name a /dev/dri/card or a /dev/fb device",
			kind->noun);
	if (stat(path, &status) < 0)
		return fail_node(path, errno, error);
	driver = S_ISCHR(status.st_mode) ? major(status.st_rdev) : 0;
	if (driver != CARD_MAJOR && driver != FB_MAJOR)
		return fail(error, SCANOUT_ERROR_INVALID,
			    "%s is not a display; name a /dev/dri/card or a /dev/fb device", path);
	visit(context, path, driver == CARD_MAJOR ? NODE_CARD : NODE_FBDEV);
	return true;
}

static bool visit_matches(const char *pattern, enum node_kind kind, node_visit_fn *visit,
			  void *context, struct scanout_error *error)
{
	glob_t found = { 0 };
	int result = glob(pattern, 0, NULL, &found);

	for (size_t i = 0; result == 0 && i < found.gl_pathc; i++)
		visit(context, found.gl_pathv[i], kind);
	globfree(&found);
	return result != GLOB_NOSPACE || fail_memory(error);
}

bool nodes_visit(const char *path, node_visit_fn *visit, void *context, struct scanout_error *error)
{
	if (path)
		return visit_one(path, visit, context, error);
	return visit_matches("/dev/dri/card[0-9]*", NODE_CARD, visit, context, error) &&
	       visit_matches("/dev/fb[0-9]*", NODE_FBDEV, visit, context, error);
}

int node_open(const char *path, struct scanout_error *error)
{
	int fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);

	if (fd < 0)
		fail_node(path, errno, error);
	return fd;
}
