// SPDX-License-Identifier: MIT
/* Queries systemd over sd-bus for boot progress, failed units, and why the application exited. */
#include "cli/splash/manager.h"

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

/* Progress has no change signal, so it is polled, and less often while it stands still. */
#define POLL_SECONDS	      0.25
#define SLOWEST_POLL_SECONDS  1
#define MAX_FAILURES	      40
#define MAX_MESSAGES_PER_POLL 4096
#define CALL_MICROSECONDS     5000000

struct unit {
	const char *name, *active, *sub, *path, *job;
};

/* The private socket is not a stable interface, so fall back to the system bus. */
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
	struct manager *manager = context;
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
	status_take_boot_progress(manager->status, share);
	return 0;
}

static void publish_absence(struct manager *manager)
{
	static const char *const reasons[] = {
		[NOTHING_RUNS] = "stop", [RUNS_AGAIN] = "restart", [STOPPING] = "stop",
		[STARTING] = "restart",	 [CRASHED] = "crash",
	};

	status_set_absence(manager->status, reasons[manager->absence]);
	manager->absence = NO_EVIDENCE;
}

static void poll_systemd(void *context)
{
	struct manager *manager = context;
	int result = 1;

	if (!manager->bus)
		manager->bus = connect_to_systemd();
	for (int i = 0; result > 0 && i < MAX_MESSAGES_PER_POLL; i++)
		result = manager->bus ? sd_bus_process(manager->bus, NULL) : -1;
	if (result >= 0 && manager->follows_boot && !manager->is_asking_progress) {
		result = sd_bus_call_method_async(manager->bus, NULL, SERVICE, OBJECT, PROPERTIES,
						  "Get", take_progress, manager, "ss", MANAGER,
						  "Progress");
		manager->is_asking_progress = true;
	}
	if (result < 0) {
		/* The connection drops when systemd re-executes itself. */
		manager->bus = sd_bus_close_unref(manager->bus);
		manager->is_asking_progress = false;
		manager->pending_calls = 0;
		manager->failures++;
	}
	if (manager->absence && !manager->pending_calls)
		publish_absence(manager);
	if (manager->follows_boot && manager->failures > MAX_FAILURES) {
		report("systemd does not answer, so there is no progress to show");
		manager->follows_boot = false;
	}
	manager->callback.due = clock_after(
		manager->pending_calls ? POLL_SECONDS / 5
				       : fmin(POLL_SECONDS + manager->slack, SLOWEST_POLL_SECONDS));
	if (!manager->follows_boot && !manager->pending_calls)
		manager_close(manager);
}

static bool open_manager(struct manager *manager)
{
	if (!manager->is_open) {
		if (!manager->status->config->on_system || sd_booted() <= 0)
			return false;
		loop_add(&manager->status->runner->loop, &manager->callback, -1, poll_systemd,
			 manager);
		manager->is_open = true;
	}
	if (!manager->bus)
		manager->bus = connect_to_systemd();
	manager->callback.due = clock_now();
	return true;
}

void manager_close(struct manager *manager)
{
	if (!manager->is_open)
		return;
	loop_remove(&manager->status->runner->loop, &manager->callback);
	sd_bus_close_unref(manager->bus);
	*manager = (struct manager){ .status = manager->status };
}

void manager_follow_boot(struct manager *manager)
{
	if (open_manager(manager))
		manager->follows_boot = true;
}

/* Counts a call as pending if `result` says that it was sent. */
static bool count_call(struct manager *manager, int result)
{
	manager->pending_calls += result >= 0;
	return result >= 0;
}

static bool open_list(struct manager *manager, sd_bus_message *answer)
{
	manager->pending_calls--;
	return sd_bus_message_enter_container(answer, 'a', UNIT_FIELDS) > 0;
}

static bool read_unit(sd_bus_message *answer, struct unit *unit)
{
	return sd_bus_message_read(answer, UNIT_FIELDS, &unit->name, NULL, NULL, &unit->active,
				   &unit->sub, NULL, &unit->path, NULL, &unit->job, NULL) > 0;
}

static int take_failed_units(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct manager *manager = context;
	char names[600] = "";
	struct unit unit;

	(void)unused;
	for (bool more = open_list(manager, answer); more && read_unit(answer, &unit);)
		snprintf(strchr(names, '\0'), sizeof(names) - strlen(names), "%s%s",
			 *names ? " " : "", unit.name);
	/* The wait may have ended meanwhile. */
	if (state_traits[manager->status->machine->state].timer == TIMER_TIMEOUT &&
	    manager->status->machine->timer.due == NEVER)
		status_show_notice(manager->status, names);
	return 0;
}

