/* SPDX-License-Identifier: MIT */
/*
 * Asks systemd itself, on its private socket, which is there long before D-Bus is. Nothing here
 * waits: PID 1 may be busy for seconds, and a prompt must stay responsive.
 */
#ifndef CLI_SPLASH_MANAGER_H
#define CLI_SPLASH_MANAGER_H

#include "cli/splash/status.h"

/* What a unit says of why the application is away, from the weakest evidence to the strongest. */
enum absence {
	NOT_TOLD,
	NOTHING_RUNS,
	RUNS_AGAIN,
	STOPPING,
	STARTING,
	CRASHED,
};

/* Set `status`, which gets each answer. With no systemd none comes. */
struct manager {
	struct status *status;

	/* It is open only while there is something to ask, since signals about jobs come unasked.
	 */
	bool is_open;
	struct callback callback;
	struct sd_bus *bus;
	bool follows_boot, is_asking_progress;
	int other_questions;  /* not yet answered */
	enum absence absence; /* the strongest in the answers so far */
	int failures;
	double share, slack;
};

void manager_follow_boot(struct manager *manager);
void manager_ask_why_absent(struct manager *manager);
/* False if there is nobody to ask. */
bool manager_ask_failed_units(struct manager *manager);
void manager_close(struct manager *manager);

#endif
