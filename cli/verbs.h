/* SPDX-License-Identifier: MIT */
/* The verbs' entry points, one file each. They report their own failures. */
#ifndef CLI_VERBS_H
#define CLI_VERBS_H

#include "cli/common/options.h"

bool run_show(const struct options *options);
bool run_draw(const struct options *options);
bool run_info(const struct options *options);
bool run_grab(const struct options *options);
bool run_prerender(const struct options *options);
bool run_testcard(const struct options *options);
bool run_splash(const struct options *options);

/* Returns the exit status: the child command's, if that failed. */
int run_terminal(const struct options *options);
bool check_terminal(const struct options *options);

/* Parses its own arguments, and returns the exit status. */
int run_plymouth(int argc, char **argv);

bool run_ctl(const struct options *options);
bool check_ctl(const struct options *options);
void explain_ctl(void);

#endif
