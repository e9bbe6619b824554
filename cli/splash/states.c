// SPDX-License-Identifier: MIT
/* The traits of each state, and the table of transitions. */
#include "cli/splash/states.h"

#include <stddef.h>

#define BIT(number) (1U << (number))
#define IN(name)    BIT(STATE_##name)
#define ANY	    (~0U)
#define IS(name)    BIT(ENDING_##name)

#define MID_BOOT (IN(BOOTING) | IN(SHARING) | IN(LENDING) | IN(QUESTIONS))
#define WAITING	 (IN(BOOTING) | IN(SHARING) | IN(HOLDING))
#define SAME	 STATE_COUNT

/* clang-format off */
const struct traits state_traits[STATE_COUNT] = {
	/*                       name           owns   hides  reads  timer */
	[STATE_BOOTING]     = { "booting",      true,  true,  true,  TIMER_TIMEOUT },
	[STATE_SHARING]     = { "sharing",      false, true,  true,  TIMER_TIMEOUT },
	[STATE_LENDING]     = { "lending",      true,  true,  false, TIMER_LENDING },
	[STATE_QUESTIONS]   = { "questions",    true,  false, false, TIMER_NONE },
	[STATE_HOLDING]     = { "holding",      false, true,  false, TIMER_TIMEOUT },
	[STATE_STANDBY]     = { "standby",      false, true,  false, TIMER_NONE },
	[STATE_CONSOLE]     = { "console",      false, false, false, TIMER_NONE },
	[STATE_HANDED_OVER] = { "handed-over",  false, true,  false, TIMER_HAND_OVER },
	[STATE_SHUTDOWN]    = { "shutdown",     true,  true,  true,  TIMER_NONE },
	[STATE_ENDED]       = { "ended",        false, false, false, TIMER_NONE },
};

/* The first matching row wins. */
static const struct transition {
	enum event event;
	unsigned states, endings;
	struct step step;
} transitions[] = {
	{ EVENT_SHARE,     IN(BOOTING),              ANY,         { STATE_SHARING, ACTION_ENTER } },
	{ EVENT_PROGRESS,  WAITING,                  ANY,         { SAME, ACTION_RESTART_TIMER } },

	{ EVENT_TIMEOUT,   WAITING,                  ANY,         { SAME, ACTION_SHOW_NOTICE } },
	{ EVENT_TIMEOUT,   IN(LENDING),              ANY,         { STATE_QUESTIONS, ACTION_ENTER } },
	{ EVENT_TIMEOUT,   IN(HANDED_OVER),          ANY,         { STATE_ENDED, ACTION_ENTER } },

	{ EVENT_FINISH,    MID_BOOT | IN(SHUTDOWN),  IS(CONSOLE), { STATE_ENDED, ACTION_ENTER } },
	{ EVENT_FINISH,    MID_BOOT,                 ANY,         { STATE_HOLDING, ACTION_ENTER } },
	{ EVENT_RELEASE,   MID_BOOT | IN(SHUTDOWN),  ANY,         { STATE_HOLDING, ACTION_ENTER } },
	{ EVENT_DEACTIVATE, MID_BOOT | IN(SHUTDOWN), ANY,         { STATE_HOLDING, ACTION_ENTER } },
	{ EVENT_REACTIVATE, IN(HOLDING),             ANY,         { STATE_BOOTING, ACTION_ENTER } },
	{ EVENT_QUIT,      ~IN(STANDBY),             ANY,         { STATE_ENDED, ACTION_ENTER } },

	{ EVENT_REPLACED,  IN(SHUTDOWN),             ANY,         { SAME, ACTION_NONE } },
	{ EVENT_REPLACED,  IN(HANDED_OVER),          ANY,         { STATE_ENDED, ACTION_ENTER } },
	{ EVENT_REPLACED,  ANY,                      IS(STANDBY), { STATE_STANDBY, ACTION_ENTER } },
	{ EVENT_REPLACED,  ANY,                      ANY,         { STATE_ENDED, ACTION_ENTER } },
	{ EVENT_OVERDRAWN, IN(SHUTDOWN),             ANY,         { SAME, ACTION_NONE } },
	{ EVENT_OVERDRAWN, IN(HANDED_OVER),          ANY,         { STATE_ENDED, ACTION_ENTER } },
	{ EVENT_OVERDRAWN, ANY,                      ANY,         { STATE_STANDBY, ACTION_ENTER } },
	{ EVENT_VACATED,   IN(STANDBY),              IS(STANDBY), { STATE_HOLDING, ACTION_ENTER } },
	{ EVENT_VACATED,   IN(STANDBY),              ANY,         { STATE_ENDED, ACTION_ENTER } },
	{ EVENT_VACATED,   IN(SHUTDOWN),             ANY,         { SAME, ACTION_ENTER } },

	{ EVENT_ESCAPE,    IN(LENDING),              ANY,         { STATE_QUESTIONS, ACTION_ENTER } },
	{ EVENT_ESCAPE,    WAITING,                  IS(STANDBY), { STATE_CONSOLE, ACTION_ENTER } },
	{ EVENT_ESCAPE,    WAITING | IN(HANDED_OVER) | IN(SHUTDOWN),
	                                             ANY,         { STATE_ENDED, ACTION_ENTER } },

	{ EVENT_LEND,      IN(BOOTING) | IN(SHARING), ANY,        { STATE_LENDING, ACTION_ENTER } },
	{ EVENT_TAKE_BACK, IN(LENDING) | IN(QUESTIONS), ANY,      { STATE_BOOTING, ACTION_ENTER } },

	{ EVENT_HAND_OVER, IN(STANDBY),              ANY,         { STATE_ENDED, ACTION_LEAVE_COVERED } },
	{ EVENT_HAND_OVER, IN(CONSOLE) | IN(QUESTIONS), ANY,      { STATE_ENDED, ACTION_ENTER } },
	{ EVENT_HAND_OVER, ~IN(HANDED_OVER),         ANY,         { STATE_HANDED_OVER, ACTION_ENTER } },
};
/* clang-format on */

struct step states_step(enum state state, enum event event, enum ending ending)
{
	const struct transition *row = transitions;
	const struct transition *end = row + sizeof(transitions) / sizeof(*row);

	for (; state != STATE_ENDED && row < end; row++)
		if (row->event == event && row->states & BIT(state) && row->endings & BIT(ending))
			return (struct step){ row->step.next == SAME ? state : row->step.next,
					      row->step.action };
	return (struct step){ state, ACTION_NONE };
}
