/* SPDX-License-Identifier: MIT */
/* The theme's variables: progress, notices, prompts, and why the application is absent. */
#ifndef CLI_SPLASH_STATUS_H
#define CLI_SPLASH_STATUS_H

#include "cli/run/runner.h"
#include "cli/splash/config.h"
#include "cli/splash/machine.h"

/* Set the first three members. The splash's other parts reach them through this struct. */
struct status {
	const struct config *config;
	struct runner *runner;
	struct machine *machine;

	double progress;	/* the highest from systemd */
	bool progress_is_given; /* by a client, which overrides systemd's */
	char *first_message;	/* what the theme shows when no client has set one */
};

void status_finish(struct status *status);

/* A failure is only logged. */
void status_set(struct status *status, const char *name, const char *value);
bool status_has(struct status *status, const char *name);
/* Takes systemd's progress, from 0 to 1. */
void status_take_boot_progress(struct status *status, double share);
/* Call after a client has set ${progress}. */
void status_take_given_progress(struct status *status);
/* A NULL question hides the prompt. */
void status_prompt(struct status *status, const char *question, const char *answer,
		   bool has_caps_lock);
/* Shows the timeout notice. `failed_units` is a list of names separated by spaces. */
void status_show_notice(struct status *status, const char *failed_units);
void status_clear_notice(struct status *status);
/* Forgets the boot's or the last update's progress and message. */
void status_stand_by(struct status *status);
/* `reason` is "crash", "restart", "stop", or "yes" if it is not known. */
void status_set_absence(struct status *status, const char *reason);
/* Applies the `set` requests that the previous splash sent. Modifies `requests`. */
void status_inherit(struct status *status, char *requests);
/* Saves the theme's own message, for status_restore_message(). */
void status_keep_first_message(struct status *status);
void status_restore_message(struct status *status);

#endif
