// SPDX-License-Identifier: MIT
/* A task queue whose threads start on demand and exit when idle. */
#include "base/workers.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"
#include "base/thread.h"
#include "base/trigger.h"

/* One picture can be decoded while another is scaled, and more would only take memory. */
#define LANES	    2
#define MAX_THREADS 1024
/* The wait after a thread could not be started. */
#define RETRY_DELAY (100 * MILLISECOND)

struct task_list {
	struct task *first, *last;
	size_t count;
};

/* Freed once its owner has closed it and its last thread has exited. */
struct workers {
	pthread_mutex_t lock;
	/* `fd` is an eventfd, created for the first task since many programs have none. */
	int epoll, fd;
	int64_t patience;
	size_t threads;
	uint64_t lateness;
	bool is_closed, has_woken;
	struct task_list waiting, running, ended;
};

/* Moves the task to `list`, or only unlinks it if `list` is NULL. */
static void move(struct task *task, struct task_list *list, bool to_front)
{
	if (task->list) {
		*(task->previous ? &task->previous->next : &task->list->first) = task->next;
		*(task->next ? &task->next->previous : &task->list->last) = task->previous;
		task->list->count--;
	}
	task->list = list;
	if (!list)
		return;
	task->previous = to_front ? NULL : list->last;
	task->next = to_front ? list->first : NULL;
	*(task->previous ? &task->previous->next : &list->first) = task;
	*(task->next ? &task->next->previous : &list->last) = task;
	list->count++;
}

struct workers *workers_create(int epoll, int64_t patience, struct scanout_error *error)
{
	struct workers *workers = epoll >= 0 || fail_errno(error, errno, "cannot listen for events")
					  ? allocate(sizeof(*workers), error)
					  : NULL;

	if (workers)
		*workers = (struct workers){ PTHREAD_MUTEX_INITIALIZER, epoll, -1,
					     .patience = patience };
	return workers;
}

static void unlock_and_free_if_unused(struct workers *workers)
{
	bool is_unused = workers->is_closed && !workers->threads;

	pthread_mutex_unlock(&workers->lock);
	if (!is_unused)
		return;
	if (workers->fd >= 0)
		close(workers->fd);
	free(workers);
}

void workers_close(struct workers *workers)
{
	if (!workers)
		return;
	pthread_mutex_lock(&workers->lock);
	workers->is_closed = true;
	for (struct task *task; (task = workers->ended.first) || (task = workers->waiting.first);) {
		move(task, NULL, false);
		task->discard(task);
	}
	unlock_and_free_if_unused(workers);
}

void workers_add(struct workers *workers, struct task *task)
{
	task->workers = workers;
	task->is_busy = true;
	task->is_late = false;
	pthread_mutex_lock(&workers->lock);
	move(task, &workers->waiting, task->goes_first);
	pthread_mutex_unlock(&workers->lock);
}

void task_withdraw(struct task *task)
{
	if (!task->is_busy)
		return;
	pthread_mutex_lock(&task->workers->lock);
	task->is_busy = task->list != &task->workers->waiting;
	if (!task->is_busy)
		move(task, NULL, false);
	pthread_mutex_unlock(&task->workers->lock);
}

void task_abandon(struct task *task)
{
	struct workers *workers = task->workers;

	if (task->is_busy) {
		pthread_mutex_lock(&workers->lock);
		task->is_abandoned = task->list == &workers->running;
		if (!task->is_abandoned)
			move(task, NULL, false);
		pthread_mutex_unlock(&workers->lock);
	}
	if (!task->is_abandoned)
		task->discard(task);
}

static bool is_held_up(const struct workers *workers, const struct task *task)
{
	for (const struct task *other = workers->running.first; task->path && other;
	     other = other->next)
		if (other->path && !strcmp(other->path, task->path))
			return true;
	return false;
}

static struct task *first_to_run(const struct workers *workers, struct task *task)
{
	while (task && is_held_up(workers, task))
		task = task->next;
	return task;
}

/* A newly late task opens one more lane, so N hung files are passed in log N steps. */
static size_t free_lanes(const struct workers *workers, int64_t now)
{
	size_t lanes = LANES, taken = 0;

	for (const struct task *task = workers->running.first; task; task = task->next) {
		taken += task->late_from > now;
		lanes += task->late_from <= now && now < task->late_from + workers->patience;
	}
	return lanes - MIN(taken, lanes);
}

static void *run_tasks(void *context)
{
	struct workers *workers = context;
	struct task *task;

	pthread_mutex_lock(&workers->lock);
	while (free_lanes(workers, clock_now()) &&
	       (task = first_to_run(workers, workers->waiting.first))) {
		move(task, &workers->running, false);
		task->late_from = clock_now() + workers->patience;
		pthread_mutex_unlock(&workers->lock);
		task->run(task);
		pthread_mutex_lock(&workers->lock);
		move(task, workers->is_closed ? NULL : &workers->ended, false);
		if (workers->is_closed)
			task->discard(task);
		else
			workers->has_woken = !eventfd_write(workers->fd, 1);
	}
	workers->threads--;
	unlock_and_free_if_unused(workers);
	return NULL;
}

static struct task *take_ended(struct workers *workers)
{
	struct task *task;

	pthread_mutex_lock(&workers->lock);
	task = workers->ended.first;
	if (task)
		move(task, NULL, false);
	if (workers->has_woken && !workers->ended.first)
		workers->has_woken = eventfd_read(workers->fd, &(eventfd_t){ 0 });
	pthread_mutex_unlock(&workers->lock);
	return task;
}

void workers_collect(struct workers *workers)
{
	for (struct task *task; (task = take_ended(workers));) {
		workers->lateness += task->is_late;
		task->is_busy = task->is_late = false;
		(task->is_abandoned ? task->discard : task->finish)(task);
	}
}

uint64_t workers_lateness(const struct workers *workers)
{
	return workers->lateness;
}

static bool has_descriptor(struct workers *workers)
{
	int fd = workers->fd < 0 ? eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC) : -1;

	if (fd >= 0 && trigger_wake_on(workers->epoll, fd, NULL))
		workers->fd = fd;
	else if (fd >= 0)
		close(fd);
	return workers->fd >= 0;
}

/* A thread that has been started and has yet to take its task counts as having one. */
static bool start_threads(struct workers *workers, int64_t now)
{
	size_t lanes = free_lanes(workers, now), wanted = 0;

	for (struct task *task = workers->waiting.first;
	     wanted < lanes && (task = first_to_run(workers, task)); task = task->next)
		wanted++;
	for (; workers->threads < MIN(workers->running.count + wanted, MAX_THREADS);
	     workers->threads++)
		if (!has_descriptor(workers) || thread_start(NULL, run_tasks, workers))
			return false;
	return true;
}

int64_t workers_prepare(struct workers *workers)
{
	int64_t now = clock_now(), due = NEVER;

	pthread_mutex_lock(&workers->lock);
	if (!start_threads(workers, now))
		due = now + RETRY_DELAY;
	/* A task that starts after this call has no `late_from` yet. */
	if (workers->threads > workers->running.count)
		due = MIN(due, now + workers->patience);
	for (struct task *task = workers->running.first; task; task = task->next) {
		if (task->late_from > now) {
			due = MIN(due, task->late_from);
		} else if (!task->is_late && !task->is_abandoned) {
			task->is_late = true;
			workers->lateness++;
			due = now;
		}
	}
	pthread_mutex_unlock(&workers->lock);
	return due;
}
