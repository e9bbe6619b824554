#include <err.h>
#include <scanout/scanout.h>

int main(int argc, char **argv)
{
	struct scanout_error error = { .message = "usage: hello PICTURE" };
	struct scanout_canvas *logo = argc > 1 ? scanout_image_load(argv[1], NULL, &error) : NULL;
	struct scanout_display *display = logo ? scanout_display_open(NULL, &error) : NULL;
	struct scanout_canvas *screen; /* the mapped scanout buffer itself */
	struct scanout_event event;

	if (!display || !scanout_display_take_console(display, &error))
		errx(1, "%s", error.message);
	while (!error.code && scanout_display_next_event(display, -1, &event, &error) &&
	       event.type != SCANOUT_EVENT_QUIT && event.key != 'q')
		if (event.type == SCANOUT_EVENT_FRAME &&
		    (screen = scanout_output_begin(event.output, &error))) {
			scanout_draw_line(screen, 0, 0, 500, 800, scanout_rgb(0, 0, 255), NULL);
			scanout_blit(screen, logo, 100, 80, NULL, &error);
			scanout_output_present(event.output, NULL, 0, &error);
		}
	scanout_display_close(display);
	if (error.code)
		errx(1, "%s", error.message);
}
