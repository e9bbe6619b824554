// SPDX-License-Identifier: MIT
#include "player/trials.h"

#include <stdlib.h>

#include "scene/scene.h"

static void refuse(struct request *request, const struct scanout_error *error)
{
	request->state = DONE;
	request->refusal = malloc(sizeof(*error));
	if (request->refusal)
		*request->refusal = *error;
}

static void accept(struct requests *requests, struct lineup *lineup, struct request *request)
{
	struct scanout_error error;

	if (!variables_give(&requests->variables, request->name, request->value, &error)) {
		refuse(request, &error);
		return;
	}
	for_each_slide(slide, lineup)
		if (!slide->has_failed && !(request->state == SET_ON_TRIAL && slide->trial))
			variables_give(&slide->waiting_variables, request->name, request->value,
				       NULL);
	request->state = DONE;
}

static void take_back(const struct variables *before, struct scanout_slide *slide)
{
	for (size_t i = 0; i < before->count; i++)
		if (before->list[i]->given)
			variables_give(&slide->waiting_variables, before->list[i]->name,
				       before->list[i]->value, NULL);
	slide->is_unfit = true;
}

void trials_judge(struct requests *requests, struct lineup *lineup)
{
	const struct scanout_error *objection = NULL;
	size_t count = 0;

	for_each_slide(slide, lineup) {
		if (slide->stage == SLIDE_UP && slide->trial == TRIAL_UNDER_WAY)
			return;
		if (slide->trial == TRIAL_FAILED)
			objection = &slide->failure;
	}
	for_each_request(request, requests)
		count += request->state == SET_ON_TRIAL;
	for_each_request(request, requests) {
		if (request->state != SET_ON_TRIAL)
			continue;
		if (!objection) {
			accept(requests, lineup, request);
		} else if (count == 1) {
			refuse(request, objection);
		} else {
			request->state = SET_WAITING;
			requests->tried_singly = request->ticket;
		}
	}
	for_each_slide(slide, lineup) {
		if (objection && slide->trial)
			take_back(&requests->before_trial, slide);
		slide->trial = TRIAL_NONE;
	}
	variables_finish(&requests->before_trial);
}

static bool can_try(const struct scanout_slide *slide)
{
	return slide->stage == SLIDE_UP && (slide->task.is_busy || slide->views);
}

static void put_on_trial(struct requests *requests, struct lineup *lineup, struct request *request,
			 const struct scanout_scene *scene)
{
	const char *name = request->name;
	struct scanout_error error;
	bool is_set = variables_is_given(&requests->before_trial, name) ||
		      variables_give(&requests->before_trial, name,
				     variables_get(&scene->variables, name, false), &error);

	for_each_slide(slide, lineup) {
		if (!is_set || !can_try(slide))
			continue;
		is_set = scanout_scene_set(slide->scene, name, request->value, &error);
		slide->trial = TRIAL_UNDER_WAY;
	}
	request->state = SET_ON_TRIAL;
	if (!is_set)
		refuse(request, &error);
}

/* Values are tried together, and one by one only after a refusal. */
void trials_start(struct requests *requests, struct lineup *lineup)
{
	bool awaits_first = !lineup_shown(lineup, NULL) && lineup_has_slide_coming(lineup);
	const struct scanout_scene *scene = NULL;

	for_each_slide(slide, lineup) {
		if (slide->trial || (can_try(slide) && slide->task.is_busy))
			return;
		if (can_try(slide))
			scene = slide->scene;
	}
	for_each_request(request, requests) {
		if (request->state != SET_WAITING)
			continue;
		if (scene)
			put_on_trial(requests, lineup, request, scene);
		else if (awaits_first && !lineup_has_reached(lineup, request->deadline))
			return;
		else
			accept(requests, lineup, request);
		if (scene && request->ticket <= requests->tried_singly)
			return;
	}
}
