// SPDX-License-Identifier: MIT
/*
 * A user of the library, for what the command does not reach. Its arguments, and then the lines of
 * standard input, are orders; it prints what happens.
 *
 *	shadow, flip, fbdev	display options, as arguments only
 *	xrgb8888		that format, whatever the card prefers; likewise
 *	bare			leaves the console and the signals alone; likewise
 *	timed			prints each frame's time, in seconds; likewise
 *	OUTPUT=PICTURE		what to show there, at the top left; * is every output
 *	release, reclaim
 *	animate			draws 30 frames as fast as the display allows
 */
#include <err.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include <scanout/scanout.h>

static struct scanout_display *display;
static struct scanout_canvas *usual_picture;
static struct scanout_error error;
static int frames_left;
static bool is_timed;

static void check(bool succeeded)
{
	if (succeeded)
		return;
	scanout_display_close(display);
	errx(1, "%s", error.message);
}

static void set_picture(struct scanout_output *output, struct scanout_canvas *picture)
{
	scanout_canvas_destroy(scanout_output_data(output));
	scanout_output_set_data(output, picture);
}

static void obey(char *order)
{
	char *path = strchr(order, '=');
	struct scanout_output *output;

	if (path)
		*path++ = '\0';
	if (path && !strcmp(order, "*")) {
		scanout_canvas_destroy(usual_picture);
		check((usual_picture = scanout_image_load(path, NULL, &error)));
	} else if (!strcmp(order, "release")) {
		scanout_display_release(display);
		puts("released");
	} else if (!strcmp(order, "reclaim")) {
		puts(scanout_display_reclaim(display, &error) ? "reclaimed" : error.message);
	} else if (!strcmp(order, "animate")) {
		frames_left = 30;
	}
	for (size_t i = 0; (output = scanout_display_output(display, i)); i++) {
		bool named = path && !strcmp(order, scanout_output_name(output));

		if (named)
			set_picture(output, scanout_image_load(path, NULL, &error));
		if (named || frames_left || !strcmp(order, "*"))
			scanout_output_request_frame(output);
	}
}

static void draw(struct scanout_output *output)
{
	struct scanout_canvas *picture = scanout_output_data(output);
	struct scanout_canvas *canvas = scanout_output_begin(output, &error);
	int age = scanout_output_buffer_age(output);
	struct timespec now;

	check(canvas);
	if (frames_left && age) {
		check(scanout_output_present(output, &(struct scanout_rect){ 0, 0, 1, 1 }, 1,
					     &error));
	} else {
		check(scanout_blit(canvas, picture ? picture : usual_picture, 0, 0, NULL, &error));
		check(scanout_output_present(output, NULL, 0, &error));
	}
	printf("frame %s age %d\n", scanout_output_name(output), age);
	if (is_timed && !clock_gettime(CLOCK_MONOTONIC, &now))
		printf("at %.4f\n", (double)now.tv_sec + (double)now.tv_nsec / 1e9);
	if (frames_left && --frames_left)
		scanout_output_request_frame(output);
}

static bool take_event(void)
{
	struct scanout_event event;

	check(scanout_display_next_event(display, 0, &event, &error));
	if (event.type == SCANOUT_EVENT_FRAME)
		draw(event.output);
	else if (event.type == SCANOUT_EVENT_OUTPUT_REMOVED)
		set_picture(event.output, NULL);
	else if (event.type == SCANOUT_EVENT_KEY)
		printf("key %x\n", event.key);
	else if (event.type == SCANOUT_EVENT_TROUBLE)
		puts(event.trouble->message);
	else if (event.type == SCANOUT_EVENT_REPLACED)
		puts("replaced");
	return event.type != SCANOUT_EVENT_QUIT && event.type != SCANOUT_EVENT_REPLACED;
}

int main(int argc, char **argv)
{
	struct scanout_display_options options = { 0 };
	struct pollfd sources[] = { { .fd = STDIN_FILENO, .events = POLLIN },
				    { .events = POLLIN } };
	char line[256];
	bool is_bare = false;

	setvbuf(stdin, NULL, _IONBF, 0);
	setvbuf(stdout, NULL, _IOLBF, 0);
	for (int i = 1; i < argc; i++) {
		options.shadow |= !strcmp(argv[i], "shadow");
		options.page_flip |= !strcmp(argv[i], "flip");
		is_bare |= !strcmp(argv[i], "bare");
		is_timed |= !strcmp(argv[i], "timed");
		if (!strcmp(argv[i], "xrgb8888"))
			options.format = SCANOUT_FORMAT_XRGB8888;
		if (!strcmp(argv[i], "fbdev"))
			options.device = "/dev/fb0";
	}
	check((display = scanout_display_open(&options, &error)));
	check(is_bare || scanout_display_take_console(display, &error));
	for (int i = 1; i < argc; i++)
		obey(argv[i]);
	sources[1].fd = scanout_display_fd(display);
	while (poll(sources, 2, -1) > 0 && take_event())
		if (sources[0].revents && fgets(line, sizeof(line), stdin))
			obey(strtok(line, "\n"));
	scanout_display_close(display);
	return 0;
}
