// SPDX-License-Identifier: MIT
/*
 * Random trees of groups are written twice: as they are, and as the plain statements that they
 * stand for. Plain statements have no clip, so each is painted by itself through the canvas's.
 */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "raster/canvas.h"
#include "tests/unit/scene/stage.h"

#define WIDTH	     150
#define HEIGHT	     110
#define MAX_NODES    40
#define MAX_ELEMENTS 4
#define DEEPEST	     3

enum sort {
	RECT,
	BACKGROUND,
	CIRCLE,
	GRADIENT,
	PATH,
	LINE,
	IMAGE,
	BAR,
	PLOT,
	NOISE,
#if WITH_TEXT
	TEXT,
#endif
	GROUP,
};

/* The box is in per cent. ${slide} and the time are added to X if it `slides`. */
struct node {
	enum sort sort;
	int x, y, width, height, rows, columns;
	bool slides, is_faded, is_conditional;
	const struct node *first, *next;
};

/* Every element has a number and an array of its own. */
struct model {
	struct node nodes[MAX_NODES];
	size_t count;
	struct stage stage;
};

/* What a plain statement has to be told. */
struct context {
	struct scanout_rect box, clip;
	double opacity;
	char element[64];
};

static const char picture[] = "P3 2 2 255 255 0 0 0 255 0 0 0 255 99 99 9\n";

/* NOLINTBEGIN(misc-no-recursion): the trees are DEEPEST deep */
static const struct node *grow(struct model *model, int depth)
{
	const struct node *next = NULL;

	for (int left = random_int(1, 3); left && model->count < MAX_NODES; left--) {
		struct node *node = &model->nodes[model->count++];
		bool is_group = depth < DEEPEST && random_int(0, 2) >= MIN(depth, 2);

		*node = (struct node){ is_group ? GROUP : (enum sort)random_int(0, GROUP - 1),
				       .next = next };
		node->x = 25 * random_int(-1, 2);
		node->y = 25 * random_int(-1, 2);
		node->width = 25 * random_int(2, 5);
		node->height = 25 * random_int(2, 5);
		node->slides = !random_int(0, 2);
		node->is_faded = !random_int(0, 2);
		node->is_conditional = !random_int(0, 4);
		node->rows = is_group ? random_int(0, 2) : 0;
		node->columns = random_int(1, 2);
		node->first = is_group ? grow(model, depth + 1) : NULL;
		next = node;
	}
	return next;
}

/* The words are X, Y, W and H, a thickness, and a number from 0 to 100. */
static void write_shape(FILE *out, enum sort sort, char words[6][48])
{
	const char *x = words[0], *y = words[1], *w = words[2], *h = words[3];
	const char *thickness = words[4], *number = words[5];

	if (sort == RECT || sort == BACKGROUND)
		fprintf(out, "rect %s %s %s %s rgb(%s,90,200)", x, y, w, h, number);
	else if (sort == CIRCLE)
		fprintf(out, "circle %s %s %s #ff8000c0 to=%s%%", x, y, thickness, number);
	else if (sort == GRADIENT)
		fprintf(out, "rect %s %s %s %s conic-gradient(red, #124) radius=%s", x, y, w, h,
			thickness);
	else if (sort == PATH)
		fprintf(out, "path M0,0q%s,9,30,40z %s %s lime stroke=3 dash=5,2", number, x, y);
	else if (sort == LINE)
		fprintf(out, "line %s %s %s+%s %s+%s white", x, y, x, w, y, h);
	else if (sort == IMAGE)
		fprintf(out, "image picture %s %s size=%sx%s radius=3", x, y, w, h);
	else if (sort == BAR)
		fprintf(out, "progress %s %s %s %s gold value=%s track=teal direction=up", x, y, w,
			h, number);
	else if (sort == PLOT)
		fprintf(out, "plot \"9 %s 50 nan 7\" %s %s %s %s pink width=2", number, x, y, w, h);
	else if (sort == NOISE)
		fprintf(out, "noise %s %s %s %s seed=%s", x, y, w, h, number);
	else
		fprintf(out, "text Ag%s %s %s white size=%s shadow=red", number, x, y, thickness);
}

