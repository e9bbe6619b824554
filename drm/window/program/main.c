// SPDX-License-Identifier: MIT
/* The window's program: shows the library's frames on the desktop, and sends it the input. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <scanout/display.h>

#include "drm/window/program/keys.h"
#include "drm/window/program/panel.h"

#define MAX_SCALE	   64
#define RETRY_MILLISECONDS 10
/*
 * On Wayland, libdecor's changes to the title bar and the border take effect only with the next
 * paint, and SDL tells of none. Until then the border lies over the picture and takes its clicks.
 * So a few more paints follow each of the window's events.
 */
#define SETTLING_PAINTS	      5
#define SETTLING_MILLISECONDS 100

#define TEXT_OF(macro) SDL_STRINGIFY_ARG(macro)

struct program {
	struct panel panel;
	struct outbox outbox;
	struct keys keys;
	bool is_pressed, needs_paint, is_closed;
	int paints_to_settle;
	atomic_bool has_frame, is_orphaned; /* set by the listener */
};

static int give_up(const char *cause)
{
	struct window_failure failure = { .message.type = WINDOW_FAILED };

	snprintf(failure.cause, sizeof(failure.cause), "%s", cause);
	send(WINDOW_SOCKET_FD, &failure, sizeof(failure), MSG_DONTWAIT | MSG_NOSIGNAL);
	return EXIT_FAILURE;
}

/* SDL cannot wait for a descriptor, so a thread does, and wakes it. */
static int listen_to_library(void *context)
{
	struct program *program = context;
	ssize_t got;
	char byte;

	while ((got = read(WINDOW_SOCKET_FD, &byte, 1)) > 0 || (got < 0 && errno == EINTR))
		if (got > 0 && !atomic_exchange(&program->has_frame, true))
			SDL_PushEvent(&(SDL_Event){ .type = SDL_USEREVENT });
	program->is_orphaned = true;
	SDL_PushEvent(&(SDL_Event){ .type = SDL_USEREVENT });
	return 0;
}

static void add_size(struct program *program)
{
	outbox_add(&program->outbox,
		   (struct window_message){ WINDOW_SIZE, .x = program->panel.width,
					    .y = program->panel.height });
}

/* A finger cannot leave a panel, so a drag beyond the window stays at its edge. */
static void add_touch(struct program *program, enum window_message_type type, int x, int y)
{
	const struct panel *panel = &program->panel;

	if (program->is_pressed == (type == WINDOW_DOWN))
		return;
	program->is_pressed = type != WINDOW_UP;
	outbox_add(&program->outbox,
		   (struct window_message){
			   type, .x = SDL_clamp(x / panel->scale, 0, panel->width - 1),
			   .y = SDL_clamp(y / panel->scale, 0, panel->height - 1) });
}

static void take_event(struct program *program, const SDL_Event *event)
{
	switch (event->type) {
	case SDL_QUIT:
		program->is_closed = true;
		break;
	case SDL_WINDOWEVENT:
		if (panel_follow_window(&program->panel))
			add_size(program);
		if (!program->panel.texture)
			break;
		program->needs_paint = true;
		if (!strcmp(SDL_GetCurrentVideoDriver(), "wayland"))
			program->paints_to_settle = SETTLING_PAINTS;
		break;
	case SDL_MOUSEBUTTONDOWN:
	case SDL_MOUSEBUTTONUP:
		if (event->button.button == SDL_BUTTON_LEFT)
			add_touch(program, event->button.state ? WINDOW_DOWN : WINDOW_UP,
				  event->button.x, event->button.y);
		break;
	case SDL_MOUSEMOTION:
		add_touch(program, WINDOW_MOVE, event->motion.x, event->motion.y);
		break;
	case SDL_KEYDOWN:
		keys_take_press(&program->keys, &event->key.keysym, &program->outbox);
		break;
	case SDL_TEXTINPUT:
		keys_take_text(&program->keys, event->text.text, &program->outbox);
		break;
	case SDL_KEYUP:
		keys_take_release(&program->keys);
		break;
	default:
		break;
	}
}

