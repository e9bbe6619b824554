// SPDX-License-Identifier: MIT
/*
 * The window: one output that a program of its own shows on the desktop. Frames are drawn in
 * ordinary memory and their damage is copied, since that program repaints whenever it is uncovered,
 * and must not find half a drawing.
 */
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/error.h"
#include "drm/output.h"
#include "drm/window/process.h"
#include "raster/transfer.h"

#define CTRL_C	       0x03
#define CTRL_BACKSLASH 0x1c

struct window {
	struct device device;
	struct scanout_output *output;
	int width, height;
	pid_t pid;
	struct trigger socket; /* closed once the program has gone */
	bool owes_quit;
	struct scanout_error loss;
	int frame_fd;
	struct window_frame *frame;
	size_t frame_bytes;
};

static void take_size(struct window *window, const struct window_message *size)
{
	window->width = MIN(MAX(size->x, 1), SCANOUT_MAX_DISPLAY_SIDE);
	window->height = MIN(MAX(size->y, 1), SCANOUT_MAX_DISPLAY_SIDE);
}

static void reshape(struct window *window)
{
	const struct scanout_display_options *options = &window->device.display->options;

	output_set_shape(
		window->output,
		(struct output_shape){
			.width = window->width,
			.height = window->height,
			.format = options->format ? options->format : SCANOUT_FORMAT_XRGB8888,
			.refresh = options->refresh,
		});
}

static bool window_scan(struct device *device, bool probe, struct scanout_error *error)
{
	struct window *window = (struct window *)device;

	(void)probe;
	if (!scan_admit(device->display, device->path, true))
		return true;
	if (!window->output)
		window->output = output_add(device, sizeof(*window->output), device->path, error);
	if (window->output)
		reshape(window);
	return window->output;
}

static bool grow_frame(struct window *window, size_t bytes, struct scanout_error *error)
{
	void *grown = MAP_FAILED;

	if (bytes <= window->frame_bytes)
		return true;
	if (!ftruncate(window->frame_fd, (off_t)bytes))
		grown = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED, window->frame_fd, 0);
	if (grown == MAP_FAILED)
		return fail_errno(error, errno, "window: cannot share a frame of %dx%d",
				  window->width, window->height);
	if (window->frame)
		munmap(window->frame, window->frame_bytes);
	window->frame = grown;
	window->frame_bytes = bytes;
	return true;
}

static void announce_rows(struct window *window, int top, int bottom)
{
	uint32_t old = atomic_load(&window->frame->dirty), merged;

	do
		merged = pair_of(old ? MIN(pair_first(old), top) : top,
				 MAX(pair_second(old), bottom));
	while (!atomic_compare_exchange_weak(&window->frame->dirty, &old, merged));
	if (trigger_is_open(&window->socket))
		send(window->socket.fd, "", 1, MSG_DONTWAIT | MSG_NOSIGNAL);
}

static bool window_show(struct scanout_output *output, struct buffer *buffer,
			const struct damage *damage, struct scanout_error *error)
{
	struct window *window = (struct window *)output->device;
	struct scanout_rect bounds = buffer->canvas.bounds, changed = { 0 };
	struct scanout_canvas shared;

	if (!grow_frame(window, window_frame_bytes(bounds.width, bounds.height), error))
		return false;
	shared = canvas_over(window->frame->pixels, bounds,
			     bounds.width * (ptrdiff_t)sizeof(uint32_t), SCANOUT_FORMAT_XRGB8888);
	for (size_t i = 0; i < damage->count; i++) {
		canvas_transfer(&shared, &buffer->canvas, damage->rects[i], SCANOUT_ROTATE_0);
		changed = rect_union(changed, damage->rects[i]);
	}
	atomic_store(&window->frame->size, pair_of(bounds.width, bounds.height));
	if (damage->count)
		announce_rows(window, changed.y, changed.y + changed.height);
	return true;
}

static bool window_switch_off(struct scanout_output *output, struct scanout_error *error)
{
	struct window *window = (struct window *)output->device;

	(void)error;
	if (window->frame) {
		memset(window->frame->pixels, 0, window->frame_bytes - sizeof(*window->frame));
		announce_rows(window, 0, SCANOUT_MAX_DISPLAY_SIDE);
	}
	return true;
}

static void set_quit(struct scanout_event *event, int signal)
{
	event->type = SCANOUT_EVENT_QUIT;
	event->signal = signal;
}

