/* SPDX-License-Identifier: MIT */
/* A splash in memory, with its socket and its FIFO in a folder of its own. */
#ifndef TESTS_FUZZ_SPLASH_H
#define TESTS_FUZZ_SPLASH_H

#include "cli/run/run.h"
#include "cli/splash/splash.h"
#include "tests/fuzz/fuzz.h"

/* Starts it in its first state. */
void splash_begin(struct splash *splash);

/* Runs its loop until all that it was asked is on screen, and ends it. */
void splash_end(struct splash *splash);

#endif
