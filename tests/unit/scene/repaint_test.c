// SPDX-License-Identifier: MIT
/* However a frame is arrived at, it is the frame that a fresh view would paint. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "raster/canvas.h"
#include "tests/unit/scene/stage.h"

/* More than one band, and odd. */
#define WIDTH  331
#define HEIGHT 217

static const char live_scene[] =
	"set smooth@mono no\n"
	"background #203040\n"
	"background ${color} to=#402030 if=${shown}\n"
	"chromaticity ${a}% 40% ${b}% gamut=0.6,0.3,0.2,${d}.7,0.1,0.05 anchor=center\n"
	"image photo 5 5 size=150x90\n"
	"rect ${a}% ${b}% 30% 20% #ff800080\n"
	"noise ${c} ${d} 40 30 seed=3 if=${shown}\n"
	"image photo ${c}% ${a}% size=${d}x${b} opacity=0.7 rotate=90 anchor=center\n"
	"image photo ${d}% 50% crop=${a},3,20,20 flip=v\n"
	"polyline 0 0 ${a}% ${b}% ${c}.7 ${d}.2 100% 100% ${color} last=yes\n"
	"rect 60% 60% ${b} 15 ${color}\n"
	"polyline 9 ${c}% ${a}% ${b}% ${d}.3 7 80% 90% #ffffff80 smooth=yes width=0${b}e-1\n"
	"line ${d}% 0 ${c}% 95% ${color} width=0${a}e-1\n"
	"rect ${b}% ${c}% 90 50 ${color} radius=${a} stroke=0${d}e-1\n"
	"circle ${c}% ${d}% ${a}.5 ${color} stroke=0${b}e-1 from=${d} to=${c}0\n"
	"progress 10% 85% 80% 9 ${color} value=${a}.3 track=#303030 radius=${c}\n"
	"rect ${d}% ${a}% 70 40 ${color} radius=${b} stroke=0${c}e-1 smooth=no tap=${a}\n"
	"circle ${a}% ${c}.5 ${b} ${color} stroke=0${d}e-1 to=${a}0 smooth=${smooth}\n"
	"image photo ${b}% ${d}% size=120x90 fit=contain above=${c}%\n"
	"animate turn 360 0.7 repeat=loop\n"
	"animate sway 100 0.3 from=-5 ease=in-out repeat=bounce delay=0.1\n"
	"animate step 9 0.4 repeat=loop digits=1\n"
	"image photo ${a}% ${b}% size=${c}x rotate=${turn} radius=${d} anchor=center\n"
	"image photo ${sway}% ${d}% size=x40 blur=${step} tint=${color} opacity=0.${step}\n"
	"image photo ${c}% ${a}% rotate=${b} unless=${shown}\n"
	"polygon ${a} ${b}% ${sway}% ${c} 90% ${d}% 5 100% #80ff4060 smooth=${smooth}\n"
	"circle 20% 20% 25 white stroke=4 to=${sway}%\n"
	"spinner 80% ${b}% 20 white\n"
	"plot \"${a} ${b}, ${c} 5 ${d}\" 50% 10% 45% 30% ${color} min=0\n"
#if WITH_QR
	"qr ${shown} ${d}% 70% 61\n"
#endif
#if WITH_TEXT
	"text \"Åg ${a} שלום ${b}\" ${c}% ${d}% ${color} size=${b} width=${a}% anchor=center\n"
	"text \"Åg ${c}\" ${a}% ${b}% gold size=${d}+${d} smooth=no backdrop=${color}\n"
	"text \"A ticker that is longer than its box\" ${a}% 80% ${color} size=20 width=90 "
	"overflow=scroll speed=333 shadow=black backdrop=#0008\n"
	"text \"Åg ${a} and so on ${b}\" ${d}% ${sway}% white size=18 width=${c} lines=2 "
	"weight=bold anchor=baseline opacity=0.${step}\n"
	"text \"Åg ${d} small\" 9 ${b}% gold size=30 width=${a} overflow=shrink shadow=${color}\n"
	"text ${color} 50% 50% white size=9% if=${shown}\n"
#endif
	"image photo ${b} ${c}% key=black mode=constant opacity=0.5\n"
	"line ${a}.5 ${b}% ${c}% ${d} #ffffff80\n"
	"circle ${d}% ${b}% ${c} #4080ff90 if=${color}\n"
	"path \"M0 0c${a} 9 9 ${b} 40 0z\" ${c}% 50% conic-gradient(red, ${color}) rotate=${turn}\n"
	"progress 5% 5% 60% 20 red value=${d} track=linear-gradient(blue, #0f08) opacity=0.${step}\n"
	"pixel ${a} ${d} white\n";

