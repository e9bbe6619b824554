// SPDX-License-Identifier: MIT
/* Starts threads with a fixed stack size and with signals blocked. */
#include "base/thread.h"

#include <signal.h>

/* The C libraries' defaults range from too little for a decoder to 8 MiB. */
#define STACK_BYTES (1 << 20)

/* SIGSEGV and SIGBUS stay unblocked: a blocked fault kills the process despite any handler. */
int thread_start(pthread_t *thread, void *(*run)(void *context), void *context)
{
	pthread_attr_t attributes;
	sigset_t blocked, before;
	pthread_t detached;
	int result;

	sigfillset(&blocked);
	sigdelset(&blocked, SIGSEGV);
	sigdelset(&blocked, SIGBUS);
	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_BYTES);
	if (!thread)
		pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
	pthread_sigmask(SIG_BLOCK, &blocked, &before);
	result = pthread_create(thread ? thread : &detached, &attributes, run, context);
	pthread_sigmask(SIG_SETMASK, &before, NULL);
	pthread_attr_destroy(&attributes);
	return result;
}
