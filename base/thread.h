/* SPDX-License-Identifier: MIT */
/* Thread creation for the library. */
#ifndef BASE_THREAD_H
#define BASE_THREAD_H

#include <pthread.h>

/*
 * Like pthread_create(), but the thread takes none of the program's signals. If `thread` is NULL,
 * the thread is detached.
 */
int thread_start(pthread_t *thread, void *(*run)(void *context), void *context);

#endif