/* Little else changes here, so a part that is wrongly left out of the damage shows. */
static const char *const lone_shapes[] = {
	"circle 50% 50% 90.3 ${color} stroke=12 from=${a} to=${b}%",
	"circle 50% 50% 90 conic-gradient(red, ${color}) stroke=40 cap=square to=${a}% opacity=0.8",
	"circle 160.5 99 70 gold stroke=0.5 cap=butt from=${a}0 to=${b}.3 smooth=no",
	"circle 50% 50% 90 #ff000080 from=${a}% to=${b}%",
	"circle 50% 50% 90 white stroke=80 to=${a}% opacity=${shade}",
	"circle 50% 50% 90 white stroke=9 dash=${dash} cap=${cap} to=${a}%",
	"spinner 50% 50% 80 linear-gradient(${a}deg, red, blue) cap=${cap}",
	"spinner 50% 50% 80 ${color} stroke=30 opacity=${shade}",
	"progress 9 50 300 40 ${color} value=${a}.3 radius=20 track=#303030",
	"progress 9 50 300 9 linear-gradient(to right, red, ${color}) value=${a} opacity=${shade}",
	"progress -40 50 500 90 #fff8 value=${b} radius=33 track=radial-gradient(red, #00f0)",
	"progress 9 -9 60 200 ${color} value=${a}.3 radius=${b} track=#303030 direction=${way}",
	"plot \"${a} nan 7 null ${b} 5\" 9 9 300 200 gold fill=${color} cap=${cap} width=4",
	"path \"M-4 9 0-90 4 9z\" 50% 50% ${color} rotate=${a}% opacity=${shade}",
	"path \"M0 0q${a} 99 ${b} 9t50 50\" 99 50 gold stroke=9 cap=${cap} dash=${dash} scale=1%",
	"polyline 9 9 ${a}% ${b}% 300 20 white width=14 join=miter cap=${cap} dash=${dash}",
	"line 9 ${a} 300 ${b}% radial-gradient(red, ${color}) dash=${dash}",
	"rect ${a} 9 200 150 ${color} stroke=9 radius=${b} join=bevel dash=${dash} cap=${cap}",
	"plot \"${a} ${b} 5\" 9 9 300 200 linear-gradient(red, blue) dash=${dash} opacity=${shade}",
	"background radial-gradient(at ${a}% 9px, ${color}, navy) opacity=${shade} if=y",
};

static uint8_t photo[1 << 14];
static size_t photo_size;

static void attach_photo(struct stage *stage)
{
	struct scanout_canvas *canvas =
		scanout_canvas_create(64, 32, SCANOUT_FORMAT_XRGB8888, NULL);
	int fd = memfd_create("photo", 0);

	for (int x = 0; x < 64; x++)
		scanout_fill_rect(canvas, (struct scanout_rect){ x, x / 4, 1, 20 },
				  scanout_rgb((uint8_t)(x * 4), (uint8_t)(100 + x / 4), 200));
	REQUIRE(scanout_image_write(canvas, fd, SCANOUT_IMAGE_JPEG, NULL));
	photo_size = (size_t)pread(fd, photo, sizeof(photo), 0);
	REQUIRE(scanout_scene_attach(stage->scene, "photo", photo, photo_size, NULL));
	close(fd);
	scanout_canvas_destroy(canvas);
}

static void change_a_variable(struct stage *stage)
{
	static const char *const colors[] = { "", "#123457", "#00ff0060", "gold" };
	char name[] = { (char)random_int('a', 'd'), '\0' }, number[16];

	snprintf(number, sizeof(number), "%d", random_int(-10, 110));
	if (random_int(0, 3))
		REQUIRE(scanout_scene_set(stage->scene, name, number, NULL));
	else if (random_int(0, 1))
		REQUIRE(scanout_scene_set(stage->scene, "color", colors[random_int(0, 3)], NULL));
	else
		REQUIRE(scanout_scene_set(stage->scene, "shown", random_int(0, 1) ? "y" : "",
					  NULL));
}

static void change_a_shape(struct stage *stage)
{
	static const char *const choices[][4] = {
		{ "color", "#123457", "#00ff0060", "gold" },
		{ "shade", "1", "0.4", "0" },
		{ "cap", "butt", "round", "square" },
		{ "way", "up", "down", "left" },
		{ "dash", "", "9,4", "0,7%" },
	};
	const char *const *choice = choices[random_int(0, 4)];
	static int values[2];
	int which = random_int(0, 1);
	char number[16];

	values[which] = random_int(0, 3) ? values[which] + random_int(-4, 4) : random_int(-10, 110);
	snprintf(number, sizeof(number), "%d", values[which]);
	if (random_int(0, 5))
		REQUIRE(scanout_scene_set(stage->scene, which ? "a" : "b", number, NULL));
	else
		REQUIRE(scanout_scene_set(stage->scene, choice[0], choice[random_int(1, 3)], NULL));
}

