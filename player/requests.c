// SPDX-License-Identifier: MIT
#include "player/requests.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "player/frames.h"
#include "player/trial.h"

/* No frame may ever come, as while a file hangs, so the wait for one has an end. */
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
	const char *value;
	char name[];
};

#define for_each_request(each, requests) \
	for (struct request * (each) = (requests)->first; (each); (each) = (each)->next)

static struct request *create(const struct requests *requests, enum request_state state,
			      size_t text_size, struct scanout_error *error)
{
	struct request *request;

	if (requests->count == MAX_WAITING || requests->bytes > MAX_WAITING_MIB << 20) {
		error_set(
			error, SCANOUT_ERROR_BUSY,
			"over the limit of %d changes or %d MiB waiting for a slow scene; try later",
			MAX_WAITING, MAX_WAITING_MIB);
		return NULL;
	}
	request = calloc(1, sizeof(*request) + text_size);
	if (request)
		*request = (struct request){ .state = state,
					     .deadline = clock_now() + LONGEST_WAIT,
					     .size = text_size };
	else
		fail_memory(error);
	return request;
}

static uint64_t append(struct requests *requests, struct request *request)
{
	struct request **link = &requests->first;

	while (*link)
		link = &(*link)->next;
	*link = request;
	requests->count++;
	requests->bytes += request->size;
	return request->ticket = ++requests->last_ticket;
}

static void destroy(struct request *request)
{
	errors_clear(&request->refusal);
	trial_destroy(request->trial);
	free(request);
}

static bool check_variable(const struct requests *requests, const char *name, const char *value,
			   struct scanout_error *error)
{
	struct variables scratch = { 0 };
	bool is_valid = variables_give(&scratch, name, value, error);

	variables_finish(&scratch);
	if (is_valid && requests->variables.count >= SCANOUT_MAX_PLAYER_VARIABLES &&
	    !variables_get(&requests->variables, name, false))
		return fail(error, SCANOUT_ERROR_LIMIT,
			    "over the limit of %d variables; reuse names",
			    SCANOUT_MAX_PLAYER_VARIABLES);
	return is_valid;
}

uint64_t requests_set(struct requests *requests, const char *name, const char *value,
		      struct scanout_error *error)
{
	size_t name_size = strlen(name) + 1, value_size = strlen(value) + 1;
	struct request *request =
		check_variable(requests, name, value, error)
			? create(requests, SET_WAITING, name_size + value_size, error)
			: NULL;

	if (!request)
		return 0;
	memcpy(request->name, name, name_size);
	request->value = memcpy(request->name + name_size, value, value_size);
	return append(requests, request);
}

uint64_t requests_sync(struct requests *requests, struct scanout_error *error)
{
	struct request *request = create(requests, SYNC_BEHIND_SETS, 0, error);

	return request ? append(requests, request) : 0;
}

const char *requests_get(const struct requests *requests, const char *name)
{
	const char *value = variables_get(&requests->variables, name, false);

	for_each_request(request, requests)
		if (request->state <= SET_ON_TRIAL && !strcmp(request->name, name))
			value = request->value;
	return value;
}

static void refuse(struct request *request, const struct scanout_error *error)
{
	request->state = DONE;
	errors_add(&request->refusal, error);
}

/* An earlier value for that name, whose picture has yet to come, has been overtaken. */
static void accept(struct requests *requests, struct lineup *lineup, struct request *request)
{
	struct scanout_error error;

	for (struct request *old = requests->first; old != request; old = old->next)
		if (old->state == SET_ON_TRIAL && !strcmp(old->name, request->name))
			old->state = DONE;
	request->state = DONE;
	if (!variables_give(&requests->variables, request->name, request->value, &error)) {
		refuse(request, &error);
		return;
	}
	for_each_slide(slide, lineup)
		if (!live_scene_set(slide->live, request->name, request->value, &error))
			live_scene_tell(slide->live, &slide->live->troubles, &error);
}

static void judge_alone(struct requests *requests, struct lineup *lineup, struct request *request)
{
	struct scanout_error error;
	enum verdict verdict = VERDICT_FAILED;

	if (request->state == SET_WAITING && !(request->trial = trial_create(lineup)))
		fail_memory(&error);
	else if (request->state == SET_ON_TRIAL ||
		 trial_set(request->trial, request->name, request->value, &error))
		verdict = trial_judge(request->trial, lineup, &error);
	request->state = SET_ON_TRIAL;
	if (verdict == VERDICT_FAILED) {
		refuse(request, &error);
	} else if (verdict == VERDICT_PASSED) {
		accept(requests, lineup, request);
		/* Its pictures go to the screen's own view before the trial lets go of them. */
		for_each_screen(screen, &lineup->screens)
			if (lineup_shown(lineup, screen))
				lineup_update(lineup, lineup_shown(lineup, screen), screen);
	}
}

static bool pass_together(const struct requests *requests, const struct lineup *lineup)
{
	struct trial *trial = trial_create(lineup);
	struct scanout_error error;
	bool passes = trial;

	for_each_request(request, requests)
		if (passes && request->state == SET_WAITING)
			passes = trial_set(trial, request->name, request->value, NULL);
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
	/* The first slide is worth a short wait, since it may object. */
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
