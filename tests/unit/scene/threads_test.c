// SPDX-License-Identifier: MIT
/* These tests say most when they are built with -fsanitize=thread. */
#include <pthread.h>

#include "tests/unit/scene/stage.h"

#define THREADS 4
#define WIDTH	1003
#define HEIGHT	601

static const char picture[] = "P6 2 1 255\n\xff\0\0\0\x80\xff";
static const char lines[] = "background navy to=teal\n"
			    "image picture 10 10 size=90x200 opacity=0.7\n"
			    "image picture 110 10 size=30x200 key=red filter=nearest\n"
			    "chromaticity 100 0 200\n"
			    "circle 160 120 100 #ff000080 stroke=9\n"
			    "plot \"1 5 2 7\" 0 0 100% 100% lime\n"
			    "image picture 500 300 size=400x rotate=33 radius=20 anchor=center\n"
			    "spinner 40 120 30 white\n"
			    "pixel 0 0 red if=${clock.time}\n"
#if WITH_QR
			    "qr hello 220 100 90\n"
#endif
#if WITH_TEXT
			    "text \"one two three 日本 one two\" 5 5 white size=30 width=120\n"
			    "text @ -200 -500 #ffff0080 size=900\n"
#endif
			    "present\n";

struct job {
	pthread_t thread;
	struct stage *stage;
	bool done;
};

static void prepare(struct stage *stage)
{
	stage_init(stage, WIDTH, HEIGHT);
	REQUIRE(scanout_scene_attach(stage->scene, "picture", picture, sizeof(picture) - 1, NULL));
	REQUIRE(stage_feed(stage, lines));
}

static void *update(void *context)
{
	struct job *job = context;

	job->done = scanout_view_update(job->stage->view, &job->stage->screen, NULL);
	return NULL;
}

static void run(struct job *jobs, void *(*work)(void *))
{
	for (int i = 0; i < THREADS; i++)
		REQUIRE(!pthread_create(&jobs[i].thread, NULL, work, &jobs[i]));
	for (int i = 0; i < THREADS; i++)
		CU_ASSERT(!pthread_join(jobs[i].thread, NULL) && jobs[i].done);
}

static void scenes_update_side_by_side(void)
{
	struct stage stages[THREADS];
	struct job jobs[THREADS];

	for (int i = 0; i < THREADS; i++) {
		prepare(&stages[i]);
		jobs[i] = (struct job){ .stage = &stages[i] };
	}
	run(jobs, update);
	for (int i = 0; i < THREADS; i++)
		CU_ASSERT(stage_paint(&stages[i]) &&
			  canvases_equal(stages[i].canvas, stages[0].canvas));
	for (int i = 0; i < THREADS; i++)
		stage_finish(&stages[i]);
}

/* The threads paint first, so that nothing has been made ready for them by an earlier paint. */
static void any_number_of_threads_paints_the_same_pixels(void)
{
	static const int counts[] = { 4, 2, 3, 1000, -1, 1 };

	for (int i = 0; i < 8; i++) {
		enum scanout_format format =
			i & 1 ? SCANOUT_FORMAT_RGB565 : SCANOUT_FORMAT_XRGB8888;
		struct scanout_canvas *canvases[ARRAY_SIZE(counts)];
		struct stage stage, other;

		prepare(&stage);
		stage_init(&other, WIDTH, HEIGHT);
		stage_draw(&other, "noise 0 0 100% 100%");
		REQUIRE(scanout_view_update(stage.view, &stage.screen, NULL));
		for (size_t n = 0; n < ARRAY_SIZE(counts); n++) {
			struct scanout_paint_options how = {
				.rotation = i & 2 ? SCANOUT_ROTATE_90 : SCANOUT_ROTATE_0,
				.mix = i & 4 ? other.view : NULL,
				.mix_share = 0.3,
				.threads = counts[n],
			};

			canvases[n] = scanout_canvas_create(i & 2 ? HEIGHT : WIDTH,
							    i & 2 ? WIDTH : HEIGHT, format, NULL);
			REQUIRE(scanout_view_paint(stage.view, canvases[n], &how, NULL, NULL));
			CU_ASSERT(canvases_equal(canvases[n], canvases[0]));
		}
		for (size_t n = 0; n < ARRAY_SIZE(counts); n++)
			scanout_canvas_destroy(canvases[n]);
		stage_finish(&stage);
		stage_finish(&other);
	}
}

const CU_TestInfo tests[] = {
	TEST(scenes_update_side_by_side),
	TEST(any_number_of_threads_paints_the_same_pixels),
	CU_TEST_INFO_NULL,
};
