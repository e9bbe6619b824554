// SPDX-License-Identifier: MIT
/* Giving the console back on behalf of a program that could not. */
#include <errno.h>
#include <unistd.h>
#include <xf86drm.h>

#include <scanout/display.h>

#include "base/error.h"
#include "console/fbcon.h"
#include "console/vt.h"
#include "drm/nodes.h"

/* Opening a card that has no master makes the opener its master. */
static void find_owner(void *context, const char *path, enum node_kind kind)
{
	int fd = kind == NODE_CARD ? node_open(path, NULL) : -1;

	if (fd < 0)
		return;
	if (!drmIsMaster(fd))
		error_set(context, SCANOUT_ERROR_BUSY,
			  "a program is using the display on %s; stop it first", path);
	close(fd);
}

bool scanout_console_recover(struct scanout_error *error)
{
	struct scanout_error obstacle = { .code = SCANOUT_OK };
	struct fbcon fbcon;
	struct vt vt;

	if (fbcon_open(&fbcon))
		fbcon_bind(&fbcon);
	fbcon_close(&fbcon);
	if (!vt_adopt(&vt))
		return fail_errno(error, errno, "cannot open /dev/tty0, which needs root");
	if (!vt.number)
		return true;
	nodes_visit(NULL, find_owner, &obstacle, &obstacle);
	vt_close(&vt, !obstacle.code);
	return !obstacle.code || fail(error, obstacle.code, "%s", obstacle.message);
}
