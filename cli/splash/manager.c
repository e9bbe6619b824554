// SPDX-License-Identifier: MIT
/*
 * Asks systemd itself, on its private socket, which is there long before D-Bus is. Nothing here
 * waits: PID 1 may be busy for seconds, and a prompt must stay responsive.
 */
#include "cli/splash/splash.h"

#if WITH_SYSTEMD

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <systemd/sd-bus.h>
#include <systemd/sd-daemon.h>

#include "cli/common/report.h"

#define PRIVATE_SOCKET "unix:path=/run/systemd/private"
#define SERVICE	       "org.freedesktop.systemd1"
#define OBJECT	       "/org/freedesktop/systemd1"
#define MANAGER	       SERVICE ".Manager"
#define PROPERTIES     "org.freedesktop.DBus.Properties"
#define RELEASE_UNIT   OBJECT "/unit/scanout_2drelease_2eservice"
#define UNIT_FIELDS    "(ssssssouso)"

/* Progress sends no signal when it changes. It is asked for less often while it stands still. */
#define POLL_SECONDS	      0.25
#define SLOWEST_POLL_SECONDS  1
#define MAX_FAILURES	      40
#define MAX_MESSAGES_PER_POLL 4096
#define CALL_MICROSECONDS     5000000

/* It lasts only while there is something to ask, since signals about every job come unasked. */
struct manager {
	struct callback callback;
	sd_bus *bus;
	bool follows_boot, is_asking_progress;
	int other_questions; /* not yet answered */
	int failures;
	double share, slack;
};

struct unit {
	const char *name, *active, *sub, *job;
};

/* The socket is not promised to stay, so the system bus is the second choice. */
static sd_bus *connect_to_systemd(void)
{
	sd_bus *bus = NULL;

	if (sd_bus_new(&bus) < 0 || sd_bus_set_address(bus, PRIVATE_SOCKET) < 0 ||
	    sd_bus_start(bus) < 0) {
		bus = sd_bus_close_unref(bus);
		if (sd_bus_open_system(&bus) < 0)
			return NULL;
	}
	sd_bus_set_method_call_timeout(bus, CALL_MICROSECONDS);
	return bus;
}

static int take_progress(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct splash *splash = context;
	struct manager *manager = splash->manager;
	double share;

	(void)unused;
	manager->is_asking_progress = false;
	if (sd_bus_message_read(answer, "v", "d", &share) <= 0) {
		manager->failures++;
		return 0;
	}
	manager->failures = 0;
	manager->slack = share != manager->share ? 0 : manager->slack + POLL_SECONDS;
	manager->share = share;
	manager->follows_boot = share < 1;
	status_take_boot_progress(splash, share);
	return 0;
}

static void take_turn(void *context)
{
	struct splash *splash = context;
	struct manager *manager = splash->manager;
	int result = 1;

	if (!manager->bus)
		manager->bus = connect_to_systemd();
	for (int i = 0; result > 0 && i < MAX_MESSAGES_PER_POLL; i++)
		result = manager->bus ? sd_bus_process(manager->bus, NULL) : -1;
	if (result >= 0 && manager->follows_boot && !manager->is_asking_progress) {
		result = sd_bus_call_method_async(manager->bus, NULL, SERVICE, OBJECT, PROPERTIES,
						  "Get", take_progress, splash, "ss", MANAGER,
						  "Progress");
		manager->is_asking_progress = true;
	}
	if (result < 0) {
		/* As happens when systemd executes itself again. */
		manager->bus = sd_bus_close_unref(manager->bus);
		manager->is_asking_progress = false;
		manager->other_questions = 0;
		manager->failures++;
	}
	if (manager->follows_boot && manager->failures > MAX_FAILURES) {
		report("systemd does not answer, so there is no progress to show");
		manager->follows_boot = false;
	}
	manager->callback.due =
		clock_after(manager->other_questions
				   ? POLL_SECONDS / 5
				   : fmin(POLL_SECONDS + manager->slack, SLOWEST_POLL_SECONDS));
	if (!manager->follows_boot && !manager->other_questions)
		manager_close(splash);
}

static struct manager *open_manager(struct splash *splash)
{
	if (!splash->manager && splash->config->on_system && sd_booted() > 0 &&
	    (splash->manager = allocate(sizeof(*splash->manager), NULL)))
		loop_add(&splash->runner.loop, &splash->manager->callback, -1, take_turn, splash);
	if (!splash->manager)
		return NULL;
	if (!splash->manager->bus)
		splash->manager->bus = connect_to_systemd();
	splash->manager->callback.due = clock_now();
	return splash->manager;
}

