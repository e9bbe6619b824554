// SPDX-License-Identifier: MIT
/* Builds a comma-separated list in a fixed buffer. */
#include "base/list.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool contains(const struct list *list, const char *item)
{
	size_t length = strlen(item);

	for (const char *at = list->text; (at = strstr(at, item)); at += length)
		if ((at == list->text || at[-1] == ' ') && (at[length] == ',' || !at[length]))
			return true;
	return false;
}

void list_add(struct list *list, const char *format, ...)
{
	size_t used = strlen(list->text), room = sizeof(list->text) - used;
	char item[64];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(item, sizeof(item), format, arguments);
	va_end(arguments);
	if (!*item || contains(list, item) || contains(list, "..."))
		return;
	snprintf(list->text + used, room, "%s%s", used ? ", " : "",
		 strlen(item) + sizeof(", , ...") <= room ? item : "...");
}
