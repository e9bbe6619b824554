// SPDX-License-Identifier: MIT
/* Holds a control reply until the change that it asked for is on screen. */
#include "cli/run/request.h"

#include "base/error.h"

/* A reply waits this long for a source to choose what to show. */
#define CHOICE_SECONDS 2

struct hold {
	struct runner *runner;
	struct reply *reply;
	struct waiter waiter;
	struct callback choice_timeout;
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

static void give_up_on_choice(void *context)
{
	end_hold(context, NULL);
}

static void await_frame(void *context, const struct scanout_error *refusal)
{
	struct hold *hold = context;
	struct scanout_error error;

	(void)refusal;
	hold->choice_timeout.due = NEVER;
	hold->waiter =
		(struct waiter){ end_hold, hold,
				 .ticket = scanout_player_sync(hold->runner->player, &error) };
	if (hold->waiter.ticket)
		runner_await(hold->runner, &hold->waiter);
	else
		end_hold(hold, &error);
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
