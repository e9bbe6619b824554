// SPDX-License-Identifier: MIT
/* Any bytes parse to requests that format back to themselves, and the splash takes any of those. */
#include <stdlib.h>
#include <string.h>

#include "cli/plymouth/wire.h"
#include "tests/fuzz/splash.h"

static void check_round_trip(const char *bytes, size_t size, struct wire_request request)
{
	char again[WIRE_MAX_REQUEST];

	/* A NUL in the middle of the text ends it. */
	if (request.text && strlen(request.text) + 4 != size)
		return;
	if (wire_format(again, request) != size || memcmp(again, bytes, size) != 0)
		abort();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *bytes = (const char *)data;
	struct wire_request request;
	struct splash splash;
	struct plymouth_vars vars = { .status = &splash.status };

	splash_begin(&splash);
	for (int used, count = 0; count < 100 && (used = wire_parse(bytes, size, &request)) > 0;
	     count++) {
		if ((size_t)used > size || used > WIRE_MAX_REQUEST)
			abort();
		check_round_trip(bytes, (size_t)used, request);
		plymouth_vars_update(&vars, request.verb, request.text ? request.text : "");
		bytes += used;
		size -= (size_t)used;
	}
	splash_end(&splash);
	return 0;
}
