// SPDX-License-Identifier: MIT
#include "player/faults.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/trigger.h"

/* A fault that stays away for this long has passed. */
#define QUIET_SPELL (60 * SECOND)
#define MAX_UNTOLD  256

/* The message without its FILE:LINE, since a script's fault has a new line in each frame. */
static const char *cause_of(const char *message)
{
	int length = 0;

	sscanf(message, "%*[^:]:%*[0-9]:%n", &length);
	return message + length;
}

static bool is_repeat(const struct remembered_fault *known, const char *message, uint64_t revision)
{
	return known->revision == revision ? !strcmp(known->message, message)
					   : !strcmp(cause_of(known->message), cause_of(message));
}

/* Tells whether it is news. */
static bool remember(struct faults *faults, const char *message, uint64_t revision)
{
	struct remembered_fault *oldest = faults->remembered;
	int64_t now = clock_now();

	for (size_t i = 0; i < MAX_REMEMBERED_FAULTS; i++) {
		struct remembered_fault *known = &faults->remembered[i];

		if (known->message && now - known->time < QUIET_SPELL &&
		    is_repeat(known, message, revision)) {
			known->time = now;
			return false;
		}
		if (known->time < oldest->time)
			oldest = known;
	}
	free(oldest->message);
	*oldest = (struct remembered_fault){ strdup(message), revision, now };
	return true;
}

void faults_add(struct faults *faults, enum scanout_player_event_type type,
		const struct scanout_error *error, uint64_t revision)
{
	struct fault **link = &faults->untold;

	if (faults->untold_count == MAX_UNTOLD || !remember(faults, error->message, revision))
		return;
	while (*link)
		link = &(*link)->next;
	*link = malloc(sizeof(**link));
	if (!*link)
		return;
	**link = (struct fault){ .type = type, .error = *error };
	faults->untold_count++;
}

enum scanout_player_event_type faults_take(struct faults *faults, struct scanout_error *error)
{
	struct fault *fault = faults->untold;
	enum scanout_player_event_type type;

	if (!fault)
		return SCANOUT_PLAYER_NONE;
	type = fault->type;
	*error = fault->error;
	faults->untold = fault->next;
	faults->untold_count--;
	free(fault);
	return type;
}

void faults_finish(struct faults *faults)
{
	struct scanout_error unused;

	while (faults_take(faults, &unused))
		continue;
	for (size_t i = 0; i < MAX_REMEMBERED_FAULTS; i++)
		free(faults->remembered[i].message);
}