static struct scanout_canvas *create_turned(enum scanout_format format,
					    enum scanout_rotation rotation)
{
	bool swap = rotation_swaps_sides(rotation);

	return scanout_canvas_create(swap ? HEIGHT : WIDTH, swap ? WIDTH : HEIGHT, format, NULL);
}

static struct scanout_canvas *paint_fresh(const struct stage *stage, enum scanout_format format,
					  enum scanout_rotation rotation)
{
	struct scanout_canvas *canvas = create_turned(format, rotation);
	struct scanout_view *view = scanout_view_create(stage->scene, NULL);
	struct scanout_screen start = stage->screen;

	/* Motion counts from a view's first update. */
	start.time = 0;
	REQUIRE(scanout_view_update(view, &start, NULL));
	REQUIRE(scanout_view_update(view, &stage->screen, NULL));
	REQUIRE(scanout_view_paint(
		view, canvas, &(struct scanout_paint_options){ .rotation = rotation }, NULL, NULL));
	scanout_view_destroy(view);
	return canvas;
}

static bool same_bytes(const struct scanout_canvas *a, const struct scanout_canvas *b)
{
	return !memcmp(a->pixels, b->pixels, (size_t)(a->stride * a->bounds.height));
}

/* `monitor` is sent only the damage, as a USB or SPI panel is. */
static void play(const char *scene, enum scanout_format format, enum scanout_rotation rotation,
		 int buffer_count, int grays)
{
	struct scanout_canvas *buffers[] = { create_turned(format, rotation),
					     create_turned(format, rotation) };
	struct scanout_canvas *monitor = create_turned(format, rotation);
	struct stage stage;
	bool right = true;

	stage_init(&stage, WIDTH, HEIGHT);
	stage.screen.grays = grays;
	attach_photo(&stage);
	REQUIRE(stage_feed(&stage, scene) && scanout_scene_finish(stage.scene, NULL));
	for (int frame = 0; right && frame < 30; frame++) {
		struct scanout_canvas *canvas = buffers[frame % buffer_count], *fresh;
		struct scanout_paint_options options = {
			.buffer_age = frame < buffer_count ? 0 : buffer_count,
			.rotation = rotation,
		};

		for (int changes = random_int(0, 3); changes; changes--)
			(scene == live_scene ? change_a_variable : change_a_shape)(&stage);
		stage.screen.time += frame ? random_int(0, 50) : 0;
		REQUIRE(CHECK(scanout_view_update(stage.view, &stage.screen, &stage.error), "%s",
			      stage.error.message));
		REQUIRE(scanout_view_paint(stage.view, canvas, &options, &stage.damage, NULL));
		for (size_t i = 0; i < stage.damage.count; i++) {
			scanout_canvas_set_clip(monitor, &stage.damage.rects[i]);
			scanout_blit(monitor, canvas, 0, 0, NULL, NULL);
		}
		fresh = paint_fresh(&stage, format, rotation);
		right = CHECK(same_bytes(canvas, fresh) && same_bytes(monitor, fresh),
			      "%.160s: format %d, rotation %d, %d buffers, %d grays: frame %d",
			      scene, format, rotation, buffer_count, grays, frame);
		scanout_canvas_destroy(fresh);
	}
	stage_finish(&stage);
	scanout_canvas_destroy(monitor);
	scanout_canvas_destroy(buffers[0]);
	scanout_canvas_destroy(buffers[1]);
}

static void repainted_equals_fresh(void)
{
	for (enum scanout_rotation rotation = SCANOUT_ROTATE_0; rotation <= SCANOUT_ROTATE_270;
	     rotation++)
		for (int buffer_count = 1; buffer_count <= 2; buffer_count++) {
			play(live_scene, SCANOUT_FORMAT_XRGB8888, rotation, buffer_count, 0);
			play(live_scene, SCANOUT_FORMAT_ARGB8888, rotation, buffer_count, 0);
			play(live_scene, SCANOUT_FORMAT_RGB565, rotation, buffer_count, 0);
			play(live_scene, SCANOUT_FORMAT_XRGB8888, rotation, buffer_count, 2);
			play(live_scene, SCANOUT_FORMAT_RGB565, rotation, buffer_count,
			     random_int(3, 256));
		}
}

