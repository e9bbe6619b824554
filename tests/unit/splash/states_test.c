// SPDX-License-Identifier: MIT
/* The splash's table of states, with no display and no kernel. */
#include "cli/splash/states.h"
#include "tests/unit/support/test.h"

#define for_each_case(each_state, each_ending)                                       \
	for (enum state(each_state) = 0; (each_state) < STATE_ENDED; (each_state)++) \
		for (enum ending(each_ending) = 0; (each_ending) < ENDING_COUNT; (each_ending)++)

static enum state after(enum state state, enum event event, enum ending ending)
{
	return states_step(state, event, ending).next;
}

static void check_story(enum ending ending, const int (*steps)[2])
{
	enum state state = STATE_BOOTING;

	for (int i = 0; state != STATE_ENDED; i++) {
		state = after(state, (enum event)steps[i][0], ending);
		if (!CHECK((int)state == steps[i][1], "ending %d, step %d: %s", ending, i,
			   state_traits[state].name))
			return;
	}
}

static void each_ending_has_its_usual_life(void)
{
	check_story(ENDING_CONSOLE, (const int[][2]){ { EVENT_PROGRESS, STATE_BOOTING },
						      { EVENT_LEND, STATE_LENDING },
						      { EVENT_TIMEOUT, STATE_QUESTIONS },
						      { EVENT_TAKE_BACK, STATE_BOOTING },
						      { EVENT_FINISH, STATE_ENDED } });
	check_story(ENDING_CONSOLE, (const int[][2]){ { EVENT_RELEASE, STATE_HOLDING },
						      { EVENT_FINISH, STATE_HOLDING },
						      { EVENT_REPLACED, STATE_ENDED } });
	check_story(ENDING_KIOSK, (const int[][2]){ { EVENT_SHARE, STATE_SHARING },
						    { EVENT_FINISH, STATE_HOLDING },
						    { EVENT_TIMEOUT, STATE_HOLDING },
						    { EVENT_REPLACED, STATE_ENDED } });
	check_story(ENDING_KIOSK, (const int[][2]){ { EVENT_FINISH, STATE_HOLDING },
						    { EVENT_OVERDRAWN, STATE_STANDBY },
						    { EVENT_VACATED, STATE_ENDED } });
	check_story(ENDING_STANDBY, (const int[][2]){ { EVENT_FINISH, STATE_HOLDING },
						      { EVENT_REPLACED, STATE_STANDBY },
						      { EVENT_FINISH, STATE_STANDBY },
						      { EVENT_VACATED, STATE_HOLDING },
						      { EVENT_ESCAPE, STATE_CONSOLE },
						      { EVENT_REPLACED, STATE_STANDBY },
						      { EVENT_VACATED, STATE_HOLDING },
						      { EVENT_HAND_OVER, STATE_HANDED_OVER },
						      { EVENT_REPLACED, STATE_ENDED } });
}

static void escape_shows_the_console_wherever_the_picture_is_up(void)
{
	for_each_case(state, ending)
		CHECK(state == STATE_STANDBY ||
			      !state_traits[after(state, EVENT_ESCAPE, ending)].hides_console,
		      "%s, ending %d", state_traits[state].name, ending);
}

static void the_end_of_boot_always_frees_the_display(void)
{
	for_each_case(state, ending)
		CHECK(state == STATE_SHUTDOWN ||
			      !state_traits[after(state, EVENT_FINISH, ending)].owns_display,
		      "%s, ending %d", state_traits[state].name, ending);
}

static void a_running_application_is_left_in_peace(void)
{
	const struct traits *standby = &state_traits[STATE_STANDBY];

	CU_ASSERT(!standby->owns_display && !standby->reads_keys && !standby->timer);
	for (enum event event = 0; event < EVENT_COUNT; event++)
		CHECK(event == EVENT_VACATED || event == EVENT_HAND_OVER ||
			      after(STATE_STANDBY, event, ENDING_STANDBY) == STATE_STANDBY,
		      "event %d", event);
}

static void every_timer_leads_somewhere_and_the_end_is_final(void)
{
	for_each_case(state, ending)
		CHECK(!state_traits[state].timer ==
			      !states_step(state, EVENT_TIMEOUT, ending).action,
		      "%s", state_traits[state].name);
	for (enum event event = 0; event < EVENT_COUNT; event++)
		CU_ASSERT(states_step(STATE_ENDED, event, ENDING_STANDBY).action == ACTION_NONE);
}

const CU_TestInfo tests[] = {
	TEST(each_ending_has_its_usual_life),
	TEST(escape_shows_the_console_wherever_the_picture_is_up),
	TEST(the_end_of_boot_always_frees_the_display),
	TEST(a_running_application_is_left_in_peace),
	TEST(every_timer_leads_somewhere_and_the_end_is_final),
	CU_TEST_INFO_NULL,
};
