/* SPDX-License-Identifier: MIT */
/*
 * A client of systemd's private socket, which exists long before D-Bus does. Every call is
 * asynchronous: PID 1 may be busy for seconds, and a prompt must stay responsive.
 */
#ifndef CLI_SPLASH_MANAGER_H
#define CLI_SPLASH_MANAGER_H

#include "cli/splash/status.h"

/* Why the application is absent, judged by one unit, from the weakest evidence to the strongest. */
enum absence {
	NO_EVIDENCE,
	NOTHING_RUNS,
	RUNS_AGAIN,
	STOPPING,
	STARTING,
	CRASHED,
};

/* Set `status`, which receives the answers. Without systemd there are none. */
struct manager {
	struct status *status;

	/* Open only while there is a query, since systemd sends job signals unasked. */
	bool is_open;
	struct callback callback;
	struct sd_bus *bus;
	bool follows_boot, is_asking_progress;
	int pending_calls;    /* not yet answered */
	enum absence absence; /* the strongest in the answers so far */
	int failures;
	double share, slack;
};

void manager_follow_boot(struct manager *manager);
void manager_ask_why_absent(struct manager *manager);
/* Returns false if systemd cannot be reached. */
bool manager_ask_failed_units(struct manager *manager);
void manager_close(struct manager *manager);

#endif
