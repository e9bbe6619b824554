/* SPDX-License-Identifier: MIT */
/* psplash's FIFO, quirks and all, so that scripts written for it need no change. */
#ifndef CLI_SPLASH_FIFO_H
#define CLI_SPLASH_FIFO_H

#include "cli/splash/status.h"

/* Logs a failure and returns NULL. */
struct fifo *fifo_open(struct status *status);
/* Accepts NULL. */
void fifo_close(struct fifo *fifo);

#endif
