/* SPDX-License-Identifier: MIT */
/* Threads for slow work. Each does one task and ends, so an idle player has none. */
#ifndef PLAYER_WORKERS_H
#define PLAYER_WORKERS_H

#include <scanout/base.h>

struct workers;

struct task {
	void (*run)(void *context);
	/* Frees the context, and this task with it, if the workers are closed while it is busy. */
	void (*discard)(void *context);
	void *context;

	bool is_busy; /* from its start until it is collected; only its starter reads this */
	struct workers *workers;
	struct task *next;
};

struct workers *workers_create(struct scanout_error *error);

/* It does not wait. Tasks that are busy are discarded, now or when they end. */
void workers_close(struct workers *workers);

/* Polls readable while a task has ended and is not yet collected. */
int workers_fd(const struct workers *workers);

bool workers_start(struct workers *workers, struct task *task, struct scanout_error *error);

/* A task that has ended, or NULL. */
struct task *workers_collect(struct workers *workers);

#endif
