/* SPDX-License-Identifier: MIT */
/* The state machine's interface. splash.c runs it; the other parts read it and post events. */
#ifndef CLI_SPLASH_MACHINE_H
#define CLI_SPLASH_MACHINE_H

#include "cli/common/loop.h"
#include "cli/splash/states.h"

struct machine {
	enum state state;
	struct callback timer; /* the current state's timeout */
	void (*take_step)(struct machine *machine, enum event event);
};

/* The step is taken before this returns. */
static inline void machine_post(struct machine *machine, enum event event)
{
	machine->take_step(machine, event);
}

#endif