static void translate_key(const struct window_message *message, bool passes_keys,
			  struct scanout_event *event)
{
	if (!passes_keys && message->modifiers)
		return;
	if (!passes_keys && (message->key == CTRL_C || message->key == CTRL_BACKSLASH)) {
		set_quit(event, message->key == CTRL_C ? SIGINT : SIGQUIT);
		return;
	}
	event->type = SCANOUT_EVENT_KEY;
	event->key = message->key;
	event->modifiers = message->modifiers;
}

static void translate(struct window *window, const struct window_message *message,
		      struct scanout_event *event)
{
	switch (message->type) {
	case WINDOW_SIZE:
		take_size(window, message);
		reshape(window);
		break;
	case WINDOW_DOWN:
	case WINDOW_MOVE:
	case WINDOW_UP:
		event->type = SCANOUT_EVENT_TOUCH_DOWN + message->type - WINDOW_DOWN;
		event->x = (message->x + 0.5) / window->width;
		event->y = (message->y + 0.5) / window->height;
		input_place_touch(window->output, event);
		break;
	case WINDOW_KEY:
		translate_key(message, window->device.display->passes_keys, event);
		break;
	case WINDOW_CLOSED:
		trigger_close(&window->socket);
		set_quit(event, SIGHUP);
		break;
	default:
		break;
	}
}

/* Reports the loss of the window. SCANOUT_EVENT_QUIT follows as the next event. */
static void lose(struct window *window, const char *cause, struct scanout_event *event)
{
	trigger_close(&window->socket);
	window->owes_quit = true;
	error_set(&window->loss, SCANOUT_ERROR_NO_DISPLAY, "the window has gone: %.*s",
		  WINDOW_CAUSE_SIZE, cause);
	event->type = SCANOUT_EVENT_TROUBLE;
	event->trouble = &window->loss;
}

static bool window_has_event(const struct device *device)
{
	return ((const struct window *)device)->owes_quit;
}

/* One message a call, so that a stream of them cannot hold the caller. */
static bool window_take_event(struct device *device, struct scanout_event *event)
{
	struct window *window = (struct window *)device;
	struct window_failure packet;
	ssize_t got;

	if (window->owes_quit) {
		window->owes_quit = false;
		set_quit(event, SIGHUP);
	}
	if (!trigger_is_open(&window->socket))
		return event->type;
	got = recv(window->socket.fd, &packet, sizeof(packet), MSG_DONTWAIT);
	if (got == sizeof(packet.message) && window->output)
		translate(window, &packet.message, event);
	else if (got == sizeof(packet))
		lose(window, packet.cause, event);
	else if (!got)
		lose(window, "its program was killed, or the desktop has ended", event);
	return event->type;
}

static void window_destroy(struct device *device)
{
	struct window *window = (struct window *)device;

	trigger_close(&window->socket);
	process_end(window->pid);
	if (window->frame)
		munmap(window->frame, window->frame_bytes);
	if (window->frame_fd >= 0)
		close(window->frame_fd);
	free(window);
}

/* The socket stays readable until its messages have been taken as events. */
static void leave_unread(void *owner)
{
	(void)owner;
}

static bool start(struct window *window, struct scanout_error *error)
{
	const struct scanout_display *display = window->device.display;
	struct window_message size = { .x = display->options.width, .y = display->options.height };
	int socket;

	window->frame_fd = memfd_create("scanout-window", MFD_CLOEXEC | MFD_ALLOW_SEALING);
	if (window->frame_fd < 0 || fcntl(window->frame_fd, F_ADD_SEALS, F_SEAL_SHRINK))
		return fail_errno(error, errno, "cannot make the window's shared memory");
	socket = process_start(&window->pid, window->frame_fd, &size, error);
	take_size(window, &size);
	return socket >= 0 &&
	       trigger_open(&window->socket, display->epoll, socket, leave_unread, NULL, error);
}

struct device *window_open(struct scanout_display *display, const char *path,
			   struct scanout_error *error)
{
	static const struct device_ops ops = {
		.scan = window_scan,
		.destroy = window_destroy,
		.show = window_show,
		.switch_off = window_switch_off,
		.has_event = window_has_event,
		.take_event = window_take_event,
	};
	struct window *window = allocate(sizeof(*window), error);

	(void)path;
	if (!window)
		return NULL;
	*window = (struct window){ .device = { .ops = &ops, .display = display } };
	if (start(window, error))
		return &window->device;
	window_destroy(&window->device);
	return NULL;
}