bool manager_ask_failed_units(struct manager *manager)
{
	return open_manager(manager) && manager->bus &&
	       count_call(manager,
			  sd_bus_call_method_async(manager->bus, NULL, SERVICE, OBJECT, MANAGER,
						   "ListUnitsFiltered", take_failed_units, manager,
						   "as", 1, "failed"));
}

static void add_evidence(struct manager *manager, enum absence evidence)
{
	manager->absence = MAX(manager->absence, evidence);
}

/*
 * Tells a crash from a stop. A program that exits with 1 when asked to stop, as Qt's do, also
 * leaves its unit failed, but that unit left the active state before the program exited.
 */
static int take_failure(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct manager *manager = context;
	uint64_t started = 0, deactivated = 0, exited = 0;
	const char *name, *result = "";
	bool was_stopped;

	(void)unused;
	manager->pending_calls--;
	sd_bus_message_enter_container(answer, 'a', "{sv}");
	while (sd_bus_message_enter_container(answer, 'e', "sv") > 0 &&
	       sd_bus_message_read(answer, "s", &name) > 0) {
		if (!strcmp(name, "ExecMainStartTimestampMonotonic"))
			sd_bus_message_read(answer, "v", "t", &started);
		else if (!strcmp(name, "ActiveExitTimestampMonotonic"))
			sd_bus_message_read(answer, "v", "t", &deactivated);
		else if (!strcmp(name, "ExecMainExitTimestampMonotonic"))
			sd_bus_message_read(answer, "v", "t", &exited);
		else if (!strcmp(name, "Result"))
			sd_bus_message_read(answer, "v", "s", &result);
		else
			sd_bus_message_skip(answer, "v");
		sd_bus_message_exit_container(answer);
	}
	was_stopped = started < deactivated && deactivated < exited &&
		      strcmp(result, "watchdog") != 0 && strcmp(result, "oom-kill") != 0;
	add_evidence(manager, was_stopped ? NOTHING_RUNS : CRASHED);
	return 0;
}

static enum absence evidence_of(const struct unit *unit)
{
	if (!strcmp(unit->sub, "auto-restart") ||
	    (!strcmp(unit->active, "deactivating") && !*unit->job))
		return CRASHED;
	if (*unit->job)
		return strcmp(unit->job, "stop") ? STARTING : STOPPING;
	return strcmp(unit->sub, "running") ? NOTHING_RUNS : RUNS_AGAIN;
}

static int take_applications(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct manager *manager = context;
	struct unit unit;

	(void)unused;
	if (!open_list(manager, answer))
		return 0;
	add_evidence(manager, NOTHING_RUNS);
	while (read_unit(answer, &unit)) {
		if (!strstr(unit.name, ".service") || !strncmp(unit.name, "getty@", 6))
			continue;
		add_evidence(manager, evidence_of(&unit));
		if (!strcmp(unit.active, "failed"))
			count_call(manager,
				   sd_bus_call_method_async(manager->bus, NULL, SERVICE, unit.path,
							    PROPERTIES, "GetAll", take_failure,
							    manager, "s", ""));
	}
	return 0;
}

/* The applications are the units that are ordered after the release. */
static int take_followers(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct manager *manager = context;
	sd_bus_message *call = NULL;

	(void)unused;
	manager->pending_calls--;
	if (sd_bus_message_enter_container(answer, 'v', "as") > 0 &&
	    sd_bus_message_new_method_call(manager->bus, &call, SERVICE, OBJECT, MANAGER,
					   "ListUnitsByNames") >= 0 &&
	    sd_bus_message_copy(call, answer, true) >= 0)
		count_call(manager, sd_bus_call_async(manager->bus, NULL, call, take_applications,
						      context, 0));
	sd_bus_message_unref(call);
	return 0;
}

void manager_ask_why_absent(struct manager *manager)
{
	if (open_manager(manager) && manager->bus)
		count_call(manager,
			   sd_bus_call_method_async(manager->bus, NULL, SERVICE, RELEASE_UNIT,
						    PROPERTIES, "Get", take_followers, manager,
						    "ss", SERVICE ".Unit", "Before"));
}

#else

void manager_follow_boot(struct manager *manager)
{
	(void)manager;
}

void manager_ask_why_absent(struct manager *manager)
{
	(void)manager;
}

bool manager_ask_failed_units(struct manager *manager)
{
	(void)manager;
	return false;
}

void manager_close(struct manager *manager)
{
	(void)manager;
}

#endif
