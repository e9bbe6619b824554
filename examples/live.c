// SPDX-License-Identifier: MIT
/* A scene or a picture on every screen, kept there through hotplug by a player. */
#include <err.h>
#include <scanout/scanout.h>

int main(int argc, char **argv)
{
	struct scanout_error error = { .message = "usage: live SCENE|PICTURE" };
	struct scanout_display *display = argc > 1 ? scanout_display_open(NULL, &error) : NULL;
	struct scanout_player *player = display ? scanout_player_create(display, &error) : NULL;
	struct scanout_slide *slide =
		player ? scanout_player_load(player, argv[1], NULL, &error) : NULL;
	struct scanout_player_event event;

	if (!slide || !scanout_display_take_console(display, &error))
		errx(1, "%s", error.message);
	scanout_slide_show(slide, 0);
	while (!error.code && scanout_player_next_event(player, -1, &event, &error) &&
	       event.display.type != SCANOUT_EVENT_QUIT && event.display.key != 'q')
		if (event.type == SCANOUT_PLAYER_FAILED)
			error = *event.error;
		else if (event.error)
			warnx("%s", event.error->message);
	scanout_player_destroy(player);
	scanout_display_close(display);
	if (error.code)
		errx(1, "%s", error.message);
}
