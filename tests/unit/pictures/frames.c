// SPDX-License-Identifier: MIT
/*
 * Reads a file through the library, for the Python tests: frames FILE [NAME=NUMBERS...].
 * Each frame is written as its width, height and delay and then its pixels, all in 32 bits.
 * With cuts=1 it prints instead the lengths to which the file can be cut and still be read.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <scanout/image.h>

/* The number at `index` in the argument NAME=A,B,..., or 0. */
static int option(char **arguments, const char *name, int index)
{
	for (; *arguments; arguments++) {
		char *text = *arguments;
		long value = 0;

		if (strncmp(text, name, strlen(name)) != 0)
			continue;
		for (text += strlen(name); index >= 0 && *text; index--)
			value = strtol(text + 1, &text, 10);
		return (int)value;
	}
	return 0;
}

static struct scanout_rect rect_option(char **arguments, const char *name)
{
	return (struct scanout_rect){ option(arguments, name, 0), option(arguments, name, 1),
				      option(arguments, name, 2), option(arguments, name, 3) };
}

static void print_warning(void *stream, const char *message)
{
	fprintf(stream, "%s\n", message);
}

static void write_frame(const struct scanout_canvas *canvas, int delay)
{
	int32_t head[] = { scanout_canvas_width(canvas), scanout_canvas_height(canvas), delay };

	fwrite(head, sizeof(head), 1, stdout);
	for (int y = 0; y < head[1]; y++)
		for (int x = 0; x < head[0]; x++) {
			uint32_t pixel =
				scanout_color_to_argb(scanout_canvas_get_pixel(canvas, x, y));

			fwrite(&pixel, sizeof(pixel), 1, stdout);
		}
}

static bool write_frames(const char *path, const struct scanout_image_options *options, int most,
			 struct scanout_error *error)
{
	struct scanout_image *image = scanout_image_open(path, error);
	struct scanout_canvas *canvas = image ? scanout_image_read(image, options, error) : NULL;
	bool good = canvas;

	while (good) {
		write_frame(canvas, scanout_image_delay(image));
		if (--most <= 0 || scanout_image_delay(image) < 0)
			break;
		good = scanout_image_advance(image, canvas, error);
	}
	scanout_canvas_destroy(canvas);
	scanout_image_close(image);
	return good;
}

static bool print_readable_cuts(const char *path, const struct scanout_image_options *options)
{
	struct stat status;

	if (stat(path, &status))
		return false;
	for (off_t size = status.st_size; size >= 0; size--) {
		struct scanout_canvas *canvas;

		if (truncate(path, size))
			return false;
		canvas = scanout_image_load(path, options, NULL);
		if (canvas)
			printf("%lld\n", (long long)size);
		scanout_canvas_destroy(canvas);
	}
	return true;
}

int main(int count, char **arguments)
{
	char **words = arguments + (count < 2 ? count : 2);
	struct scanout_error error = { .code = SCANOUT_ERROR_INVALID,
				       .message = "usage: frames FILE [NAME=NUMBERS...]" };
	struct scanout_image_options options = {
		.crop = rect_option(words, "crop"),
		.width = option(words, "size", 0),
		.height = option(words, "size", 1),
		.fit = (enum scanout_fit)option(words, "fit", 0),
		.window = rect_option(words, "window"),
		.ignore_profile = option(words, "ignore_profile", 0),
		.accept_partial = option(words, "accept_partial", 0),
		.memory_limit = (size_t)option(words, "memory_limit", 0),
		.warn = print_warning,
		.warn_context = stderr,
	};

	if (count > 1 &&
	    (option(words, "cuts", 0)
		     ? print_readable_cuts(arguments[1], &options)
		     : write_frames(arguments[1], &options, option(words, "most", 0), &error)))
		return 0;
	fprintf(stderr, "%s\n", error.message);
	return (int)error.code;
}
