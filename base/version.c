// SPDX-License-Identifier: MIT
/* Reports the library's version and the optional parts that it was built with. */
#include <scanout/base.h>

#include "base/spelling.h"

const char *scanout_version(void)
{
	return SCANOUT_VERSION;
}

bool scanout_has_part(const char *name)
{
	static const char *const parts[] = { PARTS NULL };

	for (size_t i = 0; parts[i]; i++)
		if (word_equals(name, parts[i]))
			return true;
	return false;
}
