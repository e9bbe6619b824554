/* SPDX-License-Identifier: MIT */
/* Tells systemd by hand, since a build without libsystemd has to report that it is ready too. */
#ifndef CLI_SPLASH_NOTIFY_H
#define CLI_SPLASH_NOTIFY_H

#include <stdbool.h>

void notify(const char *state);
bool send_datagram(const char *path, const char *first, const char *second);

#endif