static void write_tree(FILE *out, const struct node *node, bool in_cell)
{
	for (; node; node = node->next) {
		char words[6][48] = { [4] = "50%", [5] = "${n}" };

		sprintf(words[0], "%d%%%s", node->x, node->slides ? "+${slide}+${time}" : "");
		sprintf(words[1], "%d%%", node->y);
		sprintf(words[2], "%d%%", node->width);
		sprintf(words[3], "%d%%", node->height);
		if (node->sort == GROUP)
			fprintf(out, "group %s %s %s %s", words[0], words[1], words[2], words[3]);
		else if (node->sort == BACKGROUND)
			fprintf(out, "background rgb(${n},90,200)");
		else
			write_shape(out, node->sort, words);
		if (node->rows)
			fprintf(out, " each=%s.list rows=%d columns=%d", in_cell ? "item" : "top",
				node->rows, node->columns);
		fprintf(out, "%s%s\n", node->is_faded ? " opacity=0.5" : "",
			node->is_conditional ? " if=${shown}" : "");
		if (node->rows)
			fprintf(out, "map n ${item.n} 0 50 0 100\n");
		write_tree(out, node->first, in_cell || node->rows);
		if (node->sort == GROUP)
			fprintf(out, "end\n");
	}
}

static int number_of(const struct model *model, const char *start, const char *rest)
{
	const char *name, *value;
	char wanted[128];

	snprintf(wanted, sizeof(wanted), "%s%s", start, rest);
	for (size_t i = 0; (name = scanout_scene_variable(model->stage.scene, i, &value)); i++)
		if (!strcmp(name, wanted))
			return (int)strtol(value, NULL, 10);
	return 0;
}

/*
 * The statement is laid over what the canvas holds, as a picture, and copied back through the clip.
 */
static void paint_plain(struct scanout_canvas *canvas, const char *statement,
			struct scanout_rect clip)
{
	static uint8_t under[32 + 3 * WIDTH * HEIGHT];
	size_t size = (size_t)sprintf((char *)under, "P6 %d %d 255\n", WIDTH, HEIGHT);
	struct stage stage;

	for (int i = 0; i < WIDTH * HEIGHT; i++)
		for (int shift = 16; shift >= 0; shift -= 8)
			under[size++] =
				(uint8_t)(*(uint32_t *)canvas_at(canvas, i % WIDTH, i / WIDTH) >>
					  shift);
	stage_init(&stage, WIDTH, HEIGHT);
	REQUIRE(scanout_scene_attach(stage.scene, "under", under, size, NULL) &&
		scanout_scene_attach(stage.scene, "picture", picture, strlen(picture), NULL) &&
		stage_feed(&stage, "image under 0 0\n"));
	stage_draw(&stage, statement);
	scanout_canvas_set_clip(canvas, &clip);
	REQUIRE(scanout_blit(canvas, stage.canvas, 0, 0, NULL, NULL));
	stage_finish(&stage);
}

static struct context entered(struct context outer, double x, double y, double width, double height)
{
	struct scanout_rect *box = &outer.box;

	box->x = (int)floor(x + 0.5);
	box->y = (int)floor(y + 0.5);
	box->width = (int)floor(x + width + 0.5) - box->x;
	box->height = (int)floor(y + height + 0.5) - box->y;
	outer.clip = rect_intersect(outer.clip, *box);
	return outer;
}

static void paint_tree(const struct model *model, struct scanout_canvas *canvas,
		       const struct node *node, struct context outer);

static void paint_cells(const struct model *model, struct scanout_canvas *canvas,
			const struct node *node, struct context group)
{
	int count = MIN(number_of(model, group.element, ".list.count"), node->rows * node->columns);
	double width = group.box.width / (double)node->columns,
	       height = group.box.height / (double)node->rows;

	for (int i = 0; i < count; i++) {
		int row = i / node->columns;
		struct context cell = entered(group, group.box.x + i % node->columns * width,
					      group.box.y + row * height, width, height);

		sprintf(strchr(cell.element, '\0'), ".list.%d", i);
		paint_tree(model, canvas, node->first, cell);
	}
}

