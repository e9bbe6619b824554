/* SPDX-License-Identifier: MIT */
/* The state machine as its parts see it. splash.c runs it, and they only read it and post to it. */
#ifndef CLI_SPLASH_MACHINE_H
#define CLI_SPLASH_MACHINE_H

#include "cli/common/loop.h"
#include "cli/splash/states.h"

struct machine {
	enum state state;
	struct callback timer; /* the state's */
	void (*take_step)(struct machine *machine, enum event event);
};

/* The step is taken before this returns. */
static inline void machine_post(struct machine *machine, enum event event)
{
	machine->take_step(machine, event);
}

#endif
