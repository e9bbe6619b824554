// SPDX-License-Identifier: MIT
#include "cli/common/session.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/report.h"

#define BUSY_POLL_SECONDS 0.05

void session_warn(struct session *session, const struct scanout_error *error)
{
	report_once(&session->last_warning, error);
}

static bool give_up(struct session *session, const struct scanout_error *error)
{
	session->failed = session->stopped = true;
	return report_error(error);
}

void session_await(struct session *session, struct waiter *waiter)
{
	waiter->next = session->waiters;
	session->waiters = waiter;
}

void session_forget(struct session *session, struct waiter *waiter)
{
	struct waiter **link = &session->waiters;

	while (*link && *link != waiter)
		link = &(*link)->next;
	if (*link) {
		*link = waiter->next;
		scanout_slide_close(waiter->slide);
	}
	waiter->ticket = 0;
	waiter->slide = NULL;
}

static struct waiter *find_waiter(const struct session *session,
				  const struct scanout_player_event *event)
{
	bool ends_load = event->slide && (event->type == SCANOUT_PLAYER_LOADED ||
					  event->type == SCANOUT_PLAYER_FAILED);

	for (struct waiter *waiter = session->waiters; waiter; waiter = waiter->next)
		if (event->ticket ? waiter->ticket == event->ticket
				  : ends_load && waiter->slide == event->slide)
			return waiter;
	return NULL;
}

void session_start_duration(struct session *session)
{
	if (session->target->duration >= 0 && session->duration.due == NEVER)
		session->duration.due = loop_after(session->target->duration);
}

/* With a picture on screen a fault is no reason to lose it, so the run fails only at its end. */
static void act_as_usual(struct session *session, const struct scanout_player_event *event)
{
	const struct scanout_event *display = &event->display;

	if (event->error)
		report_error(event->error);
	if (event->name && !print_name(event->name))
		session->failed = session->stopped = true;
	if (event->type == SCANOUT_PLAYER_TROUBLE || event->type == SCANOUT_PLAYER_FAILED) {
		session->failed = true;
		session->stopped |= !session->has_shown;
	}
	session->stopped |= display->type == SCANOUT_EVENT_QUIT ||
			    display->type == SCANOUT_EVENT_REPLACED ||
			    (session->target->keys && (display->key == 'q' || display->key == 'Q'));
}

/* One a turn, so that the loop's other callbacks are served in between. */
static void read_event(void *context)
{
	struct session *session = context;
	struct scanout_player_event event;
	struct scanout_error error;
	struct waiter *waiter;

	if (session->stopped)
		return;
	if (!scanout_player_next_event(session->player, 0, &event, &error)) {
		give_up(session, &error);
		return;
	}
	session->has_loaded |= event.type == SCANOUT_PLAYER_LOADED;
	session->has_shown |= event.type == SCANOUT_PLAYER_SHOWN;
	if (event.type == SCANOUT_PLAYER_LOADED)
		session_start_duration(session);
	waiter = find_waiter(session, &event);
	if (waiter && event.error) {
		session_forget(session, waiter);
		waiter->call(waiter->context, event.error);
		return;
	}
	if (event.type && !(session->on_event && session->on_event(session->context, &event)))
		act_as_usual(session, &event);
	if ((waiter = find_waiter(session, &event))) {
		/* Another may have overtaken it while it loaded. */
		if (waiter->slide)
			scanout_slide_show(waiter->slide, waiter->fade);
		session_forget(session, waiter);
		waiter->call(waiter->context, NULL);
	}
}

static void end_duration(void *context)
{
	struct session *session = context;

	session->stopped = true;
}

void session_init(struct session *session, const struct target *target, event_handler *on_event,
		  void *context)
{
	*session = (struct session){ .target = target, .on_event = on_event, .context = context };
	loop_add(&session->loop, &session->duration, -1, end_duration, session);
}

static struct scanout_display *volatile guarded_display;

/* A card that is removed in the middle of a frame can take its memory with it. */
static void on_bus_error(int number, siginfo_t *info, void *context)
{
	(void)context;
	if (guarded_display && scanout_display_absorb_fault(guarded_display, info->si_addr))
		return;
	signal(number, SIG_DFL);
	raise(number);
}

static struct scanout_display *open_display(const struct target *target, struct if_busy if_busy,
					    struct scanout_error *error)
{
	struct scanout_display_options wanted = target->display;
	int64_t deadline = loop_after(if_busy.seconds);
	struct scanout_display *display;

	/* The player turns the picture as it paints, which saves a shadow. */
	wanted.unrotated = true;
	wanted.page_flip |= target->fade > 0;
	while (!(display = scanout_display_open(&wanted, error)) &&
	       error->code == SCANOUT_ERROR_BUSY) {
		if (loop_now() >= deadline)
			return if_busy.then_stands_by ? scanout_display_open_behind(&wanted, error)
						      : NULL;
		loop_sleep_until(loop_after(BUSY_POLL_SECONDS));
	}
	return display;
}

static bool set_variable(struct session *session, const char *assignment,
			 struct scanout_error *error)
{
	size_t length = strcspn(assignment, "=");
	char *name = strndup(assignment, length);
	bool done = name ? scanout_player_set(session->player, name, assignment + length + 1, error)
			 : refuse(error, "out of memory");

	free(name);
	return done;
}

bool session_open(struct session *session, struct if_busy if_busy)
{
	struct sigaction bus_error = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO };
	struct scanout_error error;

	guarded_display = session->display = open_display(session->target, if_busy, &error);
	if (!session->display || !scanout_display_take_console(session->display, &error) ||
	    !(session->player = scanout_player_create(session->display, &error)))
		return give_up(session, &error);
	scanout_player_set_threads(session->player, session->target->threads);
	sigaction(SIGBUS, &bus_error, NULL);
	loop_add(&session->loop, &session->events, scanout_player_fd(session->player), read_event,
		 session);
	for (size_t i = 0; i < session->target->variable_count; i++)
		if (!set_variable(session, session->target->variables[i], &error))
			return give_up(session, &error);
	return true;
}

void session_close(struct session *session)
{
	session->stopped = true;
	session->waiters = NULL;
	guarded_display = NULL;
	scanout_player_destroy(session->player);
	scanout_display_close(session->display);
}

bool session_run(struct session *session)
{
	while (!session->stopped)
		if (!loop_turn(&session->loop))
			return false;
	return !session->failed;
}

struct scanout_slide *session_show(struct session *session, const char *path,
				   const struct scanout_slide_options *how)
{
	struct scanout_error error;
	struct scanout_slide *slide = scanout_player_load(session->player, path, how, &error);

	if (slide)
		scanout_slide_show(slide, 0);
	else
		give_up(session, &error);
	return slide;
}

void session_release(struct session *session)
{
	scanout_display_release(session->display);
	session->is_released = true;
}

void session_reclaim(struct session *session)
{
	session->is_released = !scanout_display_reclaim(session->display, NULL);
}
