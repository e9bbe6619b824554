/* SPDX-License-Identifier: MIT */
/* One file each. A failure has been reported. */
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

/* Returns the exit status, which is the command's if that has failed. */
int run_terminal(const struct options *options);
bool check_terminal(const struct options *options);

/* It reads its own arguments, and gives the exit status. */
int run_plymouth(int argc, char **argv);

bool run_ctl(const struct options *options);
bool check_ctl(const struct options *options);
void explain_ctl(void);

#endif
