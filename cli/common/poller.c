// SPDX-License-Identifier: MIT
#include "cli/common/poller.h"

#include <sys/inotify.h>
#include <sys/param.h>
#include <unistd.h>

#include "cli/common/report.h"

#define POLL_SECONDS 2.0
/* A copy of many files, or a save in several steps, is one change. */
#define SETTLE_SECONDS 0.1
/* A huge or slow folder is looked at for no more than one part in this many of the time. */
#define REST_RATIO   4
#define MAX_REST_MS  60000
#define LATE_SECONDS 20

void ask_for_changes(int inotify, const char *path)
{
	if (inotify >= 0)
		inotify_add_watch(inotify, path,
				  IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB |
					  IN_DELETE_SELF | IN_MOVE_SELF);
}

void poller_survey_soon(struct poller *poller)
{
	int64_t soon = loop_after(SETTLE_SECONDS);

	poller->is_stale = true;
	if (!poller->survey)
		poller->timer.due = MIN(poller->timer.due, MAX(soon, poller->rests_until));
}

static void read_changes(void *context)
{
	struct poller *poller = context;
	char events[4096];

	if (read(poller->changes.fd, events, sizeof(events)) > 0)
		poller_survey_soon(poller);
}

static void end_survey(void *context, const struct scanout_error *refusal)
{
	struct poller *poller = context;
	int64_t length = loop_now() - poller->began;
	void *survey = poller->survey;

	(void)refusal;
	poller->survey = NULL;
	/* One slow survey may have been a mount that hung, so it takes two to earn a long rest. */
	poller->rests_until =
		loop_now() + MIN(MIN(length, poller->last_length) * REST_RATIO, MAX_REST_MS);
	poller->last_length = MAX(length, 1);
	poller->timer.due = loop_after(poller->is_stale ? SETTLE_SECONDS : POLL_SECONDS);
	poller->timer.due = MAX(poller->timer.due, poller->rests_until);
	poller->calls->end(poller->owner, survey);
	poller->calls->destroy(survey);
}

static void begin_survey(void *context)
{
	struct poller *poller = context;
	const struct poller_calls *calls = poller->calls;
	struct scanout_error error = { SCANOUT_ERROR_MEMORY, "out of memory" };

	if (poller->survey && poller->last_length)
		report("looking for changed files has taken %d seconds, and no change is seen until it ends; is a disk or a server not answering?",
		       LATE_SECONDS);
	if (poller->survey || !scanout_display_is_on(poller->session->display))
		return;
	if (poller->changes.fd < 0)
		poller->changes.fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	poller->is_stale = false;
	poller->began = loop_now();
	poller->survey = calls->begin(poller->owner, poller->changes.fd);
	if (poller->survey)
		poller->waiter.ticket = scanout_player_work(poller->session->player, calls->run,
							    calls->destroy, poller->survey, &error);
	if (poller->waiter.ticket) {
		session_await(poller->session, &poller->waiter);
		poller->timer.due = loop_after(LATE_SECONDS);
		return;
	}
	session_warn(poller->session, &error);
	if (poller->survey)
		calls->destroy(poller->survey);
	poller->survey = NULL;
	poller->timer.due = loop_after(POLL_SECONDS / 2);
}

void poller_start(struct poller *poller, struct session *session, const struct poller_calls *calls,
		  void *owner)
{
	*poller = (struct poller){ .session = session,
				   .calls = calls,
				   .owner = owner,
				   .waiter = { end_survey, .context = poller } };
	loop_add(&session->loop, &poller->timer, -1, begin_survey, poller);
	loop_add(&session->loop, &poller->changes, -1, read_changes, poller);
	begin_survey(poller);
}

void poller_finish(struct poller *poller)
{
	/* A survey that is still under way may yet use the descriptor. */
	if (poller->session && !poller->survey && poller->changes.fd >= 0)
		close(poller->changes.fd);
}
