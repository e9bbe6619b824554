// SPDX-License-Identifier: MIT
/* The memory display, and through it all that displays share: events, buffer age and shadows. */
#include <poll.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <scanout/scanout.h>

#include "base/trigger.h"
#include "drm/output.h"
#include "tests/unit/support/test.h"

#define WIDTH  40
#define HEIGHT 24

static struct scanout_display *display;
static struct scanout_output *output;

static void open_memory(struct scanout_display_options options)
{
	scanout_display_close(display);
	options.device = "memory";
	options.width = WIDTH;
	options.height = HEIGHT;
	display = scanout_display_open(&options, NULL);
	REQUIRE(display);
	output = scanout_display_output(display, 0);
	REQUIRE(output);
}

static void close_memory(void)
{
	scanout_display_close(display);
	display = NULL;
}

static struct scanout_event next_event(int timeout_ms)
{
	struct scanout_event event;

	REQUIRE(scanout_display_next_event(display, timeout_ms, &event, NULL));
	return event;
}

static bool is_readable(int timeout_ms)
{
	struct pollfd poller = { .fd = scanout_display_fd(display), .events = POLLIN };

	return poll(&poller, 1, timeout_ms) == 1;
}

static struct scanout_canvas *begin(void)
{
	struct scanout_canvas *canvas = scanout_output_begin(output, NULL);

	REQUIRE(canvas);
	return canvas;
}

static void present_pixel(struct scanout_canvas *canvas, int x, int y, uint32_t argb)
{
	scanout_canvas_set_pixel(canvas, x, y, scanout_color_from_argb(argb));
	REQUIRE(scanout_output_present(output, &(struct scanout_rect){ x, y, 1, 1 }, 1, NULL));
}

static uint32_t scanned(int x, int y)
{
	return scanout_color_to_argb(scanout_canvas_get_pixel(scanout_output_front(output), x, y));
}

static void the_usual_memory_display_is_full_hd(void)
{
	display =
		scanout_display_open(&(struct scanout_display_options){ .device = "memory" }, NULL);
	REQUIRE(display);
	output = scanout_display_output(display, 0);
	CU_ASSERT_STRING_EQUAL(scanout_output_name(output), "memory");
	CU_ASSERT(scanout_output_width(output) == 1920 && scanout_output_height(output) == 1080);
	CU_ASSERT(scanout_output_refresh(output) == 60);
	CU_ASSERT(!scanout_output_front(output) && !scanout_display_output(display, 1));
	CU_ASSERT(!scanout_output_present(output, NULL, 0, NULL));
	close_memory();
}

static void wrong_options_are_refused(void)
{
	static const struct {
		struct scanout_display_options options;
		enum scanout_error_code code;
	} cases[] = {
		{ { .width = 16385, .height = 1 }, SCANOUT_ERROR_LIMIT },
		{ { .width = 640 }, SCANOUT_ERROR_INVALID },
		{ { .width = -1, .height = -1 }, SCANOUT_ERROR_INVALID },
		{ { .refresh = 60 }, SCANOUT_ERROR_INVALID },
		{ { .format = SCANOUT_FORMAT_ARGB8888 }, SCANOUT_ERROR_INVALID },
		{ { .rotation = 90 }, SCANOUT_ERROR_INVALID },
		{ { .connector = "HDMI-A-1" }, SCANOUT_ERROR_NO_DISPLAY },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct scanout_display_options options = cases[i].options;
		struct scanout_error error = { 0 };

		options.device = "memory";
		CHECK(!scanout_display_open(&options, &error) && error.code == cases[i].code,
		      "case %zu: %s", i, error.message);
	}
}

static void the_descriptor_is_readable_only_with_an_event(void)
{
	open_memory((struct scanout_display_options){ 0 });
	CU_ASSERT(is_readable(1000));
	CU_ASSERT(next_event(0).output == output);
	present_pixel(begin(), 0, 0, 0xffffffff);
	CU_ASSERT(!is_readable(50));
	CU_ASSERT(next_event(0).type == SCANOUT_EVENT_NONE);
	scanout_output_request_frame(output);
	scanout_output_request_frame(output);
	CU_ASSERT(is_readable(1000));
	CU_ASSERT(next_event(0).type == SCANOUT_EVENT_FRAME);
	CU_ASSERT(next_event(40).type == SCANOUT_EVENT_NONE);
	close_memory();
}

