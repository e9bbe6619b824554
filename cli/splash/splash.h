/* SPDX-License-Identifier: MIT */
/* The boot splash, and the parts that feed it. Each part starts as all zero. */
#ifndef CLI_SPLASH_SPLASH_H
#define CLI_SPLASH_SPLASH_H

#include "base/util.h"
#include "cli/common/contents.h"
#include "cli/run/commands.h"
#include "cli/splash/config.h"
#include "cli/splash/states.h"
#include "cli/splash/theme.h"

enum echo {
	ECHO_DOTS,
	ECHO_TEXT,
	ECHO_NOTHING,
};

/* It is its asker's, who withdraws it unless it has been answered. */
struct question {
	struct question *next;
	char text[512];
	enum echo echo;
	bool asks_consoles; /* systemd has agents of its own for those */
	/* The text is wiped when this returns. */
	void (*answer)(void *context, const char *text);
	void *context;
};

struct splash {
	const struct config *config;
	struct runner runner;
	struct source source;
	struct contents inherited; /* the variables of the splash before this one */
	struct scanout_slide *theme;
	enum theme_source theme_source;
	enum state state;
	struct callback timer;	  /* the state's */
	struct callback ready;	  /* for when no first frame comes */
	struct callback stand_in; /* for when the theme does not come */
	bool is_ready, has_had_output;

	double progress;	/* the highest from systemd */
	bool progress_is_given; /* by a client, who then has the say */
	char fsck_hint[256];
	char *first_message; /* what the theme shows when no client has set one */

	struct manager *manager;
	struct fifo *fifo;
	struct passwords *passwords;
	struct plymouth *plymouth;
	struct prompt *prompt;
	struct question *questions; /* oldest first */
};

static inline struct splash *splash_of(struct source *source)
{
	return CONTAINER_OF(source, struct splash, source);
}

void splash_init(struct splash *splash, const struct config *config);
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
void status_prompt(struct splash *splash, const char *question, const char *answer,
		   bool has_caps_lock);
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
bool send_datagram(const char *path, const char *first, const char *second);

/* fifo.c: psplash's protocol. */
void fifo_open(struct splash *splash);
void fifo_close(struct splash *splash);

/* passwords.c: systemd's password requests, answered only while there is a screen to ask on. */
void passwords_start(struct splash *splash);
void passwords_stop(struct splash *splash);

/* prompt.c */
bool prompt_has_screen(const struct splash *splash);
void prompt_ask(struct splash *splash, struct question *question);
void prompt_withdraw(struct splash *splash, struct question *question);
/* Call it when the state or the outputs have changed. */
void prompt_follow(struct splash *splash);
/* False if no question is on screen. */
bool prompt_take_key(struct splash *splash, uint32_t key);
/* Gives the size of the key's character in UTF-8. */
size_t key_to_text(uint32_t key, char text[4]);

/* plymouth.c: Plymouth's socket. */
void plymouth_open(struct splash *splash);
/* Call it when the state has changed. */
void plymouth_follow(struct splash *splash);
void plymouth_take_key(struct splash *splash, uint32_t key);
/* Frees the socket's name at once, and hangs up on the clients at the loop's next turn. */
void plymouth_end(struct splash *splash);
void plymouth_close(struct splash *splash);

/* news.c: what Plymouth's clients have to tell, as variables. False for any other request. */
bool news_take(struct splash *splash, char verb, const char *text);

#endif
