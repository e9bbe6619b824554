#include <err.h>
#include <scanout/scanout.h>

int main(int argc, char **argv)
{
	struct scanout_error error = { .message = "usage: hello PICTURE" };
	struct scanout_canvas *image = argc > 1 ? scanout_image_load(argv[1], NULL, &error) : NULL;
	struct scanout_display *display = image ? scanout_display_open(NULL, &error) : NULL;
	struct scanout_canvas *screen; /* the mapped scanout buffer itself */
	struct scanout_event event = { 0 };

	if (display)
		scanout_display_take_console(display, &error);
	while (display && !error.code && event.type != SCANOUT_EVENT_QUIT && event.key != 'q')
		if (scanout_display_next_event(display, -1, &event, &error) &&
		    event.type == SCANOUT_EVENT_FRAME &&
		    (screen = scanout_output_begin(event.output, &error))) {
			scanout_draw_line(screen, 0, 0, 500, 800, scanout_rgb(0, 0, 255), NULL);
			scanout_blit(screen, image, 100, 80, NULL, &error);
			scanout_output_present(event.output, NULL, 0, &error);
		}
	scanout_display_close(display);
	scanout_canvas_destroy(image);
	return !display || error.code ? (warnx("%s", error.message), 1) : 0;
}