void manager_close(struct splash *splash)
{
	if (!splash->manager)
		return;
	loop_remove(&splash->runner.loop, &splash->manager->callback);
	sd_bus_close_unref(splash->manager->bus);
	free(splash->manager);
	splash->manager = NULL;
}

void manager_follow_boot(struct splash *splash)
{
	if (open_manager(splash))
		splash->manager->follows_boot = true;
}

/* For the result of sending a question. */
static bool count_question(struct manager *manager, int result)
{
	manager->other_questions += result >= 0;
	return result >= 0;
}

static bool open_list(struct splash *splash, sd_bus_message *answer)
{
	splash->manager->other_questions--;
	return sd_bus_message_enter_container(answer, 'a', UNIT_FIELDS) > 0;
}

static bool read_unit(sd_bus_message *answer, struct unit *unit)
{
	return sd_bus_message_read(answer, UNIT_FIELDS, &unit->name, NULL, NULL, &unit->active,
				   &unit->sub, NULL, NULL, NULL, &unit->job, NULL) > 0;
}

static int take_failed_units(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct splash *splash = context;
	char names[600] = "";
	struct unit unit;

	(void)unused;
	for (bool more = open_list(splash, answer); more && read_unit(answer, &unit);)
		snprintf(strchr(names, '\0'), sizeof(names) - strlen(names), "%s%s",
			 *names ? " " : "", unit.name);
	/* The wait may have ended meanwhile. */
	if (state_traits[splash->state].timer == TIMER_TIMEOUT && splash->timer.due == NEVER)
		status_show_notice(splash, names);
	return 0;
}

bool manager_ask_failed_units(struct splash *splash)
{
	struct manager *manager = open_manager(splash);

	return manager && manager->bus &&
	       count_question(manager,
			      sd_bus_call_method_async(manager->bus, NULL, SERVICE, OBJECT, MANAGER,
						       "ListUnitsFiltered", take_failed_units,
						       splash, "as", 1, "failed"));
}

/* From the weakest evidence to the strongest. */
enum absence {
	NOTHING_RUNS,
	RUNS_AGAIN,
	STOPPING,
	STARTING,
	CRASHED,
};

static enum absence judge(const struct unit *unit)
{
	if (!strcmp(unit->sub, "auto-restart") || !strcmp(unit->active, "failed") ||
	    (!strcmp(unit->active, "deactivating") && !*unit->job))
		return CRASHED;
	if (*unit->job)
		return strcmp(unit->job, "stop") ? STARTING : STOPPING;
	return strcmp(unit->sub, "running") ? NOTHING_RUNS : RUNS_AGAIN;
}

static int take_applications(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	static const char *const reasons[] = {
		[NOTHING_RUNS] = "stop", [RUNS_AGAIN] = "restart", [STOPPING] = "stop",
		[STARTING] = "restart",	 [CRASHED] = "crash",
	};
	enum absence strongest = NOTHING_RUNS;
	struct unit unit;

	(void)unused;
	if (!open_list(context, answer))
		return 0;
	while (read_unit(answer, &unit))
		if (strstr(unit.name, ".service") && strncmp(unit.name, "getty@", 6) != 0 &&
		    judge(&unit) > strongest)
			strongest = judge(&unit);
	status_set_absence(context, reasons[strongest]);
	return 0;
}

/* The applications are the units that are ordered after the release. */
static int take_followers(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct manager *manager = ((struct splash *)context)->manager;
	sd_bus_message *question = NULL;

	(void)unused;
	manager->other_questions--;
	if (sd_bus_message_enter_container(answer, 'v', "as") > 0 &&
	    sd_bus_message_new_method_call(manager->bus, &question, SERVICE, OBJECT, MANAGER,
					   "ListUnitsByNames") >= 0 &&
	    sd_bus_message_copy(question, answer, true) >= 0)
		count_question(manager, sd_bus_call_async(manager->bus, NULL, question,
							  take_applications, context, 0));
	sd_bus_message_unref(question);
	return 0;
}

void manager_ask_why_absent(struct splash *splash)
{
	struct manager *manager = open_manager(splash);

	if (manager && manager->bus)
		count_question(manager,
			       sd_bus_call_method_async(manager->bus, NULL, SERVICE, RELEASE_UNIT,
							PROPERTIES, "Get", take_followers, splash,
							"ss", SERVICE ".Unit", "Before"));
}

#else

void manager_follow_boot(struct splash *splash)
{
	(void)splash;
}

void manager_ask_why_absent(struct splash *splash)
{
	(void)splash;
}

bool manager_ask_failed_units(struct splash *splash)
{
	(void)splash;
	return false;
}

void manager_close(struct splash *splash)
{
	(void)splash;
}

#endif
