// SPDX-License-Identifier: MIT
#include "tests/unit/viewer/machine.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <scanout/display.h>

#include "base/trigger.h"
#include "loaders/child.h"
#include "loaders/formats.h"
#include "tests/unit/support/test.h"
#include "tests/unit/support/wrap.h"

WRAP(clock_gettime);
WRAP(timerfd_create);
WRAP(timerfd_settime);
WRAP(poll);
WRAP(nanosleep);
WRAP(pthread_create);
WRAP(inotify_add_watch);
WRAP(open64);
WRAP(opendir);
WRAP(stat64);
WRAP(fstat64);
WRAP(access);
WRAP(pread64);
WRAP(malloc);
WRAP(calloc);
WRAP(realloc);
WRAP(strdup);
WRAP(pnm_load);
WRAP(posix_spawn);
WRAP(scanout_output_present);

struct machine machine;

static struct {
	int fd;
	int64_t time;
} timers[8];
static size_t timer_count;

/* Threads take turns: each runs until it ends or waits. */
static struct thread {
	void *(*run)(void *); /* NULL for a free place */
	void *argument;
	int64_t wakes_at;
	const char *hung; /* It waits for as long as this is the machine's. */
	ucontext_t context;
} threads[64], *running;
static char stacks[ARRAY_SIZE(threads)][1 << 20];
static ucontext_t loop_context;
static bool is_stepping; /* The test's own calls never hang. */

static _Noreturn void give_up(const char *why)
{
	printf("%s, at %jd\n", why, (intmax_t)machine.now);
	exit(EXIT_FAILURE);
}

static void sleep_for(int64_t milliseconds)
{
	if (!running) {
		machine.now += milliseconds;
		return;
	}
	running->wakes_at = machine.now + milliseconds;
	swapcontext(&running->context, &loop_context);
}

static void reach(const char *path)
{
	while (!is_stepping && machine.hung && strstr(path, machine.hung)) {
		if (!running)
			give_up("the loop waits for a file");
		running->hung = machine.hung;
		sleep_for(0);
	}
}

static bool fails(bool is_memory)
{
	if (!machine.failure_odds || machine.failure == ECHILD ||
	    is_memory != (machine.failure == ENOMEM) || random_int(1, 100) > machine.failure_odds)
		return false;
	errno = machine.failure;
	return true;
}

int fake_clock_gettime(clockid_t clock, struct timespec *now)
{
	if (!machine.is_running)
		return real_clock_gettime(clock, now);
	*now = (struct timespec){ (time_t)(machine.now / 1000),
				  (long)(machine.now % 1000) * 1000000 };
	return 0;
}

int fake_timerfd_create(clockid_t clock, int flags)
{
	(void)clock, (void)flags;
	timers[timer_count].time = NEVER;
	return timers[timer_count++].fd = eventfd(0, EFD_NONBLOCK);
}

int fake_timerfd_settime(int fd, int flags, const struct itimerspec *setting,
			 struct itimerspec *old)
{
	int64_t time = setting->it_value.tv_sec * SECOND + setting->it_value.tv_nsec;

	(void)flags, (void)old;
	eventfd_read(fd, &(eventfd_t){ 0 });
	for (size_t i = 0; i < timer_count; i++)
		if (timers[i].fd == fd)
			timers[i].time = time ? (time + MILLISECOND - 1) / MILLISECOND : NEVER;
	return 0;
}

static void run_thread(void)
{
	running->run(running->argument);
	running->run = NULL;
}

/* NOLINTNEXTLINE(readability-non-const-parameter) */
int fake_pthread_create(pthread_t *id, const pthread_attr_t *attributes, void *(*run)(void *),
			void *argument)
{
	static size_t place;

	(void)id, (void)attributes;
	for (place = 0; place < ARRAY_SIZE(threads) && threads[place].run;)
		place++;
	if (place == ARRAY_SIZE(threads))
		give_up("threads pile up");
	if (fails(true))
		return EAGAIN;
	threads[place] =
		(struct thread){ run, argument,
				 .wakes_at = machine.now + random_int(1, machine.longest_task) };
	getcontext(&threads[place].context);
	threads[place].context.uc_stack =
		(stack_t){ .ss_sp = stacks[place], .ss_size = sizeof(*stacks) };
	threads[place].context.uc_link = &loop_context;
	makecontext(&threads[place].context, run_thread, 0);
	return 0;
}

static int64_t waking_time(const struct thread *thread)
{
	return !thread->run || (thread->hung && thread->hung == machine.hung) ? NEVER
									      : thread->wakes_at;
}

/* Gives a turn to each that is due, and the result is when the next is. */
static int64_t run_threads(void)
{
	int64_t next = NEVER;

	for (running = threads; running < threads + ARRAY_SIZE(threads); running++) {
		if (waking_time(running) <= machine.now) {
			running->hung = NULL;
			swapcontext(&loop_context, &running->context);
		}
		next = MIN(next, waking_time(running));
	}
	running = NULL;
	return next;
}