static void frames_come_no_faster_than_the_refresh(void)
{
	int64_t start = clock_now();

	open_memory((struct scanout_display_options){ 0 });
	for (int frame = 0; frame <= 6; frame++) {
		CU_ASSERT(next_event(-1).type == SCANOUT_EVENT_FRAME);
		scanout_output_request_frame(output);
	}
	CU_ASSERT(clock_now() - start >= 99 * MILLISECOND);
	close_memory();
}

static void buffer_age_tells_what_the_canvas_holds(void)
{
	static const int ages[2][4] = { { 0, 1, 1, 1 }, { 0, 0, 2, 2 } };

	for (int flip = 0; flip < 2; flip++) {
		open_memory((struct scanout_display_options){ .page_flip = flip });
		for (int frame = 0; frame < 4; frame++) {
			struct scanout_canvas *canvas = begin();
			int age = ages[flip][frame];

			CU_ASSERT_EQUAL(scanout_output_buffer_age(output), age);
			CU_ASSERT_EQUAL(scanout_canvas_get_pixel(canvas, 0, 0).b,
					age ? frame + 1 - age : 0);
			present_pixel(canvas, 0, 0, (uint32_t)frame + 1);
		}
	}
	close_memory();
}

/*
 * One pixel a frame, each with only its own damage, must all arrive in whichever buffer is
 * shown.
 */
static void check_turned(struct scanout_display_options options)
{
	int turns = (int)options.rotation, width = turns % 2 ? HEIGHT : WIDTH;
	int height = WIDTH + HEIGHT - width;

	open_memory(options);
	CU_ASSERT(scanout_output_width(output) == width && scanout_output_height(output) == height);
	for (int frame = 0; frame < 5; frame++) {
		struct scanout_canvas *canvas = begin();

		CU_ASSERT_EQUAL(scanout_output_buffer_age(output), frame > 0);
		present_pixel(canvas, 3 * frame, frame + 1, 0xffff00ff);
		for (int i = 0; i <= frame; i++) {
			int x = 3 * i, y = i + 1;
			const int xs[] = { x, height - 1 - y, width - 1 - x, y };
			const int ys[] = { y, x, height - 1 - y, width - 1 - x };

			CHECK(scanned(xs[turns], ys[turns]) == 0xffff00ff,
			      "%d turns: pixel %d is missing from frame %d", turns, i, frame);
		}
	}
	CU_ASSERT_EQUAL(scanout_canvas_format(scanout_output_front(output)), options.format);
	close_memory();
}

static void a_shadow_is_turned_onto_the_buffer(void)
{
	for (unsigned i = 0; i < 16; i++)
		check_turned((struct scanout_display_options){
			.shadow = i % 4 == 0,
			.rotation = i % 4,
			.page_flip = i & 4,
			.format = i & 8 ? SCANOUT_FORMAT_RGB565 : SCANOUT_FORMAT_XRGB8888,
		});
}

static void only_a_shadows_damage_is_copied(void)
{
	struct scanout_rect many[200];
	struct scanout_canvas *canvas;

	open_memory((struct scanout_display_options){ .shadow = true });
	present_pixel(begin(), 0, 0, 0xffffffff);
	canvas = begin();
	scanout_canvas_clear(canvas, scanout_rgb(1, 2, 3));
	for (int i = 0; i < 200; i++)
		many[i] = (struct scanout_rect){ i % 50 - 5, 2 + i / 50, 1, 1 };
	CU_ASSERT(scanout_output_present(output, many, ARRAY_SIZE(many), NULL));
	for (int i = 0; i < 4 * WIDTH; i++)
		CU_ASSERT_EQUAL(scanned(i % WIDTH, 2 + i / WIDTH), 0xff010203);
	CU_ASSERT(scanned(0, 0) == 0xffffffff && scanned(0, 6) == 0xff000000);
	close_memory();
}

