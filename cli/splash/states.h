/* SPDX-License-Identifier: MIT */
/* The splash's state machine, which needs no display. docs/architecture.md has a diagram. */
#ifndef CLI_SPLASH_STATES_H
#define CLI_SPLASH_STATES_H

#include <stdbool.h>

enum state {
	STATE_BOOTING,
	STATE_SHARING,	   /* booting, with the display free from the start */
	STATE_LENDING,	   /* another program may ask questions on the terminal */
	STATE_QUESTIONS,   /* that program seems to be asking, so the console is shown */
	STATE_HOLDING,	   /* the picture waits for an application */
	STATE_STANDBY,	   /* the application has the screen */
	STATE_CONSOLE,	   /* the console has the screen, until an application draws */
	STATE_HANDED_OVER, /* the picture waits for the next splash */
	STATE_SHUTDOWN,
	STATE_ENDED,
	STATE_COUNT
};

enum event {
	EVENT_SHARE, /* `release = yes` */
	EVENT_PROGRESS,
	EVENT_TIMEOUT,
	EVENT_FINISH, /* boot has ended */
	EVENT_RELEASE,
	EVENT_REPLACED,	 /* another program has shown a frame */
	EVENT_OVERDRAWN, /* another program has drawn in the console's own buffer */
	EVENT_VACATED,	 /* that program has gone again */
	EVENT_ESCAPE,	 /* the console is wanted */
	EVENT_LEND,
	EVENT_TAKE_BACK,
	EVENT_HAND_OVER,
	/* From Plymouth's clients. DEACTIVATE is a release that leaves the socket open. */
	EVENT_DEACTIVATE,
	EVENT_REACTIVATE,
	EVENT_QUIT,
	EVENT_COUNT
};

/* The setting `end`. */
enum ending {
	ENDING_CONSOLE,
	ENDING_KIOSK,
	ENDING_STANDBY,
	ENDING_COUNT
};

enum action {
	ACTION_NONE, /* the event means nothing in this state */
	ACTION_ENTER,
	ACTION_RESTART_TIMER,
	ACTION_SHOW_NOTICE,
	ACTION_LEAVE_COVERED, /* enter, and keep the console hidden for the next splash */
};

struct step {
	enum state next;
	enum action action;
};

struct step states_step(enum state state, enum event event, enum ending ending);

enum timer {
	TIMER_NONE,
	TIMER_TIMEOUT, /* the setting `timeout` */
	TIMER_LENDING,
	TIMER_HAND_OVER,
};

/* What holds for as long as a state lasts. */
struct traits {
	const char *name;
	bool owns_display, hides_console;
	bool reads_keys; /* and so can ask for a password */
	enum timer timer;
};

extern const struct traits state_traits[STATE_COUNT];

#endif
