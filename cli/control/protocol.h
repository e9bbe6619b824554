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

/* Returns the size limit for a request that starts with this text. `data` has a larger one. */
size_t protocol_limit(const char *start);
/* Returns the length of the line once unescaped. */
size_t protocol_plain_length(const char *line);

bool refuse_too_long(struct scanout_error *error);

bool protocol_address(struct sockaddr_un *address, struct scanout_error *error);

/* Writes the NULL-terminated words as one escaped line. */
void protocol_write_request(FILE *file, const char *const *words);
/* Splits off and unescapes the next word, in place. Returns NULL at the end of the line. */
char *protocol_take_word(char **line, bool is_last);

/* Sends a request and reads the reply. Fails with SCANOUT_ERROR_NO_DISPLAY if nothing listens. */
bool protocol_call(const char *const *words, int seconds, struct contents *reply,
		   struct scanout_error *error);

#endif
