// SPDX-License-Identifier: MIT
/* A `terminal` repaints only the cells that change, and ends with the pixels of a fresh paint. */
#include <string.h>

#include <scanout/scanout.h>

#include "tests/unit/support/test.h"

#define COLUMNS	    12
#define ROWS	    20
#define CELL_WIDTH  6
#define CELL_HEIGHT 12
#define WIDTH	    (COLUMNS * CELL_WIDTH)
#define HEIGHT	    (ROWS * CELL_HEIGHT)
#define MARK	    0x123456

struct rig {
	struct scanout_display *display;
	struct scanout_player *player;
};

static struct scanout_scene *make(void *context, const char *text,
				  const struct scanout_scene_options *options,
				  struct scanout_error *error)
{
	struct scanout_scene *scene = scanout_scene_create(NULL, options, error);

	(void)context;
	scanout_scene_feed(scene, text, strlen(text), error);
	return scene;
}

static void await(const struct rig *rig, enum scanout_player_event_type type)
{
	struct scanout_player_event event;

	do
		REQUIRE(scanout_player_next_event(rig->player, 60000, &event, NULL) && event.type &&
			!event.error);
	while (event.type != type);
}

static struct rig rig_open(const struct scanout_cell *cells)
{
	struct scanout_display_options options = {
		.device = "memory", .width = WIDTH, .height = HEIGHT, .refresh = 1000
	};
	struct rig rig = { .display = scanout_display_open(&options, NULL) };

	REQUIRE(rig.display && (rig.player = scanout_player_create(rig.display, NULL)));
	REQUIRE(scanout_player_set_cells(rig.player, cells, COLUMNS, ROWS, NULL));
	scanout_slide_show(
		scanout_player_load(rig.player,
				    "terminal 0 0 100% 100% columns=12 rows=20\npresent\n",
				    &(struct scanout_slide_options){ .make = make }, NULL),
		0);
	await(&rig, SCANOUT_PLAYER_SHOWN);
	return rig;
}

static void rig_close(const struct rig *rig)
{
	scanout_player_destroy(rig->player);
	scanout_display_close(rig->display);
}

static void show(const struct rig *rig, const struct scanout_cell *cells)
{
	REQUIRE(scanout_player_set_cells(rig->player, cells, COLUMNS, ROWS, NULL));
	REQUIRE(scanout_player_sync(rig->player, NULL));
	await(rig, SCANOUT_PLAYER_DONE);
}

static uint32_t *row_of(const struct rig *rig, int y)
{
	const struct scanout_canvas *front =
		scanout_output_front(scanout_display_output(rig->display, 0));

	return (void *)((char *)scanout_canvas_pixels(front) + y * scanout_canvas_stride(front));
}

static void only_changed_cells_are_painted(void)
{
	struct scanout_cell cells[ROWS][COLUMNS] = { [3][4].codes = { 'a' } };
	struct rig rig;
	int columns, rows, wrong = 0;

	if (!scanout_has_part("text"))
		return;
	rig = rig_open(*cells);
	CU_ASSERT(scanout_player_terminal_size(rig.player, &columns, &rows) && columns == COLUMNS &&
		  rows == ROWS);
	for (int i = 0; i < WIDTH * HEIGHT; i++)
		row_of(&rig, i / WIDTH)[i % WIDTH] = MARK;
	cells[0][1].codes[0] = 'x';
	cells[19][11].background = scanout_rgb(9, 9, 9);
	show(&rig, *cells);
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		int cell = i / WIDTH / CELL_HEIGHT * COLUMNS + i % WIDTH / CELL_WIDTH;

		wrong += (row_of(&rig, i / WIDTH)[i % WIDTH] != MARK) !=
			 (cell == 1 || cell == ROWS * COLUMNS - 1);
	}
	CHECK(!wrong, "%d pixels were wrongly painted or left", wrong);
	CU_ASSERT(!scanout_player_set_cells(rig.player, *cells, 0, SCANOUT_MAX_CELLS_A_SIDE, NULL));
	rig_close(&rig);
}

static struct scanout_cell random_cell(void)
{
	static const uint32_t codes[] = { 0, 0, ' ', 'a', 'W', 0x253c, 0x2593, 0x1b, 0xffffffff };

	return (struct scanout_cell){ { codes[random_int(0, ARRAY_SIZE(codes) - 1)] },
				      (uint32_t)random_int(0, 31),
				      scanout_rgba(255, 0, 0, (uint8_t)(255 * random_int(0, 1))),
				      scanout_rgba(0, 0, 255, (uint8_t)(127 * random_int(0, 2))) };
}

static void changes_end_as_a_fresh_paint(void)
{
	struct scanout_cell cells[ROWS * COLUMNS] = { 0 };
	struct rig rig, fresh;

	if (!scanout_has_part("text"))
		return;
	rig = rig_open(cells);
	for (int round = 0; round < 60; round++) {
		for (int count = random_int(1, 30); count; count--)
			cells[random_int(0, ROWS * COLUMNS - 1)] = random_cell();
		show(&rig, cells);
	}
	fresh = rig_open(cells);
	for (int y = 0; y < HEIGHT; y++)
		if (!CHECK(!memcmp(row_of(&rig, y), row_of(&fresh, y), sizeof(uint32_t[WIDTH])),
			   "row %d differs", y))
			break;
	rig_close(&fresh);
	rig_close(&rig);
}

const CU_TestInfo tests[] = {
	TEST(only_changed_cells_are_painted),
	TEST(changes_end_as_a_fresh_paint),
	CU_TEST_INFO_NULL,
};
