// SPDX-License-Identifier: MIT
/*
 * Keeps the lists of devices and outputs in step with the hardware. A start, a hotplug, a new
 * driver and a return from another terminal are all handled alike, by a full scan.
 */
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/error.h"
#include "drm/nodes.h"
#include "drm/output.h"

/* Six retries span a little over six seconds. */
#define FIRST_RETRY_DELAY (100 * MILLISECOND)
#define MAX_RETRIES	  6

/* A native driver evicts the firmware's, and may then take seconds to find its screens. */
#define GRACE (10 * SECOND)

struct scan {
	struct scanout_display *display;
	bool probe;
	bool card_found;
	struct scanout_error problem; /* the one of the highest severity so far */
};

static int severity(enum scanout_error_code code)
{
	switch (code) {
	case SCANOUT_OK:
		return 0;
	case SCANOUT_ERROR_NO_DISPLAY:
		return 1;
	case SCANOUT_ERROR_INVALID:
	case SCANOUT_ERROR_LIMIT:
	case SCANOUT_ERROR_UNSUPPORTED:
		return 3;
	default:
		return 2;
	}
}

/* Trying again cannot mend a wrong option, and a uevent will announce a missing display. */
static bool is_transient(const struct scanout_error *problem)
{
	return severity(problem->code) == severity(SCANOUT_ERROR_SYSTEM);
}

static void note(struct scan *scan, const struct scanout_error *problem)
{
	if (severity(problem->code) > severity(scan->problem.code))
		scan->problem = *problem;
}

bool scan_admit(struct scanout_display *display, const char *connector, bool connected)
{
	list_add(&display->connectors, "%s%s", connector, connected ? "" : " (disconnected)");
	return !display->connector || !strcasecmp(display->connector, connector);
}

static struct device *find_device(const struct scanout_display *display, const char *path)
{
	for_each_device(device, display)
		if (!device->gone && !strcmp(device->path, path))
			return device;
	return NULL;
}

static struct device *add_device(struct scanout_display *display, device_open_fn *open_device,
				 const char *path, struct scanout_error *error)
{
	struct device *device = open_device(display, path, error);

	if (!device)
		return NULL;
	device->path = strdup(path);
	if (!device->path) {
		device->ops->destroy(device);
		fail_memory(error);
		return NULL;
	}
	device->next = display->devices;
	display->devices = device;
	return device;
}

static void scan_device(struct scan *scan, struct device *device, bool is_new)
{
	struct scanout_error problem;
	bool is_owned = scan->display->ownership == DISPLAY_OWNED, probes = scan->probe || is_new;

	/* A released display borrows a card only to probe it, and expects to find some owned. */
	if ((is_owned || probes) && !device_enter(device, &problem) && !device->gone && is_owned) {
		note(scan, &problem);
		device->gone = is_new;
	}
	if (!device->gone && !device->ops->scan(device, probes, &problem) && !device->gone)
		note(scan, &problem);
	device_leave(device);
}

static void visit_node(void *context, const char *path, enum node_kind kind)
{
	struct scan *scan = context;
	struct device *device = find_device(scan->display, path);
	struct scanout_error problem = { .code = SCANOUT_OK };

	if (kind == NODE_FBDEV && scan->card_found) {
		if (device)
			device->gone = true;
		return;
	}
	if (!device) {
		device = add_device(scan->display, kind == NODE_CARD ? card_open : fbdev_open, path,
				    &problem);
		if (device)
			scan_device(scan, device, true);
		else
			note(scan, &problem);
	}
	scan->card_found |= kind == NODE_CARD && problem.code != SCANOUT_ERROR_NO_DISPLAY;
}

static void explain_absence(struct scan *scan)
{
	const struct scanout_display *display = scan->display;
	const char *seen = display->connectors.text;

	if (*seen && display->connector)
		error_set(&scan->problem, SCANOUT_ERROR_NO_DISPLAY,
			  "there is no display on %s; the connectors are %s", display->connector,
			  seen);
	else if (*seen)
		error_set(&scan->problem, SCANOUT_ERROR_NO_DISPLAY,
			  "no display is connected; plug one in and switch it on: %s", seen);
	else if (!scan->problem.code)
		error_set(
			&scan->problem, SCANOUT_ERROR_NO_DISPLAY,
			"no graphics card in /dev/dri; load its kernel driver or, in a container, "
			"pass the device in");
}

/* Given that there is an output, whether the problem lies with a device that is not needed. */
static bool is_irrelevant(const struct scan *scan)
{
	enum scanout_error_code code = scan->problem.code;

	return code == SCANOUT_ERROR_NO_DISPLAY ||
	       (scan->display->connector &&
		(code == SCANOUT_ERROR_BUSY || code == SCANOUT_ERROR_PERMISSION));
}

