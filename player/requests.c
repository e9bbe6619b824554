// SPDX-License-Identifier: MIT
/* Queues variable changes and syncs, validates the changes, and completes their tickets. */
#include "player/requests.h"

#include <stdlib.h>

#include "base/error.h"
#include "player/changes.h"
#include "player/frames.h"
#include "player/trial.h"

/* Bounds the wait for a frame, which may never come while a file hangs. */
#define LONGEST_WAIT	(2 * SECOND)
#define MAX_WAITING	8192
#define MAX_WAITING_MIB 16

enum request_state {
	SET_WAITING,
	SET_ON_TRIAL,
	SYNC_BEHIND_SETS,
	SYNC_BEHIND_FRAMES,
	DONE,
};

struct request {
	struct request *next;
	uint64_t ticket;
	enum request_state state;
	int64_t deadline;
	struct errors refusal;
	struct trial *trial;
	size_t size;
	struct variables changes;
};

#define for_each_request(each, requests) \
	for (struct request * (each) = (requests)->first; (each); (each) = (each)->next)

static struct request *create(const struct requests *requests, enum request_state state,
			      struct scanout_error *error)
{
	struct request *request;

	if (requests->count == MAX_WAITING || requests->bytes > MAX_WAITING_MIB << 20) {
		error_set(
			error, SCANOUT_ERROR_BUSY,
			"over the limit of %d changes or %d MiB waiting for a slow scene; try later",
			MAX_WAITING, MAX_WAITING_MIB);
		return NULL;
	}
	request = allocate(sizeof(*request), error);
	if (request)
		*request =
			(struct request){ .state = state, .deadline = clock_now() + LONGEST_WAIT };
	return request;
}

static uint64_t append(struct requests *requests, struct request *request)
{
	struct request **link = &requests->first;

	while (*link)
		link = &(*link)->next;
	*link = request;
	requests->count++;
	request->size = request->changes.bytes + request->changes.count * sizeof(struct variable);
	requests->bytes += request->size;
	return request->ticket = ++requests->last_ticket;
}

static void destroy(struct request *request)
{
	errors_clear(&request->refusal);
	trial_destroy(request->trial);
	variables_finish(&request->changes);
	free(request);
}

static uint64_t append_if(bool is_valid, struct requests *requests, struct request *request,
			  struct scanout_error *error)
{
	if (is_valid && changes_fit(&request->changes, &requests->variables, error))
		return append(requests, request);
	if (request)
		destroy(request);
	return 0;
}

uint64_t requests_set(struct requests *requests, const char *name, const char *value,
		      struct scanout_error *error)
{
	struct request *request = create(requests, SET_WAITING, error);

	return append_if(request && variables_give(&request->changes, name, value, error), requests,
			 request, error);
}

uint64_t requests_set_all(struct requests *requests, const char *const *list,
			  struct scanout_error *error)
{
	struct request *request = create(requests, SET_WAITING, error);
	struct variables cleared = { 0 };
	bool done = request && changes_read(&request->changes, &cleared, list, error) &&
		    changes_clear(&request->changes, &cleared, &requests->variables, error);

	for_each_request(earlier, requests)
		if (done && earlier->state <= SET_ON_TRIAL)
			done = changes_clear(&request->changes, &cleared, &earlier->changes, error);
	variables_finish(&cleared);
	return append_if(done, requests, request, error);
}

uint64_t requests_sync(struct requests *requests, struct scanout_error *error)
{
	struct request *request = create(requests, SYNC_BEHIND_SETS, error);

	return request ? append(requests, request) : 0;
}

const char *requests_get(const struct requests *requests, const char *name)
{
	const char *value = variables_get(&requests->variables, name, false);

	for_each_request(request, requests)
		if (request->state <= SET_ON_TRIAL && variables_is_given(&request->changes, name))
			value = variables_get(&request->changes, name, false);
	return value;
}

static void refuse(struct request *request, const struct scanout_error *error)
{
	request->state = DONE;
	errors_add(&request->refusal, error);
}

void requests_give(struct requests *requests, struct lineup *lineup, const char *name,
		   const char *value)
{
	struct scanout_error error;
	bool is_kept = !value || variables_give(&requests->variables, name, value, &error);

	if (!value)
		variables_withdraw(&requests->variables, name);
	for_each_slide(slide, lineup)
		if (!is_kept || !live_scene_set(slide->live, name, value, &error))
			live_scene_report(slide->live, &slide->live->troubles, &error);
}

/* Drops the values in `old`, still waiting for pictures, that `request` sets again. */
static void supersede(struct request *old, const struct request *request)
{
	for_each_change(change, &request->changes)
		variables_disown(&old->changes, change->name);
	for_each_change(change, &old->changes)
		return;
	old->state = DONE;
}

