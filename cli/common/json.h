/* SPDX-License-Identifier: MIT */
/* JSON output, which needs no json-c. */
#ifndef CLI_COMMON_JSON_H
#define CLI_COMMON_JSON_H

#include <stdio.h>

/* Prints the text quoted and escaped, or null for NULL. Invalid UTF-8 becomes U+FFFD. */
void json_print_string(FILE *file, const char *text);

#endif