static void unrotated_gives_the_buffer_itself(void)
{
	struct scanout_canvas *canvas;

	open_memory((struct scanout_display_options){ .rotation = SCANOUT_ROTATE_90,
						      .format = SCANOUT_FORMAT_RGB565,
						      .unrotated = true });
	canvas = begin();
	CU_ASSERT(scanout_output_rotation(output) == SCANOUT_ROTATE_90);
	CU_ASSERT(scanout_output_width(output) == HEIGHT && scanout_canvas_width(canvas) == WIDTH);
	CU_ASSERT(scanout_canvas_format(canvas) == SCANOUT_FORMAT_RGB565);
	present_pixel(canvas, 1, 1, 0xffffffff);
	CU_ASSERT_PTR_EQUAL(scanout_output_front(output), canvas);
	close_memory();
}

static void signals_become_events_until_the_display_closes(void)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGQUIT };
	void (*hangup)(int) = signal(SIGHUP, SIG_IGN);
	sigset_t mask;

	open_memory((struct scanout_display_options){ 0 });
	REQUIRE(scanout_display_take_console(display, NULL));
	for (size_t i = 0; i < ARRAY_SIZE(signals); i++) {
		struct scanout_event event;

		raise(signals[i]);
		event = next_event(0);
		CU_ASSERT(event.type == SCANOUT_EVENT_QUIT && event.signal == signals[i]);
	}
	raise(SIGHUP);
	CU_ASSERT(next_event(0).type == SCANOUT_EVENT_FRAME);
	raise(SIGTERM);
	close_memory();
	sigprocmask(SIG_BLOCK, NULL, &mask);
	CU_ASSERT(!sigismember(&mask, SIGTERM) && !sigismember(&mask, SIGTSTP));
	signal(SIGHUP, hangup);
}

static void on_bus_error(int number, siginfo_t *info, void *context)
{
	(void)context;
	if (!scanout_display_absorb_fault(display, info->si_addr))
		signal(number, SIG_DFL);
}

/* A mapping of an empty file faults as the memory of a removed card does. */
static void a_fault_in_a_buffer_can_be_absorbed(void)
{
	const size_t size = (size_t)4 * WIDTH * HEIGHT;
	struct sigaction action = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO }, before;
	int file = memfd_create("gone", MFD_CLOEXEC);
	uint8_t *pixels = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
	struct scanout_canvas *canvas;

	REQUIRE(pixels != MAP_FAILED);
	open_memory((struct scanout_display_options){ 0 });
	canvas = begin();
	canvas->pixels = pixels;
	output->back->mapped = size;
	sigaction(SIGBUS, &action, &before);
	present_pixel(canvas, WIDTH - 1, HEIGHT - 1, 0xff123456);
	sigaction(SIGBUS, &before, NULL);
	CU_ASSERT_EQUAL(scanned(WIDTH - 1, HEIGHT - 1), 0xff123456);
	CU_ASSERT(!scanout_display_absorb_fault(display, pixels + size));
	output->front->mapped = 0;
	munmap(pixels, size);
	close(file);
	close_memory();
}

static void a_fault_in_an_fbdev_mapping_can_be_absorbed(void)
{
	const size_t size = 4096;
	struct sigaction action = { .sa_sigaction = on_bus_error, .sa_flags = SA_SIGINFO }, before;
	int file = memfd_create("gone", MFD_CLOEXEC);
	uint8_t *mapping = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);

	REQUIRE(mapping != MAP_FAILED);
	open_memory((struct scanout_display_options){ 0 });
	output->device->mapping = mapping;
	output->device->mapped = size;
	sigaction(SIGBUS, &action, &before);
	*(volatile uint8_t *)mapping = 7;
	sigaction(SIGBUS, &before, NULL);
	CU_ASSERT_EQUAL(*mapping, 7);
	munmap(mapping, size);
	close(file);
	close_memory();
}

