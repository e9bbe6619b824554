/* SPDX-License-Identifier: MIT */
/* The boot splash, and the parts that feed it. Each part starts as all zero. */
#ifndef CLI_SPLASH_SPLASH_H
#define CLI_SPLASH_SPLASH_H

#include "cli/player/player.h"
#include "cli/splash/config.h"

struct splash {
	const struct config *config;
	struct player player;
	struct watch ready;   /* for when no first frame comes */
	struct watch overdue; /* the boot, the application or the next splash */
	bool is_ready, has_ended, handed_over;
	bool wants_release; /* whenever there is nothing that has to be seen */
	bool has_notice, has_prompt;
	struct watch
		let_go; /* once the frame with this ticket has shown, or it has been tried enough */
	uint64_t let_go_ticket;
	int let_go_tries;

	double progress;	/* the highest from systemd */
	bool progress_is_given; /* by a client, who then has the say */

	struct boot *boot;
	struct fifo *fifo;
	struct passwords *passwords;
};

/* A failure has been reported. */
bool splash_run(const struct config *config);

/* A failure is only logged. */
void splash_set(struct splash *splash, const char *name, const char *value);
/* From 0 to 1. */
void splash_take_boot_progress(struct splash *splash, double share);
void splash_take_given_progress(struct splash *splash, int percent);
/* Boot has ended: give the console back, or in kiosk mode hold the picture. */
void splash_finish(struct splash *splash);
/* NULL takes the prompt down. */
void splash_prompt(struct splash *splash, const char *question, const char *answer);

/* theme.c. A theme that is broken is logged, and the built-in one plays instead. */
bool theme_play(struct splash *splash);
bool theme_dress(void *splash, struct act *act, bool is_picture, struct scanout_error *error);

/* firmware.c: the logo that the firmware showed. */
const char *firmware_logo(void);
void firmware_place_logo(struct splash *splash);

/* boot.c: what systemd knows. */
void boot_follow(struct splash *splash);
void boot_stop(struct splash *splash);
/* Their names with spaces between; "" if there are none, or if that cannot be told. */
void boot_failed_units(char *names, size_t size);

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
