// SPDX-License-Identifier: MIT
/* Asks systemd itself, on its private socket, which is there long before D-Bus is. */
#include "cli/splash/splash.h"

#if WITH_SYSTEMD

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <systemd/sd-bus.h>
#include <systemd/sd-daemon.h>

#include "cli/report.h"

#define PRIVATE_SOCKET "unix:path=/run/systemd/private"
#define SERVICE	       "org.freedesktop.systemd1"
#define OBJECT	       "/org/freedesktop/systemd1"
#define MANAGER	       SERVICE ".Manager"

/* Progress sends no signal when it changes. It is asked for less often while it stands still. */
#define POLL_SECONDS	      0.25
#define SLOWEST_POLL_SECONDS  1
#define MAX_FAILURES	      40
#define MAX_MESSAGES_PER_POLL 4096
#define CALL_MICROSECONDS     2000000

struct boot {
	struct watch watch;
	sd_bus *bus;
	bool is_asking, is_over;
	int failures;
	double share, slack;
};

/* The socket is not promised to stay, so the system bus is the second choice. */
static sd_bus *connect_to_systemd(void)
{
	sd_bus *bus = NULL;

	if (sd_bus_new(&bus) >= 0 && sd_bus_set_address(bus, PRIVATE_SOCKET) >= 0 &&
	    sd_bus_start(bus) >= 0)
		return bus;
	bus = sd_bus_close_unref(bus);
	return sd_bus_open_system(&bus) >= 0 ? bus : NULL;
}

static int take_answer(sd_bus_message *answer, void *context, sd_bus_error *unused)
{
	struct splash *splash = context;
	struct boot *boot = splash->boot;
	double share;

	(void)unused;
	boot->is_asking = false;
	if (sd_bus_message_read(answer, "v", "d", &share) <= 0) {
		boot->failures++;
		return 0;
	}
	boot->failures = 0;
	boot->slack = share != boot->share ? 0 : boot->slack + POLL_SECONDS;
	boot->share = share;
	boot->is_over = share >= 1;
	splash_take_boot_progress(splash, share);
	return 0;
}

/* Nothing here waits: PID 1 may be busy for seconds, and a prompt must stay responsive. */
static void poll_progress(void *context)
{
	struct splash *splash = context;
	struct boot *boot = splash->boot;
	int result = 1;

	if (!boot->bus)
		boot->bus = connect_to_systemd();
	/* Signals about every job come unasked, and are drained with the answer. */
	for (int i = 0; result > 0 && i < MAX_MESSAGES_PER_POLL; i++)
		result = boot->bus ? sd_bus_process(boot->bus, NULL) : -1;
	if (result >= 0 && !boot->is_asking) {
		result = sd_bus_call_method_async(boot->bus, NULL, SERVICE, OBJECT,
						  "org.freedesktop.DBus.Properties", "Get",
						  take_answer, splash, "ss", MANAGER, "Progress");
		boot->is_asking = true;
	}
	if (result < 0) {
		/* As happens when systemd executes itself again. */
		boot->bus = sd_bus_close_unref(boot->bus);
		boot->is_asking = false;
		boot->failures++;
	}
	boot->watch.due = loop_after(fmin(POLL_SECONDS + boot->slack, SLOWEST_POLL_SECONDS));
	if (boot->failures > MAX_FAILURES)
		report("systemd does not answer, so there is no progress to show");
	if (boot->is_over || boot->failures > MAX_FAILURES)
		boot_stop(splash);
}

void boot_follow(struct splash *splash)
{
	if (splash->boot || sd_booted() <= 0 ||
	    !(splash->boot = allocate(sizeof(*splash->boot), NULL)))
		return;
	loop_add(&splash->player.loop, &splash->boot->watch, -1, poll_progress, splash);
	splash->boot->watch.due = loop_now();
}

void boot_stop(struct splash *splash)
{
	if (!splash->boot)
		return;
	loop_remove(&splash->player.loop, &splash->boot->watch);
	sd_bus_close_unref(splash->boot->bus);
	free(splash->boot);
	splash->boot = NULL;
}

void boot_failed_units(char *names, size_t size)
{
	sd_bus *bus = connect_to_systemd();
	sd_bus_message *answer = NULL;
	const char *name;

	*names = '\0';
	if (bus && sd_bus_set_method_call_timeout(bus, CALL_MICROSECONDS) >= 0 &&
	    sd_bus_call_method(bus, SERVICE, OBJECT, MANAGER, "ListUnitsFiltered", NULL, &answer,
			       "as", 1, "failed") >= 0 &&
	    sd_bus_message_enter_container(answer, 'a', "(ssssssouso)") > 0)
		while (sd_bus_message_read(answer, "(ssssssouso)", &name, NULL, NULL, NULL, NULL,
					   NULL, NULL, NULL, NULL, NULL) > 0)
			snprintf(strchr(names, '\0'), size - strlen(names), "%s%s",
				 *names ? " " : "", name);
	sd_bus_message_unref(answer);
	sd_bus_close_unref(bus);
}

#else

void boot_follow(struct splash *splash)
{
	(void)splash;
}

void boot_stop(struct splash *splash)
{
	(void)splash;
}

void boot_failed_units(char *names, size_t size)
{
	(void)size;
	*names = '\0';
}

#endif
