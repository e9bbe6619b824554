// SPDX-License-Identifier: MIT
/* Holds a control reply until the change that it asked for is on screen. */
#include "cli/run/request.h"

#include <string.h>

#include "base/error.h"
#include "cli/common/report.h"

/* A reply waits this long for a source to choose what to show. */
#define CHOICE_SECONDS 2

struct hold {
	struct runner *runner;
	struct reply *reply;
	struct waiter waiter;
	struct callback choice_timeout;
	struct scanout_event unposted[2];
};

static void cancel(struct reply *reply)
{
	struct hold *hold = reply->holder;

	runner_forget(hold->runner, &hold->waiter);
	loop_remove(&hold->runner->loop, &hold->choice_timeout);
	free(hold);
}

static void end_hold(void *context, const struct scanout_error *refusal)
{
	struct reply *reply = ((struct hold *)context)->reply;

	if (refusal)
		reply->error = *refusal;
	cancel(reply);
	reply_release(reply);
}

static void await_sync(struct hold *hold,
		       void (*call)(void *context, const struct scanout_error *refusal))
{
	struct scanout_error error;

	hold->choice_timeout.due = NEVER;
	runner_forget(hold->runner, &hold->waiter);
	hold->waiter =
		(struct waiter){ call, hold,
				 .ticket = scanout_player_sync(hold->runner->player, &error) };
	if (hold->waiter.ticket)
		runner_await(hold->runner, &hold->waiter);
	else
		end_hold(hold, &error);
}

static void end_change(void *context, const struct scanout_error *refusal);

/* The reply waits for two frames: one to read the events, and one to show their effect. */
static void post_events(struct hold *hold)
{
	struct scanout_event *event = hold->unposted;
	struct scanout_error error = { 0 };
	bool has_shown = hold->runner->has_shown;

	if (!has_shown && event->type != SCANOUT_EVENT_KEY && event->type != SCANOUT_EVENT_QUIT)
		refuse(&error, "nothing is on screen yet; try again once there is");
	for (size_t i = 0; i < ARRAY_SIZE(hold->unposted) && event[i].type && !error.code; i++)
		scanout_display_post_event(hold->runner->display, &event[i], &error);
	event->type = SCANOUT_EVENT_NONE;
	if (error.code || !has_shown)
		end_hold(hold, &error);
	else
		await_sync(hold, end_change);
}

static void end_frame(void *context, const struct scanout_error *refusal)
{
	struct hold *hold = context;

	if (hold->unposted->type && !refusal)
		post_events(hold);
	else
		end_hold(hold, refusal);
}

static void give_up_on_choice(void *context)
{
	end_frame(context, NULL);
}

static void await_frame(void *context, const struct scanout_error *refusal)
{
	(void)refusal;
	await_sync(context, end_frame);
}

/* Defers the frame request to the next loop turn, when the sources have seen the change. */
static void end_change(void *context, const struct scanout_error *refusal)
{
	struct hold *hold = context;

	hold->reply->may_still_fail = false;
	if (refusal) {
		end_hold(hold, refusal);
		return;
	}
	hold->choice_timeout.due = clock_after(CHOICE_SECONDS);
	hold->waiter = (struct waiter){ await_frame, hold, .awaits_choice = true };
	runner_await(hold->runner, &hold->waiter);
}

static struct hold *hold_reply(const struct request *request)
{
	struct reply *reply = request->reply;
	struct hold *hold = allocate(sizeof(*hold), &reply->error);

	if (!hold)
		return NULL;
	*hold = (struct hold){ .runner = request->runner, .reply = reply };
	loop_add(&request->runner->loop, &hold->choice_timeout, -1, give_up_on_choice, hold);
	reply->cancel = cancel;
	reply->holder = hold;
	return hold;
}

void reply_after_frame(const struct request *request)
{
	struct hold *hold = hold_reply(request);

	if (hold)
		end_change(hold, NULL);
}

void reply_after_events(const struct request *request, const struct scanout_event events[2])
{
	struct hold *hold = hold_reply(request);

	if (!hold)
		return;
	memcpy(hold->unposted, events, sizeof(hold->unposted));
	if (request->runner->has_shown)
		post_events(hold);
	else
		end_change(hold, NULL);
}

void reply_after_change(const struct request *request, struct waiter waiter)
{
	struct hold *hold = waiter.ticket || waiter.slide ? hold_reply(request) : NULL;

	if (!hold) {
		scanout_slide_close(waiter.slide);
		return;
	}
	hold->waiter = waiter;
	hold->waiter.call = end_change;
	hold->waiter.context = hold;
	request->reply->may_still_fail = waiter.slide;
	runner_await(request->runner, &hold->waiter);
}
