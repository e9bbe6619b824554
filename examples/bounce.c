// SPDX-License-Identifier: MIT
/* A sprite that bounces on every screen, with page flips, repainting only where it has been. */
#include <stdio.h>
#include <stdlib.h>

#include <scanout/scanout.h>

#define SIZE  128
#define SPEED 5 /* pixels a frame */

/* Each output counts its own frames, since each has its own rate. */
static struct scanout_rect sprite_at(const struct scanout_output *output, long frame)
{
	long room_x = labs(scanout_output_width(output) - SIZE) + 1;
	long room_y = labs(scanout_output_height(output) - SIZE) + 1;

	return (struct scanout_rect){ (int)labs(labs(frame) * SPEED % (2 * room_x) - room_x),
				      (int)labs(labs(frame) * SPEED % (2 * room_y) - room_y), SIZE,
				      SIZE };
}

static bool draw_frame(struct scanout_output *output, const struct scanout_canvas *sprite,
		       struct scanout_error *error)
{
	struct scanout_color night = scanout_rgb(13, 16, 32);
	struct scanout_canvas *screen = scanout_output_begin(output, error);
	long *frame = scanout_output_data(output);
	int age = scanout_output_buffer_age(output);
	struct scanout_rect damage[] = { sprite_at(output, *frame), sprite_at(output, *frame - 1) };

	if (!screen)
		return false;
	/* The buffer still holds the frame of `age` frames ago, so erase the sprite there. */
	if (age)
		scanout_fill_rect(screen, sprite_at(output, *frame - age), night);
	else
		scanout_canvas_clear(screen, night);
	++*frame;
	scanout_output_request_frame(output);
	return scanout_blit(screen, sprite, damage[0].x, damage[0].y, NULL, error) &&
	       scanout_output_present(output, age ? damage : NULL, 2, error);
}

static bool run(struct scanout_display *display, const struct scanout_canvas *sprite,
		struct scanout_error *error)
{
	struct scanout_event event;

	while (scanout_display_next_event(display, -1, &event, error)) {
		if (event.type == SCANOUT_EVENT_QUIT || event.key == 'q')
			return true;
		if (event.type == SCANOUT_EVENT_OUTPUT_REMOVED)
			free(scanout_output_data(event.output));
		if (event.type != SCANOUT_EVENT_FRAME)
			continue;
		if (!scanout_output_data(event.output))
			scanout_output_set_data(event.output, calloc(1, sizeof(long)));
		if (scanout_output_data(event.output) && !draw_frame(event.output, sprite, error))
			return false;
	}
	return false;
}

int main(int argc, char **argv)
{
	struct scanout_image_options size = { .width = SIZE,
					      .height = SIZE,
					      .fit = SCANOUT_FIT_CONTAIN };
	struct scanout_display_options flips = { .device = argc > 2 ? argv[2] : NULL,
						 .page_flip = true };
	struct scanout_error error = { .message = "usage: bounce PICTURE [DEVICE]" };
	struct scanout_canvas *sprite =
		argc > 1 ? scanout_image_load(argv[1], &size, &error) : NULL;
	struct scanout_display *display = sprite ? scanout_display_open(&flips, &error) : NULL;
	bool done = display && scanout_display_take_console(display, &error) &&
		    run(display, sprite, &error);

	for (size_t i = 0; display && scanout_display_output(display, i); i++)
		free(scanout_output_data(scanout_display_output(display, i)));
	scanout_display_close(display);
	scanout_canvas_destroy(sprite);
	if (!done)
		fprintf(stderr, "%s\n", error.message);
	return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
