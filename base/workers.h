/* SPDX-License-Identifier: MIT */
/*
 * Worker threads for whatever may block on a file or a decoder. A few tasks run at a time, and a
 * late one no longer counts, so a hung file delays nothing else. Idle threads exit.
 */
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include <scanout/base.h>

struct workers;

/* The owner sets the members up to `goes_first`, and embeds the task in its own data. */
struct task {
	void (*run)(struct task *task);	   /* on a thread */
	void (*finish)(struct task *task); /* afterwards, in workers_collect() */
	/* Frees an abandoned task. Once the workers are closed, it may run on any thread. */
	void (*discard)(struct task *task);
	/* Optional. Tasks on one path run in turn, so a hung file blocks only one thread. */
	const char *path;
	bool goes_first;

	/* Only the owner's thread uses these. */
	bool is_busy; /* from workers_add() until `finish` */
	bool is_late; /* set by workers_prepare(), which then asks to be called again at once */
	bool is_abandoned;

	struct workers *workers;
	struct task_list *list;
	struct task *next, *previous;
	int64_t late_from;
};

/* `epoll` is made readable when a task ends. A task is late once it has run for `patience`. */
struct workers *workers_create(int epoll, int64_t patience, struct scanout_error *error);

/* Does not wait. Busy tasks are discarded, now or when they end. */
void workers_close(struct workers *workers);

/* Queues the task. workers_prepare() starts it, and retries if no thread can be created. */
void workers_add(struct workers *workers, struct task *task);

/* Dequeues the task, unless it has begun to run. */
void task_withdraw(struct task *task);

/* Discards the task: at once, or if it is running, when it ends. It need not be busy. */
void task_abandon(struct task *task);

/* Finishes the tasks that have ended. */
void workers_collect(struct workers *workers);

/* A number that grows whenever a task becomes late, or a late one is collected. */
uint64_t workers_lateness(const struct workers *workers);

/* Starts the threads that are needed, and marks late tasks. Returns when to call it again. */
int64_t workers_prepare(struct workers *workers);

#endif
