// SPDX-License-Identifier: MIT
#include "player/requests.h"

#include <stdlib.h>
#include <string.h>

#include "base/error.h"
#include "base/trigger.h"
#include "player/frames.h"

/* No frame may ever come, as while a file hangs, so the wait for one has an end. */
#define LONGEST_WAIT	(2 * SECOND)
#define MAX_WAITING	8192
#define MAX_WAITING_MIB 16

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
	free(request->refusal);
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

static void run_work(void *context)
{
	struct request *request = context;

	request->work.run(request->work.context);
}

static void discard_work(void *context)
{
	struct request *request = context;

	if (request->work.discard)
		request->work.discard(request->work.context);
	destroy(request);
}

uint64_t requests_work(struct requests *requests, struct workers *workers, struct task work,
		       struct scanout_error *error)
{
	struct request *request = create(requests, WORKING, 0, error);

	if (!request)
		return 0;
	request->work = work;
	request->task = (struct task){ run_work, discard_work, .context = request };
	if (workers_start(workers, &request->task, error))
		return append(requests, request);
	destroy(request);
	return 0;
}

const char *requests_get(const struct requests *requests, const char *name)
{
	const char *value = variables_get(&requests->variables, name, false);

	for_each_request(request, requests)
		if (request->state <= SET_ON_TRIAL && !strcmp(request->name, name))
			value = request->value;
	return value;
}

void requests_advance(struct requests *requests, struct lineup *lineup)
{
	bool is_behind_sets = false;

	for_each_request(request, requests) {
		is_behind_sets |= request->state <= SET_ON_TRIAL;
		if (request->state == SYNC_BEHIND_SETS && !is_behind_sets &&
		    !lineup_has_slide_coming(lineup)) {
			request->state = SYNC_BEHIND_FRAMES;
			lineup->sync = request->ticket;
			lineup->due = lineup->now;
		}
		if (request->state == WORKING
			    ? !request->task.is_busy
			    : request->state == SYNC_BEHIND_FRAMES &&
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
	if (request->refusal)
		*error = *request->refusal;
	ticket = request->ticket;
	destroy(request);
	return ticket;
}

void requests_finish(struct requests *requests)
{
	for (struct request *request = requests->first, *next; request; request = next) {
		next = request->next;
		if (!request->task.is_busy)
			discard_work(request);
	}
	variables_finish(&requests->variables);
	variables_finish(&requests->before_trial);
}
