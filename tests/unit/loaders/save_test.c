// SPDX-License-Identifier: MIT
/* Tests of saving: round trips, truncated files and failed writes. */
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <scanout/image.h>

#include "tests/unit/support/test.h"

struct file {
	uint8_t bytes[1 << 16];
	size_t size;
};

static void encode(struct file *file, const struct scanout_canvas *canvas,
		   enum scanout_image_type type)
{
	int fd = memfd_create("picture", 0);

	REQUIRE(scanout_image_write(canvas, fd, type, NULL));
	file->size = (size_t)pread(fd, file->bytes, sizeof(file->bytes), 0);
	REQUIRE(!close(fd));
}

static struct scanout_canvas *random_canvas(enum scanout_format format)
{
	uint32_t pixels[31 * 17];

	for (size_t i = 0; i < ARRAY_SIZE(pixels); i++)
		pixels[i] = random_bits();
	return scanout_canvas_create_from(pixels, 31, 17, 31 * sizeof(pixels[0]), format, NULL);
}

static uint32_t argb_at(const struct scanout_canvas *canvas, int index)
{
	int width = scanout_canvas_width(canvas);

	return scanout_color_to_argb(
		scanout_canvas_get_pixel(canvas, index % width, index / width));
}

static void png_keeps_every_format_exactly(void)
{
	for (int format = SCANOUT_FORMAT_XRGB8888; WITH_PNG && format <= SCANOUT_FORMAT_RGB565;
	     format++) {
		struct scanout_canvas *canvas = random_canvas((enum scanout_format)format), *back;
		struct file file;

		encode(&file, canvas, SCANOUT_IMAGE_PNG);
		back = scanout_image_decode(file.bytes, file.size, NULL, NULL);
		REQUIRE(back);
		CU_ASSERT_EQUAL(scanout_canvas_format(back) == SCANOUT_FORMAT_ARGB8888,
				format == SCANOUT_FORMAT_ARGB8888);
		for (int i = 0; i < 31 * 17; i++)
			if (!CHECK(argb_at(back, i) == argb_at(canvas, i), "format %d pixel %d",
				   format, i))
				break;
		scanout_canvas_destroy(back);
		scanout_canvas_destroy(canvas);
	}
}

static void ppm_shows_alpha_over_black(void)
{
	static const char expected[] = "P6\n2 1\n255\n\x01\x02\x03\x33\x00\x11";
	uint32_t pixels[] = { 0xff010203, 0x33ff0055 };
	struct scanout_canvas *canvas =
		scanout_canvas_wrap(pixels, 2, 1, sizeof(pixels), SCANOUT_FORMAT_ARGB8888, NULL);
	struct file file;

	encode(&file, canvas, SCANOUT_IMAGE_PPM);
	CU_ASSERT(file.size == sizeof(expected) - 1 && !memcmp(file.bytes, expected, file.size));
	scanout_canvas_destroy(canvas);
}

static void every_cut_through_the_pixels_is_refused(void)
{
	struct scanout_canvas *canvas = random_canvas(SCANOUT_FORMAT_XRGB8888);

	for (int type = WITH_PNG ? SCANOUT_IMAGE_PNG : SCANOUT_IMAGE_JPEG;
	     type <= SCANOUT_IMAGE_JPEG; type++) {
		struct file file;

		encode(&file, canvas, (enum scanout_image_type)type);
		/* The last bytes are only an end marker. */
		for (size_t size = 0; size < file.size - 24; size++) {
			struct scanout_error error = { 0 };

			if (!CHECK(!scanout_image_decode(file.bytes, size, NULL, &error) &&
					   error.code,
				   "type %d cut to %zu", type, size))
				break;
		}
	}
	scanout_canvas_destroy(canvas);
}

static void a_full_disk_is_named(void)
{
	struct scanout_canvas *canvas = random_canvas(SCANOUT_FORMAT_XRGB8888);
	int fd = open("/dev/full", O_WRONLY);

	for (int type = WITH_PNG ? SCANOUT_IMAGE_PNG : SCANOUT_IMAGE_JPEG;
	     type <= SCANOUT_IMAGE_PPM; type++) {
		struct scanout_error error = { 0 };

		CHECK(!scanout_image_write(canvas, fd, (enum scanout_image_type)type, &error) &&
			      strstr(error.message, "No space"),
		      "type %d: %s", type, error.message);
	}
	close(fd);
	scanout_canvas_destroy(canvas);
}

static void die_at_once(int number)
{
	(void)number;
	raise(SIGKILL);
}

/* A limit on the file's size brings the signal at a known point, part of the way in. */
static int save_past_a_limit(const char *path, void (*on_limit)(int number))
{
	struct scanout_canvas *canvas = random_canvas(SCANOUT_FORMAT_XRGB8888);
	pid_t child = fork();
	int status = 0;

	if (!child) {
		struct scanout_error error = { 0 };

		signal(SIGXFSZ, on_limit);
		setrlimit(RLIMIT_FSIZE, &(struct rlimit){ 100, 100 });
		scanout_image_save(canvas, path, &error);
		_exit((int)error.code);
	}
	scanout_canvas_destroy(canvas);
	REQUIRE(waitpid(child, &status, 0) == child);
	return status;
}

static void an_interrupted_save_leaves_nothing(void)
{
	for (int killed = 0; killed < 2; killed++) {
		char folder[] = "/tmp/scanout-save-XXXXXX", path[sizeof(folder) + 8];
		int status;

		REQUIRE(mkdtemp(folder));
		snprintf(path, sizeof(path), "%s/a.ppm", folder);
		status = save_past_a_limit(path, killed ? die_at_once : SIG_IGN);
		CU_ASSERT(killed ? WIFSIGNALED(status)
				 : WEXITSTATUS(status) == SCANOUT_ERROR_SYSTEM);
		CHECK(!rmdir(folder), "a file is left in %s", folder);
	}
}

const CU_TestInfo tests[] = {
	TEST(png_keeps_every_format_exactly),	       TEST(ppm_shows_alpha_over_black),
	TEST(every_cut_through_the_pixels_is_refused), TEST(a_full_disk_is_named),
	TEST(an_interrupted_save_leaves_nothing),      CU_TEST_INFO_NULL,
};
