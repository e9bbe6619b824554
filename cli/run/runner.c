// SPDX-License-Identifier: MIT
/* The runner's services to sources, and its default handling of player events. */
#include "cli/run/runner.h"

#include "cli/common/report.h"

void runner_add(struct runner *runner, struct source *source, const struct source_kind *kind)
{
	struct source **link = &runner->sources;

	while (*link)
		link = &(*link)->next;
	*source = (struct source){ .kind = kind, .runner = runner };
	*link = source;
}

void runner_stop(struct runner *runner)
{
	runner->loop.is_stopped = true;
}

static void stop_when_painted(void *runner, const struct scanout_error *refusal)
{
	(void)refusal;
	runner_stop(runner);
}

void runner_stop_after_frame(struct runner *runner)
{
	if (runner->last_frame.call)
		return;
	runner->last_frame = (struct waiter){ stop_when_painted, runner,
					      .ticket = scanout_player_sync(runner->player, NULL) };
	if (runner->last_frame.ticket)
		runner_await(runner, &runner->last_frame);
	else
		runner_stop(runner);
}

void runner_note_failure(struct runner *runner)
{
	runner->has_failed = true;
}

void runner_give_up(struct runner *runner, const struct scanout_error *error)
{
	if (error)
		report_error(error);
	runner_note_failure(runner);
	runner_stop(runner);
}

void runner_warn(struct runner *runner, const struct scanout_error *error)
{
	if (once_is_new(&runner->warned, error->message, 0))
		report_error(error);
}

void runner_forget_warnings(struct runner *runner)
{
	runner->warned = (struct once){ 0 };
}

void runner_start_duration(struct runner *runner)
{
	if (runner->target->duration >= 0 && runner->duration.due == NEVER)
		runner->duration.due = clock_after(runner->target->duration);
}

struct scanout_slide *runner_show(struct runner *runner, const char *path,
				  const struct scanout_slide_options *how)
{
	struct scanout_error error;
	struct scanout_slide *slide = scanout_player_load(runner->player, path, how, &error);

	if (slide)
		scanout_slide_show(slide, 0);
	else
		runner_give_up(runner, &error);
	return slide;
}

void runner_set_pattern(struct runner *runner, struct scanout_slide *pattern)
{
	scanout_slide_close(runner->pattern);
	runner->pattern = pattern;
	runner->pattern_revision++;
}

uint64_t runner_set_data(struct runner *runner, struct document *document,
			 struct scanout_error *error)
{
	const char **variables = document_variables(document, error);
	uint64_t ticket = variables ? scanout_player_set_all(runner->player, variables, error) : 0;

	free(variables);
	runner->document_count += !!ticket;
	if (ticket && !runner->has_loaded && !runner->pattern)
		document_merge(&runner->untried, document, NULL);
	document_finish(document);
	return ticket;
}

void runner_withdraw_data(struct runner *runner)
{
	const char **list = document_variables(&runner->untried, NULL), **kept = list;

	if (!list)
		return;
	for (const char **each = list; *each; each++)
		if (!strchr(*each, '='))
			*kept++ = *each;
	*kept = NULL;
	scanout_player_set_all(runner->player, list, NULL);
	free(list);
	document_finish(&runner->untried);
	runner->document_count = 0;
}

void runner_await(struct runner *runner, struct waiter *waiter)
{
	waiter->next = runner->waiters;
	runner->waiters = waiter;
}

void runner_forget(struct runner *runner, struct waiter *waiter)
{
	struct waiter **link = &runner->waiters;

	while (*link && *link != waiter)
		link = &(*link)->next;
	if (*link) {
		*link = waiter->next;
		scanout_slide_close(waiter->slide);
	}
	waiter->ticket = 0;
	waiter->slide = NULL;
	waiter->awaits_choice = false;
}

void runner_wake_choice_waiters(struct runner *runner)
{
	for (const struct source *source = runner->sources; source; source = source->next)
		if (source->is_choosing)
			return;
	for (struct waiter *waiter = runner->waiters, *next; waiter; waiter = next) {
		next = waiter->next;
		if (waiter->awaits_choice) {
			runner_forget(runner, waiter);
			waiter->call(waiter->context, NULL);
		}
	}
}

void runner_release(struct runner *runner)
{
	scanout_display_release(runner->display);
	runner->is_released = true;
}

void runner_reclaim(struct runner *runner)
{
	runner->is_released = !scanout_display_reclaim(runner->display, NULL);
}

static struct waiter *find_waiter(const struct runner *runner,
				  const struct scanout_player_event *event)
{
	bool ends_load = event->slide && (event->type == SCANOUT_PLAYER_LOADED ||
					  event->type == SCANOUT_PLAYER_FAILED);

	for (struct waiter *waiter = runner->waiters; waiter; waiter = waiter->next)
		if (event->ticket ? waiter->ticket == event->ticket
				  : ends_load && waiter->slide == event->slide)
			return waiter;
	return NULL;
}

static bool is_quit_key(uint32_t key)
{
	return key == 'q' || key == 'Q' || key == 'e' || key == SCANOUT_KEY_ESCAPE;
}

/* The default handler. Once a picture is up, a fault keeps it and only fails the exit status. */
static void handle_by_default(struct runner *runner, const struct scanout_player_event *event)
{
	const struct scanout_event *display = &event->display;
	bool is_fault =
		event->type == SCANOUT_PLAYER_TROUBLE || event->type == SCANOUT_PLAYER_FAILED;

	if (event->error)
		runner_warn(runner, event->error);
	if (is_fault)
		runner_note_failure(runner);
	if ((event->type == SCANOUT_PLAYER_TAP && event->name && !runner->target->events &&
	     !print_name(event->name)) ||
	    (is_fault && !runner->has_shown && !runner->pattern))
		runner_give_up(runner, NULL);
	if (display->type == SCANOUT_EVENT_QUIT || display->type == SCANOUT_EVENT_REPLACED ||
	    (runner->target->keys && !runner->target->events && is_quit_key(display->key)))
		runner_stop(runner);
}

static bool offer_to_sources(struct runner *runner, const struct scanout_player_event *event)
{
	for (struct source *source = runner->sources; source; source = source->next)
		if (source->kind->take_event && source->kind->take_event(source, event))
			return true;
	return false;
}

void runner_take_event(struct runner *runner, const struct scanout_player_event *event)
{
	struct waiter *waiter = find_waiter(runner, event);

	runner->has_shown |= event->type == SCANOUT_PLAYER_SHOWN;
	if (!(waiter && event->error) && !offer_to_sources(runner, event))
		handle_by_default(runner, event);
	if (event->type == SCANOUT_PLAYER_LOADED &&
	    (!event->slide || event->slide != runner->pattern)) {
		runner->has_loaded = true;
		document_finish(&runner->untried);
		runner_start_duration(runner);
	}
	/* A source may have ended the wait. */
	if (!(waiter = find_waiter(runner, event)))
		return;
	/* Another slide may have overtaken it while it loaded. */
	if (waiter->slide && !event->error)
		scanout_slide_show(waiter->slide, waiter->fade);
	runner_forget(runner, waiter);
	waiter->call(waiter->context, event->error);
}
