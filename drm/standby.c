// SPDX-License-Identifier: MIT
/*
 * Noticing that a successor has gone. The kernel has no event for that, but the successor closes
 * the card's node, and inotify tells of that with no polling.
 */
#include <sys/inotify.h>
#include <unistd.h>

#include "drm/output.h"

static void count(struct scanout_display *display, const struct inotify_event *event)
{
	struct openers *openers = &display->openers;
	int *open = event->wd == openers->fallback_id ? &openers->of_fallback : &openers->of_cards;

	if (event->wd == openers->folder_id)
		return;
	if (event->mask & IN_OPEN)
		++*open;
	else if (event->mask & IN_CLOSE)
		*open = MAX(*open - 1, 0);
	openers->has_left_fallback |=
		event->wd == openers->fallback_id && event->mask & IN_CLOSE_WRITE;
	/*
	 * The event comes just before the kernel lets go of the program's frame and drops its
	 * master.
	 */
	display_check_for_a_while(display);
}

static void count_openers(void *owner)
{
	struct scanout_display *display = owner;
	_Alignas(struct inotify_event) char events[4096];
	ssize_t size = read(display->openers.trigger.fd, events, sizeof(events));

	for (const char *at = events; at - events < size;) {
		const struct inotify_event *event = (const void *)at;

		count(display, event);
		at += sizeof(*event) + event->len;
	}
}

static int follow(const struct openers *openers, const char *path)
{
	return inotify_add_watch(openers->trigger.fd, path, IN_OPEN | IN_CLOSE);
}

void standby_follow_devices(struct scanout_display *display)
{
	struct openers *openers = &display->openers;

	if (!display_stands_by(display))
		return;
	if (display->cover)
		fallback_open(display);
	if (!trigger_is_open(&openers->trigger) &&
	    !trigger_open(&openers->trigger, display->epoll,
			  inotify_init1(IN_NONBLOCK | IN_CLOEXEC), count_openers, display, NULL))
		return;
	/* inotify merges equal events in a row, and the folder's events keep the nodes' apart. */
	openers->folder_id = follow(openers, "/dev/dri");
	openers->fallback_id = display->fallback.is_open ? follow(openers, FALLBACK_PATH) : -1;
	for_each_device(device, display)
		if (device->ops->whose_frame)
			follow(openers, device->path);
}

bool display_shows_a_successor(struct scanout_display *display)
{
	for_each_output(output, display)
		if (output_whose_frame(output) == FRAME_OF_ANOTHER)
			return true;
	return false;
}

static bool has_no_master(struct scanout_display *display)
{
	bool is_free = true;

	for_each_device(device, display) {
		is_free &= device_enter(device, NULL) || device->gone;
		device_leave(device);
	}
	return is_free;
}

bool standby_is_vacant(struct scanout_display *display, bool may_have_ended)
{
	const struct openers *openers = &display->openers;

	/* A program that has the card open and no frame may only be changing its mode. */
	if (display->away || openers->of_fallback ||
	    (openers->of_cards && (!may_have_ended || display_shows_a_successor(display))))
		return false;
	if (display->outputs && fallback_fits(display->outputs) && fallback_show(display->outputs))
		return true;
	return has_no_master(display);
}
