/* SPDX-License-Identifier: MIT */
/* The variables of a run that makes its scene only once: those of --set, and then of --data. */
#ifndef CLI_COMMON_GIVEN_H
#define CLI_COMMON_GIVEN_H

#include "cli/common/options.h"

struct given {
	const char **variables; /* for a scene's options */
	const char **from_data;
};

/* A pipe is read to its end, or up to the deadline. Finish it either way. */
bool given_init(struct given *given, const struct target *target, int64_t deadline,
		struct scanout_error *error);
void given_finish(struct given *given);

#endif