static void paint_node(const struct model *model, struct scanout_canvas *canvas,
		       const struct node *node, struct context outer)
{
	struct scanout_rect box = outer.box;
	int slide = number_of(model, "slide", "") + (int)(model->stage.screen.time / 100);
	double sizes[] = { box.x + box.width * node->x / 100.0 + node->slides * slide,
			   box.y + box.height * node->y / 100.0, box.width * node->width / 100.0,
			   box.height * node->height / 100.0, MIN(box.width, box.height) / 2.0 };
	char words[6][48], statement[400] = "";
	FILE *out;

	outer.opacity *= node->is_faded ? 0.5 : 1;
	if (node->sort == GROUP) {
		outer = entered(outer, sizes[0], sizes[1], sizes[2], sizes[3]);
		if (node->rows)
			paint_cells(model, canvas, node, outer);
		else
			paint_tree(model, canvas, node->first, outer);
		return;
	}
	if (node->sort == BACKGROUND)
		memcpy(sizes, (double[]){ box.x, box.y, box.width, box.height },
		       4 * sizeof(double));
	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++)
		snprintf(words[i], sizeof(words[i]), "%.8g", sizes[i]);
	sprintf(words[5], "%d", 2 * number_of(model, outer.element, ".n"));
	out = fmemopen(statement, sizeof(statement), "w");
	REQUIRE(out);
	write_shape(out, node->sort, words);
	fprintf(out, " opacity=%g", outer.opacity);
	fclose(out);
	if (!rect_is_empty(outer.clip))
		paint_plain(canvas, statement, outer.clip);
}

static void paint_tree(const struct model *model, struct scanout_canvas *canvas,
		       const struct node *node, struct context outer)
{
	for (; node; node = node->next)
		if (!node->is_conditional || number_of(model, "shown", ""))
			paint_node(model, canvas, node, outer);
}

/* A negative number unsets it. */
static void set(struct model *model, const char *start, const char *rest, int number)
{
	char name[128], value[16];

	snprintf(name, sizeof(name), "%s%s", start, rest);
	snprintf(value, sizeof(value), "%d", number);
	REQUIRE(scanout_scene_set(model->stage.scene, name, number < 0 ? NULL : value, NULL));
}

/* About one value in `rarity` changes. */
static void change_element(struct model *model, const char *element, int depth, int rarity)
{
	if (random_int(1, rarity) == 1)
		set(model, element, ".n", random_int(-5, 50));
	if (depth < DEEPEST && random_int(1, rarity) == 1)
		set(model, element, ".list.count", random_int(-1, MAX_ELEMENTS + 1));
	for (int i = 0; depth < DEEPEST && i < MAX_ELEMENTS; i++) {
		char inner[64];

		snprintf(inner, sizeof(inner), "%.40s.list.%d", element, i);
		change_element(model, inner, depth + 1, rarity);
	}
}
/* NOLINTEND(misc-no-recursion) */

static const struct node *model_init(struct model *model)
{
	static char text[1 << 14];
	FILE *out = fmemopen(text, sizeof(text), "w");
	const struct node *root;

	REQUIRE(out);
	model->count = 0;
	root = grow(model, 0);
	fprintf(out, "animate time 100 10\nmap n ${top.n} 0 50 0 100\n");
	write_tree(out, root, false);
	fclose(out);
	stage_init(&model->stage, WIDTH, HEIGHT);
	REQUIRE(scanout_scene_attach(model->stage.scene, "picture", picture, strlen(picture),
				     NULL));
	change_element(model, "top", 0, 1);
	stage_draw(&model->stage, text);
	return root;
}

static void step(struct model *model)
{
	if (random_int(0, 1))
		change_element(model, "top", 0, 4);
	if (!random_int(0, 3))
		set(model, "slide", "", random_int(-1, 30));
	if (!random_int(0, 2))
		set(model, "shown", "", random_int(0, 2) ? 1 : -1);
	model->stage.screen.time += random_int(0, 2) ? 0 : 100;
	REQUIRE(CHECK(stage_paint(&model->stage), "%s", model->stage.error.message));
}

