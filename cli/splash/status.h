/* SPDX-License-Identifier: MIT */
/* What the splash tells its theme: progress, notices, prompts, and why the application is away. */
#ifndef CLI_SPLASH_STATUS_H
#define CLI_SPLASH_STATUS_H

#include "cli/run/runner.h"
#include "cli/splash/config.h"
#include "cli/splash/machine.h"

/* Set the first three members. The other parts reach those through it. */
struct status {
	const struct config *config;
	struct runner *runner;
	struct machine *machine;

	double progress;	/* the highest from systemd */
	bool progress_is_given; /* by a client, who then has the say */
	char *first_message;	/* what the theme shows when no client has set one */
};

void status_finish(struct status *status);

/* A failure is only logged. */
void status_set(struct status *status, const char *name, const char *value);
bool status_has(struct status *status, const char *name);
/* From 0 to 1. */
void status_take_boot_progress(struct status *status, double share);
/* A client has set ${progress}. */
void status_take_given_progress(struct status *status);
/* NULL takes the prompt down. */
void status_prompt(struct status *status, const char *question, const char *answer,
		   bool has_caps_lock);
/* Says that the wait is too long. The names of the failed units have spaces between. */
void status_show_notice(struct status *status, const char *failed_units);
void status_clear_notice(struct status *status);
/* Forgets the boot's or the last update's progress and message. */
void status_stand_by(struct status *status);
/* Why the application is not there: "crash", "restart", "stop", or "yes" if that is not known. */
void status_set_absence(struct status *status, const char *reason);
/* As `set` requests, from the splash before this one. */
void status_inherit(struct status *status, char *requests);
/* Notes the theme's own message, to come back to after a client's. */
void status_keep_first_message(struct status *status);
void status_restore_message(struct status *status);

#endif
