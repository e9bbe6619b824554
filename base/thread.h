/* SPDX-License-Identifier: MIT */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>

/* This is pthread_create(), for a thread that takes none of the program's signals. With a NULL
 * `thread`, nobody has to join it. */
int thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

#endif
