/* SPDX-License-Identifier: MIT */
/* sd_notify() without libsystemd, since a build that lacks it must still report readiness. */
#ifndef CLI_SPLASH_NOTIFY_H
#define CLI_SPLASH_NOTIFY_H

#include <stdbool.h>

void notify(const char *state);
bool send_datagram(const char *path, const char *first, const char *second);

#endif