static void scan_all(struct scan *scan)
{
	struct scanout_display *display = scan->display;
	struct scanout_error problem;

	display->connectors = (struct list){ 0 };
	/* Open devices come first, so that a new card can have the number of a dead one. */
	for_each_device(device, display)
		if (!device->gone)
			scan_device(scan, device, false);
	if (display_is_hardware(display) &&
	    !nodes_visit(display->device_path, visit_node, scan, &problem))
		note(scan, &problem);

	for (struct scanout_output *output = display->outputs, *next; output; output = next) {
		next = output->next;
		if (output->device->gone) {
			display->grace_end = clock_now() + GRACE;
			output_remove(output);
		} else if (output->refused) {
			output_invalidate(output);
		}
		if (!output->removed && !output_check_margin(output, &problem))
			note(scan, &problem);
	}
	scan_sweep(display);

	if (!display->outputs && severity(scan->problem.code) <= severity(SCANOUT_ERROR_NO_DISPLAY))
		explain_absence(scan);
	else if (display->outputs && is_irrelevant(scan))
		scan->problem.code = SCANOUT_OK;
}

static void report(struct scan *scan)
{
	struct scanout_display *display = scan->display;

	if (is_transient(&scan->problem)) {
		scan_retry(display, &scan->problem);
	} else if (scan->problem.code == SCANOUT_ERROR_NO_DISPLAY &&
		   clock_now() < display->grace_end) {
		display->scan_time = MIN(display->scan_time, display->grace_end);
	} else if (scan->problem.code) {
		if (scan->problem.code == SCANOUT_ERROR_NO_DISPLAY)
			error_prefix(&scan->problem, "waiting");
		events_report(display, &scan->problem);
	}
}

/* A program that waits puts up with a wrong mode: the card that has it may be still to come. */
static bool stops_opening(const struct scan *scan)
{
	const struct scanout_display *display = scan->display;
	enum scanout_error_code code = scan->problem.code;
	bool waits = display->options.wait && display_is_hardware(display);

	if (display->outputs)
		return !waits &&
		       (code == SCANOUT_ERROR_INVALID || code == SCANOUT_ERROR_UNSUPPORTED);
	return !waits || code == SCANOUT_ERROR_BUSY || code == SCANOUT_ERROR_INVALID;
}

bool scan_first(struct scanout_display *display, struct scanout_error *error)
{
	struct scan scan = { .display = display, .probe = true };
	struct scanout_error uevent_error = { .code = SCANOUT_OK };

	/* Listening starts first, so that no change can fall between it and the scan. */
	if (display_is_hardware(display))
		uevents_open(display, &uevent_error);
	else if (!add_device(display, display->kind->open, display->kind->name, error))
		return false;
	scan_all(&scan);
	if (stops_opening(&scan))
		return fail(error, scan.problem.code, "%s", scan.problem.message);
	if (uevent_error.code && !display->outputs)
		return fail(error, uevent_error.code, "%s", uevent_error.message);
	report(&scan);
	if (uevent_error.code)
		events_report(display, &uevent_error);
	return true;
}

void scan_again(struct scanout_display *display)
{
	struct scan scan = { .display = display, .probe = display->scan_probes };

	display->scan_time = NEVER;
	display->scan_probes = false;
	scan_all(&scan);
	report(&scan);
	standby_follow_devices(display);
	if (!display_keep_off(display, &scan.problem) && display->ownership == DISPLAY_OWNED)
		scan_retry(display, &scan.problem);
	display_check_for_a_while(display);
}

void scan_soon(struct scanout_display *display, bool probe)
{
	display->scan_time = 0;
	display->scan_probes |= probe;
	display->retries = 0;
}

void scan_retry(struct scanout_display *display, const struct scanout_error *trouble)
{
	events_report(display, trouble);
	if ((display->scan_time == NEVER || display->scan_time == display->grace_end) &&
	    display->retries < MAX_RETRIES)
		display->scan_time = clock_now() + (FIRST_RETRY_DELAY << display->retries++);
}

static bool has_output(const struct scanout_output *list, const struct device *device)
{
	while (list && list->device != device)
		list = list->next;
	return list;
}

void scan_sweep(struct scanout_display *display)
{
	for (struct device **link = &display->devices; *link;) {
		struct device *device = *link;

		if (device->gone && !has_output(display->outputs, device) &&
		    !has_output(display->removed, device) &&
		    !has_output(display->reported, device)) {
			*link = device->next;
			free(device->path);
			device->ops->destroy(device);
		} else {
			link = &device->next;
		}
	}
}
