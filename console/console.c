// SPDX-License-Identifier: MIT
/* Turns blocked signals into events, and handles terminal switches and job control. */
#include "console/console.h"

#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/error.h"
#include "console/terminal.h"
#include "console/vt.h"

#define CONTROLLING_TERMINAL "/dev/tty"

struct console {
	struct console_owner owner;
	struct trigger signals;
	sigset_t blocked; /* the signals that were unblocked before console_create() */
	struct vt vt;
	struct terminal controlling, spare;
	bool reads_keys, takes_vt;
	int quit_signal; /* not yet reported */
	bool quitting;
};

static bool is_replaced(const struct console *console)
{
	return console->owner.is_replaced(console->owner.context);
}

static void open_controlling_terminal(struct console *console)
{
	terminal_open(&console->controlling, console->owner.epoll, CONTROLLING_TERMINAL);
}

static void open_vt(struct console *console)
{
	vt_open(&console->vt);
	if (console->vt.number && !console->vt.controlling)
		terminal_open(&console->spare, console->owner.epoll, console->vt.path);
}

void console_start(struct console *console, bool takes_vt)
{
	if (!console)
		return;
	if (!console->reads_keys)
		open_controlling_terminal(console);
	if (takes_vt && !console->takes_vt)
		open_vt(console);
	console->reads_keys = true;
	console->takes_vt |= takes_vt;
}

static void pass_keys(struct terminal *terminal, int epoll, const char *path, bool passes)
{
	bool was_open = trigger_is_open(&terminal->trigger);

	terminal_close(terminal);
	terminal->passes_keys = passes;
	if (was_open)
		terminal_open(terminal, epoll, path);
}

void console_pass_keys(struct console *console, bool passes)
{
	if (!console || passes == console->controlling.passes_keys)
		return;
	pass_keys(&console->controlling, console->owner.epoll, CONTROLLING_TERMINAL, passes);
	pass_keys(&console->spare, console->owner.epoll, console->vt.path, passes);
}

static void give_back(struct console *console)
{
	terminal_close(&console->controlling);
	terminal_close(&console->spare);
	vt_close(&console->vt, !is_replaced(console));
}

static void discard_pending(int signal)
{
	const struct timespec no_wait = { 0 };
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, signal);
	while (sigtimedwait(&set, NULL, &no_wait) > 0)
		continue;
}

/* Stops as SIGTSTP would have, but with the console usable meanwhile. */
static void suspend(struct console *console)
{
	sigset_t stop;

	console->owner.leave(console->owner.context);
	give_back(console);
	discard_pending(VT_LEAVE_SIGNAL);

	sigemptyset(&stop);
	sigaddset(&stop, SIGTSTP);
	raise(SIGTSTP);
	sigprocmask(SIG_UNBLOCK, &stop, NULL);
	sigprocmask(SIG_BLOCK, &stop, NULL);

	open_controlling_terminal(console);
	if (console->takes_vt && !is_replaced(console))
		open_vt(console);
	console->owner.come_back(console->owner.context);
}

static void signal_ready(void *owner)
{
	struct console *console = owner;
	struct signalfd_siginfo info;
	int signal;

	if (read(console->signals.fd, &info, sizeof(info)) != sizeof(info))
		return;
	signal = (int)info.ssi_signo;
	if (signal == VT_LEAVE_SIGNAL || signal == VT_RETURN_SIGNAL) {
		if (!console->vt.number)
			return;
		/* On a return too, since a leave may have overtaken the previous return. */
		console->owner.leave(console->owner.context);
		if (signal == VT_LEAVE_SIGNAL)
			vt_allow_leave(&console->vt);
		if (!vt_is_in_front(&console->vt))
			return;
		vt_prepare_for_crash(&console->vt);
		console->owner.come_back(console->owner.context);
	} else if (signal == SIGTSTP) {
		suspend(console);
	} else if (signal == SIGCONT) {
		open_controlling_terminal(console);
	} else if (signal != SIGTTIN && signal != SIGTTOU) {
		console->quit_signal = signal;
		console->quitting = true;
	}
}

static bool is_ignored(int signal)
{
	struct sigaction action;

	return sigaction(signal, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

static bool block_signals(struct console *console, struct scanout_error *error)
{
	/* With SIGTTIN and SIGTTOU blocked, job control cannot stop us in graphics mode. */
	const int signals[] = { SIGINT,	 SIGTERM, SIGHUP,  SIGQUIT,	    SIGTSTP,
				SIGCONT, SIGTTIN, SIGTTOU, VT_LEAVE_SIGNAL, VT_RETURN_SIGNAL };
	sigset_t wanted, before;

	sigemptyset(&wanted);
	sigemptyset(&console->blocked);
	sigprocmask(SIG_BLOCK, NULL, &before);
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++) {
		if ((signals[i] == SIGHUP || signals[i] == SIGTSTP) && is_ignored(signals[i]))
			continue;
		sigaddset(&wanted, signals[i]);
		if (!sigismember(&before, signals[i]))
			sigaddset(&console->blocked, signals[i]);
	}
	if (!trigger_open(&console->signals, console->owner.epoll,
			  signalfd(-1, &wanted, SFD_NONBLOCK | SFD_CLOEXEC), signal_ready, console,
			  error))
		return false;
	sigprocmask(SIG_BLOCK, &wanted, NULL);
	return true;
}

struct console *console_create(struct console_owner owner, struct scanout_error *error)
{
	struct console *console = calloc(1, sizeof(*console));

	if (!console) {
		fail_memory(error);
		return NULL;
	}
	console->owner = owner;
	if (block_signals(console, error))
		return console;
	free(console);
	return NULL;
}

void console_destroy(struct console *console)
{
	if (!console)
		return;
	/* A terminal that is left in VT_PROCESS goes on sending its signals. */
	if (console->vt.number && is_replaced(console)) {
		sigdelset(&console->blocked, VT_LEAVE_SIGNAL);
		sigdelset(&console->blocked, VT_RETURN_SIGNAL);
	}
	give_back(console);
	discard_pending(VT_LEAVE_SIGNAL);
	discard_pending(VT_RETURN_SIGNAL);
	/* A second request to quit, as timeout(1) sends, must not cut the clean exit short. */
	if (console->quitting) {
		struct signalfd_siginfo info;

		while (read(console->signals.fd, &info, sizeof(info)) > 0)
			continue;
	}
	trigger_close(&console->signals);
	sigprocmask(SIG_UNBLOCK, &console->blocked, NULL);
	free(console);
}

bool console_has_vt(const struct console *console)
{
	return console && console->vt.number;
}

bool console_reads_vt(const struct console *console)
{
	return console_has_vt(console) &&
	       trigger_is_open(console->vt.controlling ? &console->controlling.trigger
						       : &console->spare.trigger);
}

bool console_has_event(const struct console *console)
{
	return console &&
	       (console->quit_signal || console->controlling.length || console->spare.length);
}

bool console_take_event(struct console *console, struct scanout_event *event)
{
	struct keystroke stroke;

	if (!console)
		return false;
	if (console->quit_signal) {
		event->type = SCANOUT_EVENT_QUIT;
		event->signal = console->quit_signal;
		console->quit_signal = 0;
		return true;
	}
	stroke = terminal_take_key(&console->controlling);
	if (!stroke.key)
		stroke = terminal_take_key(&console->spare);
	event->key = stroke.key;
	event->modifiers = stroke.modifiers;
	if (event->key)
		event->type = SCANOUT_EVENT_KEY;
	return event->key;
}
