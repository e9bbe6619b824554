/* SPDX-License-Identifier: MIT */
/* The kinds of device that a name can stand for, and what each can do. */
#ifndef DRM_KINDS_H
#define DRM_KINDS_H

#include "drm/device.h"

struct device_kind {
	const char *name;
	const char *noun; /* for messages */
	unsigned traits;
	device_open_fn *open; /* NULL for hardware, whose nodes a scan finds and opens */
};

/* Returns `name` if it is not NULL, else the value of SCANOUT_DEVICE, else NULL. */
const char *device_name_or_default(const char *name);

/* NULL and every path are hardware. */
const struct device_kind *device_kind_named(const char *name);

#endif
