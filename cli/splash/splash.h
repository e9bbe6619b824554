/* SPDX-License-Identifier: MIT */
/* The boot splash, and the parts that feed it. Each part starts as all zero. */
#ifndef CLI_SPLASH_SPLASH_H
#define CLI_SPLASH_SPLASH_H

#include "cli/control/commands.h"
#include "cli/splash/config.h"
#include "cli/splash/states.h"
#include "cli/splash/theme.h"

struct splash {
	const struct config *config;
	struct session session;
	struct control control;
	struct scanout_slide *theme;
	enum theme_source source;
	enum state state;
	struct callback timer;	  /* the state's */
	struct callback ready;	  /* for when no first frame comes */
	struct callback stand_in; /* for when the theme does not come */
	bool is_ready;

	double progress;	/* the highest from systemd */
	bool progress_is_given; /* by a client, who then has the say */
	char *first_message;	/* what the theme shows when no client has set one */

	struct manager *manager;
	struct fifo *fifo;
	struct passwords *passwords;
};

/* A failure has been reported. */
bool splash_run(const struct config *config);

/* Takes the step that states.c gives for the event. */
void splash_post(struct splash *splash, enum event event);

/* status.c: the variables that the splash sets. A failure is only logged. */
void splash_set(struct splash *splash, const char *name, const char *value);
bool splash_has(struct splash *splash, const char *name);
/* From 0 to 1. */
void status_take_boot_progress(struct splash *splash, double share);
/* A client has set ${progress}. */
void status_take_given_progress(struct splash *splash);
/* NULL takes the prompt down. */
void status_prompt(struct splash *splash, const char *question, const char *answer);
/* Says that the wait is too long. The names of the failed units have spaces between. */
void status_show_notice(struct splash *splash, const char *failed_units);
void status_clear_notice(struct splash *splash);
/* Forgets the boot's or the last update's progress and message. */
void status_stand_by(struct splash *splash);
/* Why the application is not there: "crash", "restart", "stop", or "yes" if that is not known. */
void status_set_absence(struct splash *splash, const char *reason);
/* As `set` requests, from the splash before this one. */
void status_inherit(struct splash *splash, char *requests);
/* Notes the theme's own message, to come back to after a client's. */
void status_keep_first_message(struct splash *splash);

/* commands.c: the requests that mean something of their own to a splash. */
extern const struct command splash_commands[];

/* firmware.c: puts the firmware's logo where the firmware had it. */
void firmware_place_logo(struct splash *splash);

/* manager.c: what systemd knows. Each answer goes to status.c, and with no systemd none comes. */
void manager_follow_boot(struct splash *splash);
void manager_ask_why_absent(struct splash *splash);
/* False if there is nobody to ask. */
bool manager_ask_failed_units(struct splash *splash);
void manager_close(struct splash *splash);

/* notify.c */
void notify(const char *state);
bool send_datagram(const char *path, const void *data, size_t size);

/* fifo.c: psplash's protocol. */
void fifo_open(struct splash *splash);
void fifo_close(struct splash *splash);

/* passwords.c: systemd's password requests, answered only while there is a screen to ask on. */
void passwords_start(struct splash *splash);
void passwords_stop(struct splash *splash);
void passwords_take_key(struct splash *splash, uint32_t key);

#endif
