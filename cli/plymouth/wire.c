// SPDX-License-Identifier: MIT
/* Encodes and decodes Plymouth requests, for both the client and the splash. */
#include "cli/plymouth/wire.h"

#include <stddef.h>
#include <string.h>

#define NAME	 "/org/freedesktop/plymouthd"
#define HAS_TEXT 2

socklen_t wire_address(struct sockaddr_un *address)
{
	*address = (struct sockaddr_un){ AF_UNIX, "\0" NAME };
	return (socklen_t)(offsetof(struct sockaddr_un, sun_path) + 1 + strlen(NAME));
}

int wire_parse(const char *bytes, size_t size, struct wire_request *request)
{
	size_t length;

	if (size < 2 || (bytes[1] == HAS_TEXT && size < 3))
		return 0;
	*request = (struct wire_request){ .verb = bytes[0] };
	if (bytes[1] != HAS_TEXT)
		return bytes[1] ? -1 : 2;
	length = (unsigned char)bytes[2];
	if (size < 3 + length)
		return 0;
	request->text = bytes + 3;
	return length && !bytes[2 + length] ? (int)(3 + length) : -1;
}

size_t wire_format(char bytes[WIRE_MAX_REQUEST], struct wire_request request)
{
	size_t length = request.text ? strnlen(request.text, WIRE_MAX_TEXT) : 0;

	bytes[0] = request.verb;
	bytes[1] = request.text ? HAS_TEXT : '\0';
	if (!request.text)
		return 2;
	while (length && (request.text[length] & 0xc0) == 0x80)
		length--;
	bytes[2] = (char)(length + 1);
	memcpy(bytes + 3, request.text, length);
	bytes[3 + length] = '\0';
	return 4 + length;
}
