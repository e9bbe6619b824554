// SPDX-License-Identifier: MIT
/* These tests say most when they are built with -fsanitize=thread. */
#include <pthread.h>
#include <stdlib.h>

#include "scene/paint.h"
#include "tests/scene/stage.h"

#define THREADS 4
#define WIDTH	320
#define HEIGHT	240
#define ROWS	10

static const char picture[] = "P6 2 1 255\n\xff\0\0\0\x80\xff";
static const char lines[] = "background navy to=teal\n"
			    "image picture 10 10 size=90x200 opacity=0.7\n"
			    "image picture 110 10 size=30x200 key=red filter=nearest\n"
			    "chromaticity 100 0 200\n"
			    "circle 160 120 100 #ff000080 stroke=9\n"
			    "plot \"1 5 2 7\" 0 0 100% 100% lime\n"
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
	int first_row;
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

static void *paint_bands(void *context)
{
	struct job *job = context;
	uint32_t *pixels = calloc(2 * BAND_PIXELS, sizeof(*pixels));

	job->done = pixels;
	for (int y = job->first_row; job->done && y < HEIGHT; y += THREADS * ROWS)
		job->done = view_paint_rect(job->stage->view, job->stage->canvas,
					    (struct scanout_rect){ 0, y, WIDTH, ROWS },
					    &(struct scanout_paint_options){ 0 }, pixels, NULL);
	free(pixels);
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
static void bands_paint_side_by_side(void)
{
	struct stage banded, whole;
	struct job jobs[THREADS];

	prepare(&banded);
	prepare(&whole);
	REQUIRE(scanout_view_update(banded.view, &banded.screen, NULL));
	for (int i = 0; i < THREADS; i++)
		jobs[i] = (struct job){ .stage = &banded, .first_row = i * ROWS };
	run(jobs, paint_bands);
	CU_ASSERT(stage_paint(&whole) && canvases_equal(banded.canvas, whole.canvas));
	stage_finish(&banded);
	stage_finish(&whole);
}

const CU_TestInfo tests[] = {
	TEST(scenes_update_side_by_side),
	TEST(bands_paint_side_by_side),
	CU_TEST_INFO_NULL,
};