static void wait_and_take_events(struct program *program)
{
	int timeout = program->paints_to_settle ? SETTLING_MILLISECONDS : -1;
	SDL_Event event;

	if (SDL_WaitEventTimeout(&event, program->outbox.count ? RETRY_MILLISECONDS : timeout)) {
		do
			take_event(program, &event);
		while (SDL_PollEvent(&event));
	} else if (program->paints_to_settle) {
		program->paints_to_settle--;
		program->needs_paint = true;
	}
}

static bool serve(struct program *program)
{
	add_size(program);
	while (!program->is_orphaned && !program->is_closed) {
		outbox_send(&program->outbox);
		wait_and_take_events(program);
		outbox_send(&program->outbox);
		program->needs_paint |= atomic_exchange(&program->has_frame, false);
		if (program->needs_paint && !panel_paint(&program->panel))
			return false;
		program->needs_paint = false;
	}
	outbox_add(&program->outbox, (struct window_message){ .type = WINDOW_CLOSED });
	outbox_send(&program->outbox);
	return true;
}

static void set_hints(void)
{
	SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
	SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
	SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
	setenv("SDL_VIDEO_X11_WMCLASS", "scanout", false);
	setenv("SDL_VIDEO_WAYLAND_WMCLASS", "scanout", false);
}

/* Left to choose, SDL would go on to take a card, or to draw where nobody sees it. */
static bool open_on_desktop(struct panel *panel)
{
	static const struct {
		const char *driver, *variable;
	} desktops[] = { { "wayland", "WAYLAND_DISPLAY" }, { "x11", "DISPLAY" } };
	const struct panel asked = *panel;
	char cause[256] = "there is no desktop, as neither WAYLAND_DISPLAY nor DISPLAY is set";

	for (size_t i = 0; i < SDL_arraysize(desktops); i++) {
		const char *address = getenv(desktops[i].variable);

		if (!address || !*address)
			continue;
		if (panel_open(panel, desktops[i].driver))
			return true;
		snprintf(cause, sizeof(cause), "%.120s; check that %s=%.60s is your desktop",
			 SDL_GetError(), desktops[i].variable, address);
		panel_close(panel);
		*panel = asked;
	}
	SDL_SetError("%s", cause);
	return false;
}

/* Returns -1 for anything but a number from `least` to `most`. */
static int read_number(const char *text, int least, int most)
{
	char *end;
	long number = strtol(text, &end, 10);

	return end > text && !*end && number >= least && number <= most ? (int)number : -1;
}

int main(int argc, char **argv)
{
	static struct program program;
	struct panel *panel = &program.panel;
	const char *scale = getenv("SCANOUT_WINDOW_SCALE");
	SDL_Thread *listener;
	int status;

	if (argc != 4 || (panel->width = read_number(argv[2], 0, SCANOUT_MAX_DISPLAY_SIDE)) < 0 ||
	    (panel->height = read_number(argv[3], 0, SCANOUT_MAX_DISPLAY_SIDE)) < 0 ||
	    !panel->width != !panel->height) {
		fputs("scanout starts this program by itself, for --device window\n", stderr);
		return 2;
	}
	if (scale && *scale && (panel->scale = read_number(scale, 1, MAX_SCALE)) < 0)
		return give_up("SCANOUT_WINDOW_SCALE must be a whole number from 1 to " TEXT_OF(
			MAX_SCALE));
#ifdef SYS_close_range
	/* A pipe that the caller has left open would not end while the window lasts. */
	syscall(SYS_close_range, WINDOW_FRAME_FD + 1, ~0U, 0);
#endif
	panel->title = argv[1];
	set_hints();
	if (!open_on_desktop(panel) ||
	    !(listener = SDL_CreateThread(listen_to_library, "listener", &program)))
		return give_up(SDL_GetError());
	status = serve(&program) ? EXIT_SUCCESS : give_up(SDL_GetError());
	shutdown(WINDOW_SOCKET_FD, SHUT_RDWR);
	SDL_WaitThread(listener, NULL);
	panel_close(panel);
	return status;
}
