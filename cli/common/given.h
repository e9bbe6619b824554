/* SPDX-License-Identifier: MIT */
/* The variables of a run that makes its scene only once: those of --set, and then of --data. */
#ifndef CLI_COMMON_GIVEN_H
#define CLI_COMMON_GIVEN_H

#include "cli/common/options.h"

struct given {
	const char **variables; /* for a scene's options */
	const char **from_data;
};

/* Reads a --data pipe to its end or the deadline. Call given_finish() even after a failure. */
bool given_init(struct given *given, const struct target *target, int64_t deadline,
		struct scanout_error *error);
void given_finish(struct given *given);

#endif
