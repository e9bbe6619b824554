/* SPDX-License-Identifier: MIT */
/*
 * Threads for whatever may wait for a file or a decoder. A few tasks run at a time, and one that is
 * late no longer counts, so a hung file holds up nothing else. Threads end with the queue.
 */
#ifndef BASE_WORKERS_H
#define BASE_WORKERS_H

#include <scanout/base.h>

struct workers;

/* The owner fills in the first members, and embeds it in what the task works on. */
struct task {
	void (*run)(struct task *task);	   /* on a thread */
	void (*finish)(struct task *task); /* afterwards, in workers_collect() */
	/* Frees a task that was abandoned. Once the workers are closed, that is on any thread. */
	void (*discard)(struct task *task);
	/* Unless NULL, it waits for any task on the same path, so one hung file holds one thread.
	 */
	const char *path;
	bool goes_first;

	/* Only the owner's thread uses these. */
	bool is_busy; /* from workers_add() until `finish` */
	bool is_late; /* set by workers_tend(), which then asks to be called again at once */
	bool is_abandoned;

	struct workers *workers;
	struct task_list *list;
	struct task *next, *previous;
	int64_t late_from;
};

/* `epoll` is made readable when a task ends. A task is late once it has run for `patience`. */
struct workers *workers_create(int epoll, int64_t patience, struct scanout_error *error);

/* It does not wait. Tasks that are busy are discarded, now or when they end. */
void workers_close(struct workers *workers);

/* The task starts in workers_tend(). If no thread can be had, that keeps trying. */
void workers_add(struct workers *workers, struct task *task);

/* Takes it back, unless it has begun to run. */
void task_withdraw(struct task *task);

/* Discards the task: at once, or if it is running, when it ends. It need not be busy. */
void task_abandon(struct task *task);

/* Finishes the tasks that have ended. */
void workers_collect(struct workers *workers);

/* A number that grows whenever a task becomes late, or a late one is collected. */
uint64_t workers_lateness(const struct workers *workers);

/* Starts the threads that are needed, and gives the time at which to call it again. */
int64_t workers_tend(struct workers *workers);

#endif
