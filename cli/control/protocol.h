/* SPDX-License-Identifier: MIT */
/*
 * The control socket's wire format, and its client. A request is a line: a verb and its arguments,
 * one space apart, of which the last runs to the end. \n, \r, \s (a space) and \\ are escapes. The
 * reply is "error MESSAGE\n", or "ok SIZE\n" and that many bytes.
 */
#ifndef CLI_CONTROL_PROTOCOL_H
#define CLI_CONTROL_PROTOCOL_H

#include <stdio.h>
#include <sys/un.h>

#include <scanout/scene.h>

#include "cli/common/contents.h"

#define MAX_REQUEST SCANOUT_MAX_LINE

/* The most bytes that a request that starts like this may have: more for `data` than for the rest.
 */
size_t protocol_limit(const char *start);
/* How many it has, once its escapes are read. */
size_t protocol_plain_length(const char *line);

bool refuse_too_long(struct scanout_error *error);

bool protocol_address(struct sockaddr_un *address, struct scanout_error *error);

/* The words end with NULL. */
void protocol_write_request(FILE *file, const char *const *words);
/* Cuts the next word off a line, in place; NULL at the end of it. */
char *protocol_take_word(char **line, bool is_last);

/* Sends a request and reads its reply. With nobody there it fails with SCANOUT_ERROR_NO_DISPLAY. */
bool protocol_call(const char *const *words, int seconds, struct contents *reply,
		   struct scanout_error *error);

#endif
