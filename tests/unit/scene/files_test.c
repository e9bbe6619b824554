// SPDX-License-Identifier: MIT
/* A view follows the files that its statements name, and keeps what it makes of them apart. */
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/watcher.h"
#include "scene/files.h"
#include "scene/item_load.h"
#include "scene/view.h"
#include "tests/unit/scene/stage.h"

#define RED	   "P6 1 1 255\n\xff\0\0"
#define BLUE	   "P6 1 1 255\n\0\0\xff"
#define PUT(bytes) put(bytes, sizeof(bytes) - 1)

static char path[32];
static struct stage stage;
static struct workers *workers;
static struct watcher *watcher;
static int epoll;

static void put(const char *bytes, size_t size)
{
	FILE *file = fopen(path, "we");

	REQUIRE(file);
	CU_ASSERT(fwrite(bytes, 1, size, file) == size);
	fclose(file);
}

static void start(void)
{
	snprintf(path, sizeof(path), "/tmp/scanout-file-XXXXXX");
	close(mkstemp(path));
	stage_init(&stage, 600, 8);
	epoll = epoll_create1(0);
	stage.view->assets->workers = workers = workers_create(epoll, 60 * SECOND, NULL);
	stage.view->assets->watcher = watcher = watcher_create(epoll, NULL);
	REQUIRE(workers && watcher && scanout_scene_set(stage.scene, "file", path, NULL));
}

static void finish(void)
{
	stage_finish(&stage);
	watcher_destroy(watcher);
	workers_close(workers);
	close(epoll);
	unlink(path);
}

static bool recheck(void)
{
	struct file *file = file_find(stage.view->assets, path);
	bool done;

	REQUIRE(file);
	file_recheck(file);
	do {
		workers_prepare(workers);
		watcher_prepare(watcher, true);
		poll(&(struct pollfd){ epoll, POLLIN, 0 }, 1, 1);
		workers_collect(workers);
		watcher_collect(watcher);
		stage.view->due = 0;
		done = scanout_view_update(stage.view, &stage.screen, &stage.error);
	} while (file->is_unverified || stage.view->loading_count);
	file_release(file);
	stage.view->due = 0;
	return stage_paint(&stage) && done;
}

static void draw(const char *line)
{
	stage_draw(&stage, line);
	REQUIRE(recheck());
}

/* With a limit of 0 no file can be opened, which shows whether an update tries to. */
static bool recheck_with_descriptors(rlim_t count)
{
	struct rlimit usual;
	bool done;

	REQUIRE(!getrlimit(RLIMIT_NOFILE, &usual));
	REQUIRE(!setrlimit(RLIMIT_NOFILE, &(struct rlimit){ count, usual.rlim_max }));
	done = recheck();
	REQUIRE(!setrlimit(RLIMIT_NOFILE, &usual));
	return done;
}

/* The writes have one size and follow so closely that many would share a tick. */
static void every_write_is_followed(void)
{
	start();
	PUT(RED);
	draw("image ${file} 0 0 size=4x4");
	for (int i = 0; i < 40; i++) {
		put(i % 2 ? RED : BLUE, sizeof(RED) - 1);
		CU_ASSERT(recheck() && rgb_at(stage.canvas, 3, 3) == (i % 2 ? 0xff0000 : 0xff));
	}
	assets_trim(stage.view->assets, 0);
	CU_ASSERT(recheck_with_descriptors(0) && !stage.damage.count);
	finish();
}

static void a_bad_file_keeps_the_picture_until_a_good_one_comes(void)
{
	start();
	PUT(RED);
	draw("image ${file} 0 0");
	unlink(path);
	CU_ASSERT(!recheck());
	PUT("");
	CU_ASSERT(!recheck());
	PUT("P6 1 1 255\n\xff");
	CU_ASSERT(!recheck() && stage.error.code == SCANOUT_ERROR_CORRUPT);
	CU_ASSERT(!recheck_with_descriptors(0) && stage.error.code == SCANOUT_ERROR_CORRUPT);
	PUT(BLUE);
	CU_ASSERT(!recheck_with_descriptors(0) && stage.error.code == SCANOUT_ERROR_SYSTEM);
	CU_ASSERT(rgb_at(stage.canvas, 0, 0) == 0xff0000);
	clock_sleep_until(stage.view->slots[0].load->retry_at);
	CU_ASSERT(recheck() && rgb_at(stage.canvas, 0, 0) == 0xff);
	finish();
}

static void a_missing_file_counts_and_an_attachment_does_not(void)
{
	start();
	unlink(path);
	REQUIRE(scanout_scene_attach(stage.scene, "red", RED, sizeof(RED) - 1, NULL));
	draw("image red 0 0");
	CU_ASSERT(!stage.view->assets->files);
	CU_ASSERT(stage_feed(&stage, "image ${file} 0 0\npresent\n") && !recheck() &&
		  stage.view->assets->files);
	PUT(BLUE);
	CU_ASSERT(recheck() && rgb_at(stage.canvas, 0, 0) == 0xff);
	finish();
}

#if WITH_GIF
static void many_animations_play_with_few_descriptors(void)
{
	char line[64];

	start();
	PUT(BLINKING_GIF);
	for (int width = 1; width <= 600; width++) {
		snprintf(line, sizeof(line), "image ${file} 0 0 size=%dx2\npresent\n", width);
		REQUIRE(stage_feed(&stage, line));
	}
	CHECK(recheck_with_descriptors(32), "%s", stage.error.message);
	CU_ASSERT(rgb_at(stage.canvas, 599, 0) == 0xff0000);
	stage.screen.time = 40;
	CU_ASSERT(stage_paint(&stage) && rgb_at(stage.canvas, 599, 0) == 0xff);
	finish();
}
#endif

static void assets_differ_by_type_and_by_every_byte(void)
{
	static const struct asset_type first = { free }, second = { free };
	struct assets assets = { .lock = PTHREAD_MUTEX_INITIALIZER };
	struct asset_key key = { &first, "abc", 3 };
	struct asset *asset = assets_add(&assets, key, NULL, 1, NULL);

	asset_release(asset);
	CU_ASSERT(!assets_find(&assets, (struct asset_key){ &second, "abc", 3 }));
	CU_ASSERT(!assets_find(&assets, (struct asset_key){ &first, "abd", 3 }));
	CU_ASSERT(!assets_find(&assets, (struct asset_key){ &first, "abc", 2 }));
	CU_ASSERT(assets_find(&assets, key) == asset);
	asset_release(asset);
	assets_trim(&assets, 0);
	CU_ASSERT(!assets.bytes);
}

const CU_TestInfo tests[] = {
	TEST(every_write_is_followed),
	TEST(a_bad_file_keeps_the_picture_until_a_good_one_comes),
	TEST(a_missing_file_counts_and_an_attachment_does_not),
#if WITH_GIF
	TEST(many_animations_play_with_few_descriptors),
#endif
	TEST(assets_differ_by_type_and_by_every_byte),
	CU_TEST_INFO_NULL,
};
