// SPDX-License-Identifier: MIT
/*
 * Draws paths for the Python tests: paths WIDTH HEIGHT. Each line of the input is
 *   X Y SCALE EVEN_ODD WIDTH CAP JOIN MITER_LIMIT DASH_OFFSET [DASH...] DATA
 * where a width of 0 fills. The output is a byte of coverage for each pixel.
 */
#include <stdio.h>
#include <stdlib.h>

#include <scanout/path.h>

#define FIXED_NUMBERS 9
#define MAX_NUMBERS   24

static bool draw(struct scanout_canvas *canvas, char *line, struct scanout_error *error)
{
	double n[MAX_NUMBERS] = { 0 };
	struct scanout_path *path;
	size_t count = 0;
	bool drawn;

	for (char *end; count < MAX_NUMBERS; count++, line = end) {
		n[count] = strtod(line, &end);
		if (end == line)
			break;
	}
	path = count >= FIXED_NUMBERS ? scanout_path_create(line, error) : NULL;
	drawn = path &&
		(n[4] > 0 ? scanout_stroke_path : scanout_fill_path)(
			canvas, path, &(struct scanout_paint){ .color = { 255, 255, 255, 255 } },
			&(struct scanout_path_options){
				.transform =
					&(struct scanout_transform){ n[2], 0, 0, n[2], n[0], n[1] },
				.even_odd = n[3] != 0,
				.width = n[4],
				.cap = (enum scanout_cap)n[5],
				.join = (enum scanout_join)n[6],
				.miter_limit = n[7],
				.dash_offset = n[8],
				.dashes = n + FIXED_NUMBERS,
				.dash_count = count - FIXED_NUMBERS },
			error);
	scanout_path_destroy(path);
	return drawn;
}

int main(int count, char **arguments)
{
	struct scanout_error error = { .message = "usage: paths WIDTH HEIGHT <LINES" };
	int width = count == 3 ? (int)strtol(arguments[1], NULL, 10) : 0;
	int height = count == 3 ? (int)strtol(arguments[2], NULL, 10) : 0;
	struct scanout_canvas *canvas =
		scanout_canvas_create(width, height, SCANOUT_FORMAT_XRGB8888, NULL);
	bool good = canvas;
	char *line = NULL;
	size_t size = 0;

	while (good && getline(&line, &size, stdin) > 0)
		good = draw(canvas, line, &error);
	for (int i = 0; good && i < width * height; i++)
		putchar(scanout_canvas_get_pixel(canvas, i % width, i / width).r);
	if (!good)
		fprintf(stderr, "%s\n", error.message);
	free(line);
	scanout_canvas_destroy(canvas);
	return good ? EXIT_SUCCESS : EXIT_FAILURE;
}
