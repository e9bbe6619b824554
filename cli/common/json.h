/* SPDX-License-Identifier: MIT */
#ifndef CLI_COMMON_JSON_H
#define CLI_COMMON_JSON_H

#include <stdio.h>

/* Quoted and escaped, or null for NULL. Bytes that are not UTF-8 become U+FFFD. */
void json_print_string(FILE *file, const char *text);

#endif
