/* SPDX-License-Identifier: MIT */
/* The words for yes and no, wherever a person or a program gives one. */
#ifndef BASE_ANSWER_H
#define BASE_ANSWER_H

#include <stdbool.h>

/* Accepts yes, true, on, y, t, 1 and their opposites, in any case. Fails on other words. */
bool answer_parse(const char *text, bool *is_yes);

#endif