void machine_finish_tasks(void)
{
	for (int64_t next; (next = run_threads()) != NEVER;)
		machine.now = next;
}

int fake_nanosleep(const struct timespec *time, struct timespec *left)
{
	(void)left;
	sleep_for((time->tv_sec * SECOND + time->tv_nsec + MILLISECOND - 1) / MILLISECOND);
	return 0;
}

/* Does all that is due, and gives the time of the next thing. */
static int64_t do_what_is_due(void)
{
	int64_t next;

	is_stepping = true;
	if (machine.next_step <= machine.now)
		machine.step();
	is_stepping = false;
	next = run_threads();
	next = MIN(next, machine.next_step);
	for (size_t i = 0; i < timer_count; i++)
		if (timers[i].time <= machine.now)
			eventfd_write(timers[i].fd, 1);
		else
			next = MIN(next, timers[i].time);
	return next;
}

int fake_poll(struct pollfd *fds, nfds_t count, int timeout_ms)
{
	int64_t deadline = timeout_ms < 0 ? NEVER : machine.now + timeout_ms;

	if (!count) {
		sleep_for(timeout_ms);
		return 0;
	}
	if (!timeout_ms && count == 1)
		return real_poll(fds, count, 0);
	if (++machine.wake_ups > 1000)
		give_up("the loop spins");
	for (;;) {
		int64_t next = do_what_is_due();
		int ready = real_poll(fds, count, 0);

		if (ready || machine.now >= deadline)
			return ready;
		machine.now = MIN(next, deadline);
		machine.wake_ups = 0;
	}
}

int fake_inotify_add_watch(int fd, const char *path, uint32_t mask)
{
	reach(path);
	return machine.is_silent ? 1 : real_inotify_add_watch(fd, path, mask);
}

void machine_touch(const char *path)
{
	struct timespec time = { (time_t)(machine.now / 1000 - 1),
				 (long)(machine.now % 1000) * 1000000 };

	utimensat(AT_FDCWD, path, (struct timespec[]){ time, time }, 0);
}

/* Only the time of the last write can be set, so it stands for that of the last change too. */
static int with_machine_time(int result, struct stat64 *status)
{
	if (!result)
		status->st_ctim = status->st_mtim;
	return result;
}

int fake_stat64(const char *path, struct stat64 *status)
{
	reach(path);
	return machine.failure != EMFILE && fails(false)
		       ? -1
		       : with_machine_time(real_stat64(path, status), status);
}

int fake_fstat64(int fd, struct stat64 *status)
{
	return with_machine_time(real_fstat64(fd, status), status);
}

int fake_access(const char *path, int mode)
{
	reach(path);
	return machine.failure != EMFILE && fails(false) ? -1 : real_access(path, mode);
}

int fake_open64(const char *path, int flags, ...)
{
	reach(path);
	return fails(false) ? -1 : real_open64(path, flags, 0600);
}

DIR *fake_opendir(const char *path)
{
	reach(path);
	return fails(machine.failure == ENOMEM) ? NULL : real_opendir(path);
}

ssize_t fake_pread64(int fd, void *bytes, size_t size, off64_t offset)
{
	return machine.failure == EIO && fails(false) ? -1 : real_pread64(fd, bytes, size, offset);
}

void *fake_malloc(size_t size)
{
	return fails(true) ? NULL : real_malloc(size);
}

void *fake_calloc(size_t count, size_t size)
{
	return fails(true) ? NULL : real_calloc(count, size);
}

void *fake_realloc(void *block, size_t size)
{
	return fails(true) ? NULL : real_realloc(block, size);
}

char *fake_strdup(const char *text)
{
	return fails(true) ? NULL : real_strdup(text);
}

/* The converter is dead by the time that anything is asked of it. */
int fake_posix_spawn(pid_t *pid, const char *path, const posix_spawn_file_actions_t *files,
		     const posix_spawnattr_t *attributes, char *const arguments[],
		     char *const environment[])
{
	int failure =
		real_posix_spawn(pid, "/bin/false", files, attributes, arguments, environment);

	(void)path;
	if (!failure)
		waitid(P_PID, (id_t)*pid, &(siginfo_t){ 0 }, WEXITED | WNOWAIT);
	return failure;
}

/* Any picture may stand for one whose converter dies, at its header or at its pixels. */
bool fake_pnm_load(struct load *load)
{
	struct child child = { .load = load };

	if (machine.failure != ECHILD || random_int(1, 100) > machine.failure_odds)
		return real_pnm_load(load);
	sleep_for(random_int(1, machine.longest_task));
	child_allow(&child, 10);
	if (child_start(&child, "pnm") && child_receive_status(&child))
		give_up("a dead converter is taken to be well");
	child_end(&child);
	return false;
}

bool fake_scanout_output_present(struct scanout_output *output, const struct scanout_rect *damage,
				 size_t count, struct scanout_error *error)
{
	if (!real_scanout_output_present(output, damage, count, error))
		return false;
	machine.see(*(const uint32_t *)scanout_canvas_pixels(scanout_output_front(output)) &
		    0xffffff);
	return true;
}
