/* SPDX-License-Identifier: MIT */
/*
 * Plymouth's wire format. A request is a letter and a NUL; or a letter, the byte 2, a byte of
 * length and that much text, its NUL included. A reply is one byte, and for an answer a length and
 * the text.
 */
#ifndef CLI_PLYMOUTH_WIRE_H
#define CLI_PLYMOUTH_WIRE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/un.h>

#define WIRE_MAX_TEXT	 254
#define WIRE_MAX_REQUEST (3 + WIRE_MAX_TEXT + 1)

enum wire_verb {
	WIRE_PING = 'P',
	WIRE_HAS_TERMINAL = 'V',
	WIRE_STATUS = 'U',
	WIRE_PROGRESS = 'u',
	WIRE_MODE = 'C',
	WIRE_SHOW_MESSAGE = 'M',
	WIRE_HIDE_MESSAGE = 'm',
	WIRE_SHOW = '$',
	WIRE_HIDE = 'H',
	WIRE_DEACTIVATE = 'D',
	WIRE_REACTIVATE = 'r',
	WIRE_QUIT = 'Q',
	WIRE_PASSWORD = '*',
	WIRE_CACHED_PASSWORDS = 'c',
	WIRE_QUESTION = 'W',
	WIRE_WATCH_KEYS = 'K',
	WIRE_IGNORE_KEYS = 'L',
	WIRE_PAUSE = 'A',
	WIRE_UNPAUSE = 'a',
	WIRE_NEW_ROOT = 'R',
	WIRE_ROOT_IS_WRITABLE = 'S',
	WIRE_ERROR = '!',
	WIRE_RELOAD = 'l',
};

enum wire_reply {
	WIRE_ANSWER = 0x02,
	WIRE_NO_ANSWER = 0x05,
	WIRE_YES = 0x06,
	WIRE_ANSWERS = 0x09, /* each of which ends with a NUL */
	WIRE_NO = 0x15,
};

struct wire_request {
	char verb;
	const char *text; /* NULL if it has none */
};

/* Fills in the abstract address, and returns its length, which excludes any padding. */
socklen_t wire_address(struct sockaddr_un *address);

/* Returns the size of the first request, 0 if it is incomplete, or -1 if it is malformed. */
int wire_parse(const char *bytes, size_t size, struct wire_request *request);

/* Returns the encoded size. Text over WIRE_MAX_TEXT is cut at a character boundary. */
size_t wire_format(char bytes[WIRE_MAX_REQUEST], struct wire_request request);

#endif