/* Applies the unsets first, to make room for the new values. */
static void accept(struct requests *requests, struct lineup *lineup, struct request *request)
{
	struct scanout_error error;

	if (!changes_fit(&request->changes, &requests->variables, &error)) {
		refuse(request, &error);
		return;
	}
	for (struct request *old = requests->first; old != request; old = old->next)
		if (old->state == SET_ON_TRIAL)
			supersede(old, request);
	request->state = DONE;
	for (int sets = 0; sets < 2; sets++)
		for_each_change(change, &request->changes)
			if (!!change->value == sets)
				requests_give(requests, lineup, change->name, change->value);
}

/* An unset variable is tried as empty, which is how a statement reads it. */
static bool put_on_trial(struct trial *trial, const struct request *request,
			 struct scanout_error *error)
{
	for_each_change(change, &request->changes)
		if (!trial_set(trial, change->name, change->value ? change->value : "", error))
			return false;
	return true;
}

static void judge_alone(struct requests *requests, struct lineup *lineup, struct request *request)
{
	struct scanout_error error;
	enum verdict verdict = VERDICT_FAILED;

	if (request->state == SET_WAITING && !(request->trial = trial_create(lineup)))
		fail_memory(&error);
	else if (request->state == SET_ON_TRIAL || put_on_trial(request->trial, request, &error))
		verdict = trial_judge(request->trial, lineup, &error);
	request->state = SET_ON_TRIAL;
	if (verdict == VERDICT_FAILED) {
		refuse(request, &error);
	} else if (verdict == VERDICT_PASSED) {
		accept(requests, lineup, request);
		/* Hand its pictures to the screen's own view before the trial releases them. */
		for_each_screen(screen, &lineup->screens)
			if (lineup_shown(lineup, screen))
				lineup_update(lineup, lineup_shown(lineup, screen), screen);
	}
}

/*
 * Whether later requests override some, but not all, of this one's values. In a joint trial it
 * could then pass on their values, and be applied only in part.
 */
static bool is_partly_hidden(const struct request *request)
{
	size_t hidden = 0;

	for_each_change(change, &request->changes) {
		const struct request *later = request->next;

		while (later && !(later->state == SET_WAITING &&
				  variables_is_given(&later->changes, change->name)))
			later = later->next;
		hidden += !!later;
	}
	return hidden && hidden < request->changes.count;
}

static bool pass_together(const struct requests *requests, const struct lineup *lineup)
{
	struct trial *trial = trial_create(lineup);
	struct scanout_error error;
	bool passes = trial;

	for_each_request(request, requests)
		if (passes && request->state == SET_WAITING)
			passes = (request->changes.count < 2 || !is_partly_hidden(request)) &&
				 put_on_trial(trial, request, NULL);
	passes = passes && trial_judge(trial, lineup, &error) == VERDICT_PASSED;
	trial_destroy(trial);
	return passes;
}

/* Values are tried together, and one by one only if one of them fails or has to wait. */
void requests_judge(struct requests *requests, struct lineup *lineup)
{
	const struct request *oldest = requests->first;
	bool are_passed;

	while (oldest && oldest->state != SET_WAITING)
		oldest = oldest->next;
	/* Wait briefly for the first slide, which may reject a value. */
	if (oldest && !lineup_shown(lineup, NULL) && lineup_has_slide_coming(lineup) &&
	    !lineup_has_reached(lineup, oldest->deadline))
		return;
	are_passed = oldest && pass_together(requests, lineup);
	for_each_request(request, requests)
		if (request->state == SET_WAITING && are_passed)
			accept(requests, lineup, request);
		else if (request->state <= SET_ON_TRIAL)
			judge_alone(requests, lineup, request);
}

void requests_advance(struct requests *requests, struct lineup *lineup)
{
	bool is_behind_sets = false;

	for_each_request(request, requests) {
		is_behind_sets |= request->state <= SET_ON_TRIAL &&
				  !lineup_has_reached(lineup, request->deadline);
		if (request->state == SYNC_BEHIND_SETS && !is_behind_sets &&
		    !lineup_has_slide_coming(lineup)) {
			request->state = SYNC_BEHIND_FRAMES;
			lineup->sync = request->ticket;
			lineup->due = lineup->now;
		}
		if (request->state == SYNC_BEHIND_FRAMES &&
		    frames_have_caught_up(lineup, request->ticket))
			request->state = DONE;
		if ((request->state == SYNC_BEHIND_SETS || request->state == SYNC_BEHIND_FRAMES) &&
		    lineup_has_reached(lineup, request->deadline))
			request->state = DONE;
	}
}

uint64_t requests_take_done(struct requests *requests, struct scanout_error *error)
{
	struct request **link = &requests->first, *request;
	uint64_t ticket;

	while (*link && (*link)->state != DONE)
		link = &(*link)->next;
	request = *link;
	if (!request)
		return 0;
	*link = request->next;
	requests->count--;
	requests->bytes -= request->size;
	error->code = SCANOUT_OK;
	errors_take(&request->refusal, error);
	ticket = request->ticket;
	destroy(request);
	return ticket;
}

void requests_finish(struct requests *requests)
{
	for (struct request *request = requests->first, *next; request; request = next) {
		next = request->next;
		destroy(request);
	}
	variables_finish(&requests->variables);
}
