// SPDX-License-Identifier: MIT
/* A fault of the machine must never be blamed on the file, nor give a wrong picture. */
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include "loaders/image.h"
#include "tests/unit/loaders/files.h"
#include "tests/unit/support/test.h"

#define FRAMES 4

/* The sanitizers bring an allocator of their own, which cannot be replaced. */
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define REPLACES_MALLOC 1
#else
#define REPLACES_MALLOC 0
#endif
#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#undef REPLACES_MALLOC
#define REPLACES_MALLOC 0
#endif
#endif

/* The call that brings `left` down to 0 fails, and so do all later ones if the fault `lasts`. */
struct fault {
	long left;
	bool lasts, happened;
};

static struct fault memory_fault, read_fault;

/* Debian 12's libwebp frees a wild pointer if it cannot have a Huffman table of this size. */
#define WEBP_TABLE_SIZE 512
static size_t spared_size;

static bool strikes(struct fault *fault, int errno_value)
{
	if (!(fault->left && !--fault->left) && !(fault->happened && fault->lasts))
		return false;
	fault->happened = true;
	errno = errno_value;
	return true;
}

#if REPLACES_MALLOC

void *libc_malloc(size_t size) __asm__("__libc_malloc");
void *libc_calloc(size_t count, size_t size) __asm__("__libc_calloc");
void *libc_realloc(void *block, size_t size) __asm__("__libc_realloc");

/* Exported, so that the decoding libraries call these too. */
#pragma GCC visibility push(default)
void *failing_malloc(size_t size) __asm__("malloc");
void *failing_calloc(size_t count, size_t size) __asm__("calloc");
void *failing_realloc(void *block, size_t size) __asm__("realloc");
#pragma GCC visibility pop

void *failing_malloc(size_t size)
{
	return size != spared_size && strikes(&memory_fault, ENOMEM) ? NULL : libc_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
	return strikes(&memory_fault, ENOMEM) ? NULL : libc_calloc(count, size);
}

void *failing_realloc(void *block, size_t size)
{
	return strikes(&memory_fault, ENOMEM) ? NULL : libc_realloc(block, size);
}

#endif

static ssize_t read_or_fail(void *file, char *bytes, size_t size)
{
	return strikes(&read_fault, EIO) ? -1 : (ssize_t)fread(bytes, 1, size, file);
}

static int seek_file(void *file, off64_t *offset, int whence)
{
	int result = fseeko(file, *offset, whence);

	*offset = ftello(file);
	return result;
}

static int close_file(void *file)
{
	return fclose(file);
}

FILE *real_fdopen(int fd, const char *mode) __asm__("__real_fdopen");
FILE *failing_fdopen(int fd, const char *mode) __asm__("__wrap_fdopen");

FILE *failing_fdopen(int fd, const char *mode)
{
	cookie_io_functions_t calls = { read_or_fail, NULL, seek_file, close_file };
	FILE *file = real_fdopen(fd, mode);

	return file && read_fault.left ? fopencookie(file, mode, calls) : file;
}

struct stored {
	int fd;
	char path[32];
};

static struct stored store(const struct picture_file *file)
{
	struct stored stored = { .fd = memfd_create("picture", 0) };

	REQUIRE(write(stored.fd, file->bytes, file->size) == (ssize_t)file->size);
	snprintf(stored.path, sizeof(stored.path), "/proc/self/fd/%d", stored.fd);
	return stored;
}

static void count_warning(void *count, const char *message)
{
	(void)message;
	++*(int *)count;
}

/* Returns the last of a few frames. */
static struct scanout_canvas *play(const char *path, bool nearest, int *warnings,
				   struct scanout_error *error)
{
	struct scanout_image_options options = {
		.width = 40, .height = 30, .accept_partial = true, .warn = count_warning
	};
	struct scanout_blit_options blit = { .filter = nearest ? SCANOUT_FILTER_NEAREST
							       : SCANOUT_FILTER_SMOOTH };
	struct scanout_image *image = scanout_image_open(path, error);
	struct scanout_canvas *canvas;

	options.warn_context = warnings;
	canvas = image ? image_read_through(image, &options, &blit, error) : NULL;
	for (int i = 1; canvas && i < FRAMES && scanout_image_delay(image) >= 0; i++)
		if (!scanout_image_advance(image, canvas, error)) {
			scanout_canvas_destroy(canvas);
			canvas = NULL;
		}
	scanout_image_close(image);
	return canvas;
}

/* A sound file gives a warning too, if it has a profile and the build has no lcms. */
static void fail_in_turn(const struct picture_file *file, struct fault *fault, bool lasts,
			 enum scanout_error_code code, const char *cause)
{
	struct stored stored = store(file);
	int usual_warnings = 0;
	struct scanout_canvas *sound = play(stored.path, lasts, &usual_warnings, NULL);
	bool right = true, happened = true;

