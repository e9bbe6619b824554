// SPDX-License-Identifier: MIT
/* The table of device kinds, and the SCANOUT_DEVICE default. */
#include "drm/kinds.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"

const char *device_name_or_default(const char *name)
{
	const char *usual = secure_getenv("SCANOUT_DEVICE");

	return name || !usual || !*usual ? name : usual;
}

const struct device_kind *device_kind_named(const char *name)
{
	static const struct device_kind named[] = {
		{ "memory", "a display in memory", SCANOUT_DEVICE_ANY_SIZE, memory_open },
		{ "window", "a window", SCANOUT_DEVICE_ANY_SIZE | SCANOUT_DEVICE_VISIBLE,
		  window_open },
	};
	static const struct device_kind hardware = { .traits = SCANOUT_DEVICE_HARDWARE |
							       SCANOUT_DEVICE_VISIBLE };

	for (size_t i = 0; name && i < ARRAY_SIZE(named); i++)
		if (!strcmp(name, named[i].name))
			return &named[i];
	return &hardware;
}

unsigned scanout_device_traits(const char *device)
{
	return device_kind_named(device_name_or_default(device))->traits;
}