static void a_group_equals_its_plain_statements(void)
{
	static struct model model;
	struct scanout_rect screen = { 0, 0, WIDTH, HEIGHT };
	int lit = 0;

	for (int scene = 0; scene < 80; scene++) {
		const struct node *root = model_init(&model);
		struct scanout_canvas *plain =
			scanout_canvas_create(WIDTH, HEIGHT, SCANOUT_FORMAT_XRGB8888, NULL);

		for (int i = 0; i < 4; i++)
			step(&model);
		scanout_canvas_clear(plain, scanout_rgb(0, 0, 0));
		paint_tree(&model, plain, root, (struct context){ screen, screen, 1, "top" });
		CHECK(canvases_equal(model.stage.canvas, plain), "scene %d", scene);
		lit += !rect_is_empty(lit_box(plain));
		scanout_canvas_destroy(plain);
		stage_finish(&model.stage);
	}
	CHECK(lit > 30, "only %d scenes show anything", lit);
}

static bool equals_fresh(const struct stage *stage)
{
	struct stage fresh = *stage;
	bool same;

	fresh.view = scanout_view_create(stage->scene, NULL);
	fresh.canvas = scanout_canvas_create(WIDTH, HEIGHT, SCANOUT_FORMAT_XRGB8888, NULL);
	fresh.painted = false;
	/* Motion counts from a view's first update. */
	fresh.screen.time = 0;
	REQUIRE(scanout_view_update(fresh.view, &fresh.screen, NULL));
	fresh.screen = stage->screen;
	same = stage_paint(&fresh) && canvases_equal(fresh.canvas, stage->canvas);
	scanout_view_destroy(fresh.view);
	scanout_canvas_destroy(fresh.canvas);
	return same;
}

static void repainted_groups_equal_fresh_ones(void)
{
	static struct model model;

	for (int scene = 0; scene < 40; scene++) {
		bool right = true;

		model_init(&model);
		for (int frame = 0; right && frame < 12; frame++) {
			step(&model);
			right = CHECK(equals_fresh(&model.stage), "scene %d, frame %d", scene,
				      frame);
		}
		stage_finish(&model.stage);
	}
}

static void a_change_repaints_only_its_cell(void)
{
	struct stage stage;

	stage_init(&stage, 40, 40);
	stage_draw(&stage, "set a.count 3\ngroup 0 0 40 40 each=a rows=4\nset c ${item}\n"
			   "rect -9 -9 99 99 ${c}\nend");
	REQUIRE(scanout_scene_set(stage.scene, "a.1", "red", NULL) && stage_paint(&stage));
	CU_ASSERT(stage.damage.count == 1 &&
		  rect_equal(stage.damage.rects[0], (struct scanout_rect){ 0, 10, 40, 10 }));
	stage_finish(&stage);
}

static void a_cells_motion_starts_with_its_element_and_outlasts_a_frame(void)
{
	static const char frame[] = "background black\ngroup 0 0 40 2 each=a rows=2\n"
				    "animate x 10 1\npixel ${x} 0 white\nend\npresent\n";
	struct stage stage;

	stage_init(&stage, 40, 2);
	stage_draw(&stage, frame);
	CU_ASSERT(scanout_view_due(stage.view) == SCANOUT_NEVER);
	for (int count = 1; count <= 2; count++) {
		REQUIRE(scanout_scene_set(stage.scene, "a.count", count == 1 ? "1" : "2", NULL));
		stage_draw(&stage, frame);
		stage.screen.time += 300;
	}
	REQUIRE(stage_paint(&stage));
	CU_ASSERT(rgb_at(stage.canvas, 6, 0) && rgb_at(stage.canvas, 3, 1));
	CU_ASSERT(scanout_view_due(stage.view) < 700);
	stage.screen.time = 1300;
	REQUIRE(stage_paint(&stage));
	CU_ASSERT(scanout_view_due(stage.view) == SCANOUT_NEVER);
	stage_finish(&stage);
}

const CU_TestInfo tests[] = {
	TEST(a_group_equals_its_plain_statements),
	TEST(repainted_groups_equal_fresh_ones),
	TEST(a_change_repaints_only_its_cell),
	TEST(a_cells_motion_starts_with_its_element_and_outlasts_a_frame),
	CU_TEST_INFO_NULL,
};