static void a_margin_stays_black_around_a_turned_picture(void)
{
	for (int way = 0; way < 8; way++) {
		struct scanout_canvas *canvas;
		int wrong = 0;

		open_memory((struct scanout_display_options){
			.margin = 2,
			.margin_share = 0.125,
			.rotation = (enum scanout_rotation)(way % 4),
			.page_flip = way / 4 });
		CU_ASSERT_EQUAL(scanout_output_width(output), (way % 2 ? HEIGHT : WIDTH) - 10);
		for (int frame = 0; frame < 2; frame++) {
			canvas = begin();
			scanout_fill_rect(canvas, (struct scanout_rect){ -9, -9, 99, 99 },
					  scanout_rgb(255, 0, 0));
			REQUIRE(scanout_output_present(output, NULL, 0, NULL));
		}
		for (int y = 0; y < HEIGHT; y++)
			for (int x = 0; x < WIDTH; x++)
				wrong += scanned(x, y) !=
					 (MIN(MIN(x, WIDTH - 1 - x), MIN(y, HEIGHT - 1 - y)) < 5
						  ? 0xff000000
						  : 0xffff0000);
		CHECK(!wrong, "%d pixels are wrong in way %d", wrong, way);
	}
	close_memory();
}

static void grays_are_dithered_on_the_way_and_the_canvas_keeps_its_colours(void)
{
	struct scanout_canvas *canvas;
	int white = 0, black = 0;

	open_memory((struct scanout_display_options){ .grays = 2, .rotation = SCANOUT_ROTATE_90 });
	canvas = begin();
	scanout_canvas_clear(canvas, scanout_rgb(64, 64, 64));
	REQUIRE(scanout_output_present(output, NULL, 0, NULL));
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		white += scanned(i % WIDTH, i / WIDTH) == 0xffffffff;
		black += scanned(i % WIDTH, i / WIDTH) == 0xff000000;
	}
	CU_ASSERT(white == WIDTH * HEIGHT / 4 && black == 3 * white);
	CU_ASSERT_EQUAL(scanout_canvas_get_pixel(begin(), 3, 3).g, 64);
	close_memory();
}

static void posted_events_come_in_order_up_to_a_limit(void)
{
	struct scanout_event event = { SCANOUT_EVENT_TOUCH_MOVE, .y = 7 };
	struct scanout_error error;

	open_memory((struct scanout_display_options){ 0 });
	while (next_event(0).type)
		continue;
	while (scanout_display_post_event(display, &event, &error))
		event.x++;
	CU_ASSERT(event.x == SCANOUT_MAX_POSTED_EVENTS && error.code == SCANOUT_ERROR_BUSY &&
		  is_readable(1000));
	for (int i = 0; i < SCANOUT_MAX_POSTED_EVENTS; i++) {
		event = next_event(0);
		CU_ASSERT(event.type == SCANOUT_EVENT_TOUCH_MOVE && event.x == i && event.y == 7 &&
			  event.output == output);
	}
	CU_ASSERT(!is_readable(0));
	close_memory();
}

const CU_TestInfo tests[] = {
	TEST(the_usual_memory_display_is_full_hd),
	TEST(wrong_options_are_refused),
	TEST(the_descriptor_is_readable_only_with_an_event),
	TEST(frames_come_no_faster_than_the_refresh),
	TEST(buffer_age_tells_what_the_canvas_holds),
	TEST(a_shadow_is_turned_onto_the_buffer),
	TEST(only_a_shadows_damage_is_copied),
	TEST(unrotated_gives_the_buffer_itself),
	TEST(signals_become_events_until_the_display_closes),
	TEST(a_margin_stays_black_around_a_turned_picture),
	TEST(grays_are_dithered_on_the_way_and_the_canvas_keeps_its_colours),
	TEST(posted_events_come_in_order_up_to_a_limit),
	TEST(a_fault_in_a_buffer_can_be_absorbed),
	TEST(a_fault_in_an_fbdev_mapping_can_be_absorbed),
	CU_TEST_INFO_NULL,
};
