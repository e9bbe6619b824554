// SPDX-License-Identifier: MIT
#include <scanout/base.h>

const char *scanout_version(void)
{
	return SCANOUT_VERSION;
}
