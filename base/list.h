/* SPDX-License-Identifier: MIT */
/* "a, b, c", for a message that says what there is to choose from. */
#ifndef BASE_LIST_H
#define BASE_LIST_H

#include "base/util.h"

/* A zeroed list is empty. */
struct list {
	char text[640];
};

/* Leaves out an item that is there already, and ends with "..." when there is no more room. */
void list_add(struct list *list, const char *format, ...) PRINTF_LIKE(2, 3);

#endif