	REQUIRE(sound);
	spared_size = strstr(file->name, ".webp") ? WEBP_TABLE_SIZE : SIZE_MAX;
	for (long call = 1; right && happened; call++) {
		struct scanout_error error = { 0 };
		struct scanout_canvas *canvas;
		int warnings = 0;

		*fault = (struct fault){ call, lasts, false };
		canvas = play(stored.path, lasts, &warnings, &error);
		happened = fault->happened;
		*fault = (struct fault){ 0 };
		right = CHECK((happened || call > 1) && warnings <= usual_warnings &&
				      (canvas ? !canvas_difference(canvas, sound)
					      : error.code == code && strstr(error.message, cause)),
			      "%s, call %ld: %d warnings, and %s", file->name, call, warnings,
			      canvas ? "a picture" : error.message);
		scanout_canvas_destroy(canvas);
	}
	scanout_canvas_destroy(sound);
	close(stored.fd);
}

static void each_failed_allocation_is_named(void)
{
	for (int i = 0; REPLACES_MALLOC && picture_file(i / 2); i++)
		fail_in_turn(picture_file(i / 2), &memory_fault, i % 2, SCANOUT_ERROR_MEMORY,
			     "memory");
}

static void each_failed_read_is_named(void)
{
	for (int i = 0; picture_file(i / 2); i++)
		fail_in_turn(picture_file(i / 2), &read_fault, i % 2, SCANOUT_ERROR_SYSTEM,
			     strerror(EIO));
}

static void a_want_of_descriptors_is_named(void)
{
	struct stored stored = store(picture_file(0));
	struct scanout_error error = { 0 };
	struct rlimit usual;

	REQUIRE(!getrlimit(RLIMIT_NOFILE, &usual));
	REQUIRE(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){ 0, usual.rlim_max }));
	CU_ASSERT(!scanout_image_load(stored.path, NULL, &error));
	setrlimit(RLIMIT_NOFILE, &usual);
	CU_ASSERT(error.code == SCANOUT_ERROR_SYSTEM && strstr(error.message, strerror(EMFILE)));
	close(stored.fd);
}

/* A decoder that mapped its file would die of SIGBUS here. */
static void a_file_that_shrinks_while_open_is_an_error(void)
{
	for (int i = 0; picture_file(i); i++) {
		struct stored stored = store(picture_file(i));
		struct scanout_image *image = scanout_image_open(stored.path, NULL);
		struct scanout_canvas *canvas =
			image ? scanout_image_read(image, NULL, NULL) : NULL;
		int frames = 0;

		REQUIRE(canvas && !ftruncate(stored.fd, 40));
		while (frames < 100 && scanout_image_advance(image, canvas, NULL))
			frames++;
		CHECK(!scanout_image_read(image, NULL, NULL), "%s", picture_file(i)->name);
		scanout_canvas_destroy(canvas);
		scanout_image_close(image);
		close(stored.fd);
	}
}

struct worker {
	pthread_t thread;
	const char *path;
	const struct scanout_canvas *sound;
	bool right;
};

static void *decode_often(void *argument)
{
	struct worker *worker = argument;

	for (int i = 0, warnings = 0; i < 5; i++) {
		struct scanout_canvas *canvas = play(worker->path, false, &warnings, NULL);

		worker->right &= canvas && !canvas_difference(canvas, worker->sound);
		scanout_canvas_destroy(canvas);
	}
	return NULL;
}

static void threads_with_small_stacks_decode_side_by_side(void)
{
	pthread_attr_t attributes;

	REQUIRE(!pthread_attr_init(&attributes));
	/* The sanitizers need much more stack than the decoders do. */
	REQUIRE(!pthread_attr_setstacksize(&attributes, REPLACES_MALLOC ? 256 << 10 : 4 << 20));
	for (int i = 0, warnings = 0; picture_file(i); i++) {
		struct stored stored = store(picture_file(i));
		struct scanout_canvas *sound = play(stored.path, false, &warnings, NULL);
		struct worker workers[4];

		for (size_t j = 0; j < ARRAY_SIZE(workers); j++) {
			workers[j] = (struct worker){ .path = stored.path,
						      .sound = sound,
						      .right = true };
			REQUIRE(!pthread_create(&workers[j].thread, &attributes, decode_often,
						&workers[j]));
		}
		for (size_t j = 0; j < ARRAY_SIZE(workers); j++)
			CHECK(!pthread_join(workers[j].thread, NULL) && workers[j].right, "%s",
			      picture_file(i)->name);
		scanout_canvas_destroy(sound);
		close(stored.fd);
	}
	pthread_attr_destroy(&attributes);
}

const CU_TestInfo tests[] = {
	TEST(each_failed_allocation_is_named),
	TEST(each_failed_read_is_named),
	TEST(a_want_of_descriptors_is_named),
	TEST(a_file_that_shrinks_while_open_is_an_error),
	TEST(threads_with_small_stacks_decode_side_by_side),
	CU_TEST_INFO_NULL,
};