static void a_lone_shape_repainted_equals_fresh(void)
{
	for (size_t i = 0; i < ARRAY_SIZE(lone_shapes); i++) {
		char scene[256];

		snprintf(scene, sizeof(scene), "set color red\nset shade 1\nbackground #203040\n%s",
			 lone_shapes[i]);
		play(scene, SCANOUT_FORMAT_XRGB8888, SCANOUT_ROTATE_0, 1, 0);
		play(scene, SCANOUT_FORMAT_RGB565, SCANOUT_ROTATE_90, 2, 0);
		play(scene, SCANOUT_FORMAT_XRGB8888, SCANOUT_ROTATE_0, 1, 2);
	}
}

static void turning_moves_pixels_and_changes_none(void)
{
	struct scanout_canvas *turned[4];
	struct stage stage;
	bool right = true;

	stage_init(&stage, WIDTH, HEIGHT);
	attach_photo(&stage);
	for (int i = 0; i < 30; i++)
		change_a_variable(&stage);
	stage_draw(&stage, live_scene);
	for (int i = 0; i < 4; i++)
		turned[i] = paint_fresh(&stage, SCANOUT_FORMAT_XRGB8888, (enum scanout_rotation)i);
	for (int y = 0; y < HEIGHT; y++)
		for (int x = 0; x < WIDTH; x++) {
			uint32_t pixel = rgb_at(turned[0], x, y);

			right &= pixel == rgb_at(turned[1], HEIGHT - 1 - y, x) &&
				 pixel == rgb_at(turned[2], WIDTH - 1 - x, HEIGHT - 1 - y) &&
				 pixel == rgb_at(turned[3], y, WIDTH - 1 - x);
		}
	CU_ASSERT(right);
	for (int i = 0; i < 4; i++)
		scanout_canvas_destroy(turned[i]);
	stage_finish(&stage);
}

static bool is_flat(const struct scanout_canvas *canvas, int left, int top)
{
	bool flat = true;

	for (int i = 0; i < 64; i++)
		flat &= rgb_at(canvas, left + i % 8, top + i / 8) == rgb_at(canvas, left, top);
	return flat;
}

static void rgb565_dithers_pictures_and_leaves_flat_colours_flat(void)
{
	struct scanout_canvas *canvas;
	struct stage stage;
	bool near = true;

	stage_init(&stage, WIDTH, HEIGHT);
	attach_photo(&stage);
	stage_draw(&stage, "background #142644\n"
			   "image photo 0 0 size=100x100 crop=40,16,1,1\n"
			   "image photo 150 0 size=100x100 alpha-below=1\n"
			   "rect 50 50 20 20 #5c3a1c\n"
			   "rect 0 150 50 50 #ffffff33\n"
			   "rect 99 150 50 50 linear-gradient(#5c3a1c, #5c3a1c)\n"
			   "rect 199 150 50 50 #5c3a1c opacity=0.5\n");
	canvas = paint_fresh(&stage, SCANOUT_FORMAT_RGB565, SCANOUT_ROTATE_0);
	CHECK(!is_flat(canvas, 8, 8), "the picture is not dithered");
	CHECK(is_flat(canvas, 55, 55), "a rectangle over the picture is dithered");
	CHECK(is_flat(canvas, 146, 8), "the background through a picture is dithered");
	CHECK(is_flat(canvas, 8, 160), "a translucent rectangle is dithered");
	CHECK(!is_flat(canvas, 110, 160), "a gradient is not dithered");
	CHECK(is_flat(canvas, 210, 160), "a faded rectangle is dithered");
	for (int i = 0; i < WIDTH * HEIGHT; i++) {
		struct scanout_color got = scanout_canvas_get_pixel(canvas, i % WIDTH, i / WIDTH);
		struct scanout_color want =
			scanout_canvas_get_pixel(stage.canvas, i % WIDTH, i / WIDTH);

		near &= abs(got.r - want.r) <= 8 && abs(got.g - want.g) <= 4 &&
			abs(got.b - want.b) <= 8;
	}
	CU_ASSERT(near);
	scanout_canvas_destroy(canvas);
	stage_finish(&stage);
}

const CU_TestInfo tests[] = {
	TEST(repainted_equals_fresh),
	TEST(a_lone_shape_repainted_equals_fresh),
	TEST(turning_moves_pixels_and_changes_none),
	TEST(rgb565_dithers_pictures_and_leaves_flat_colours_flat),
	CU_TEST_INFO_NULL,
};
