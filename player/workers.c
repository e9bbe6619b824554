// SPDX-License-Identifier: MIT
#include "player/workers.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/error.h"
#include "base/thread.h"

/* It lasts until its owner and every thread have let go of it. */
struct workers {
	pthread_mutex_t lock;
	int fd, holders;
	bool is_closed;
	struct task *ended;
};

struct workers *workers_create(struct scanout_error *error)
{
	struct workers *workers = malloc(sizeof(*workers));
	int fd = workers ? eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC) : -1;

	if (fd < 0) {
		error_set_errno(error, errno, "cannot make the player's descriptor");
		free(workers);
		return NULL;
	}
	*workers = (struct workers){ .lock = PTHREAD_MUTEX_INITIALIZER, .fd = fd, .holders = 1 };
	return workers;
}

static void unlock_and_let_go(struct workers *workers)
{
	bool is_last = !--workers->holders;

	pthread_mutex_unlock(&workers->lock);
	if (!is_last)
		return;
	close(workers->fd);
	free(workers);
}

void workers_close(struct workers *workers)
{
	if (!workers)
		return;
	pthread_mutex_lock(&workers->lock);
	workers->is_closed = true;
	for (struct task *task = workers->ended, *next; task; task = next) {
		next = task->next;
		task->discard(task->context);
	}
	unlock_and_let_go(workers);
}

int workers_fd(const struct workers *workers)
{
	return workers->fd;
}

static void *run_task(void *context)
{
	struct task *task = context;
	struct workers *workers = task->workers;

	task->run(task->context);
	pthread_mutex_lock(&workers->lock);
	if (workers->is_closed) {
		task->discard(task->context);
	} else {
		task->next = workers->ended;
		workers->ended = task;
		eventfd_write(workers->fd, 1);
	}
	unlock_and_let_go(workers);
	return NULL;
}

bool workers_start(struct workers *workers, struct task *task, struct scanout_error *error)
{
	int result;

	task->workers = workers;
	pthread_mutex_lock(&workers->lock);
	result = thread_start(NULL, run_task, task);
	task->is_busy = !result;
	workers->holders += task->is_busy;
	pthread_mutex_unlock(&workers->lock);
	return !result || fail_errno(error, result, "cannot start a thread to load on");
}

struct task *workers_collect(struct workers *workers)
{
	struct task *task;

	pthread_mutex_lock(&workers->lock);
	task = workers->ended;
	if (task) {
		workers->ended = task->next;
		task->is_busy = false;
		if (!workers->ended)
			eventfd_read(workers->fd, &(eventfd_t){ 0 });
	}
	pthread_mutex_unlock(&workers->lock);
	return task;
}
