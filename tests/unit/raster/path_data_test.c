// SPDX-License-Identifier: MIT
/* Each spelling of path data must give the path that the calls, or a plainer spelling, give. */
#include <math.h>
#include <string.h>

#include "raster/path/steps.h"
#include "tests/unit/support/test.h"

/* Destroys `expected`. */
static void check_path(const char *data, struct scanout_path *expected)
{
	struct scanout_error error = { 0 };
	struct scanout_path *path = scanout_path_create(data, &error);
	bool same = path && expected && path->count == expected->count;

	for (size_t i = 0; same && i < path->count; i++)
		same = path->steps[i].verb == expected->steps[i].verb &&
		       point_length(point_minus(path->steps[i].to, expected->steps[i].to)) < 1e-9;
	CHECK(same, "\"%s\" gives another path. %s", data, error.message);
	scanout_path_destroy(path);
	scanout_path_destroy(expected);
}

static void each_command_is_its_call(void)
{
	struct scanout_path *path = scanout_path_create(NULL, NULL);

	scanout_path_move(path, 1, 2);
	scanout_path_line(path, 3, 4);
	scanout_path_quadratic(path, 5, 7, 6, 8);
	scanout_path_cubic(path, 9, 10, 12, 11, 13, 14);
	scanout_path_elliptic(path, 15, 16, 17, true, false, 18, 19);
	scanout_path_elliptic(path, 20, 21, 22, false, true, 23, 24);
	scanout_path_close(path);
	check_path("M 1 2 L 3 4 Q 5 7 6 8 C 9 10 12 11 13 14 A 15 16 17 1 0 18 19 "
		   "A 20 21 22 0 1 23 24 Z",
		   path);
}

static void a_path_starts_at_the_origin_and_an_arc_at_itself(void)
{
	struct scanout_path *path = scanout_path_create(NULL, NULL);

	scanout_path_line(path, 3, 4);
	check_path("M0 0 L3 4", path);
	path = scanout_path_create(NULL, NULL);
	scanout_path_arc(path, 10, 10, 5, 0, 90);
	scanout_path_arc(path, 10, 10, 2, 90, -180);
	scanout_path_close(path);
	scanout_path_arc(path, 0, 0, 1, 450, 540);
	check_path("M10 5 A5 5 0 0 1 15 10 L12 10 A2 2 0 1 0 10 12 Z M1 0 A1 1 0 0 1 0 1", path);
}

static void short_spellings_are_the_long_ones(void)
{
	static const char *const pairs[][2] = {
		{ " \t\r\n\f", NULL },
		{ "m1 2 l3 4 m1 1 l1 1", "M1 2 L4 6 M5 7 L6 8" },
		{ "M1 2 H5 V7 h-1 v-2", "M1 2 L5 2 L5 7 L4 7 L4 5" },
		{ "M1 2 3 4 5 6", "M1 2 L3 4 L5 6" },
		{ "m1 2 3 4 5 6", "M1 2 L4 6 L9 12" },
		{ "M1 2 h1 2 v3 4", "M1 2 L2 2 L4 2 L4 5 L4 9" },
		{ "M1 2 c1 2 3 4 5 7 1 1 2 3 4 4", "M1 2 C2 4 4 6 6 9 C7 10 8 12 10 13" },
		{ "M1 2 q1 2 3 5", "M1 2 Q2 4 4 7" },
		{ "M0 0 C1 2 3 4 5 7 S9 9 10 8 s1 1 2 0",
		  "M0 0 C1 2 3 4 5 7 C7 10 9 9 10 8 C11 7 11 9 12 8" },
		{ "M0 0 Q1 2 3 3 T8 3 t2 2", "M0 0 Q1 2 3 3 Q5 4 8 3 Q11 2 10 5" },
		{ "M0 0 Q1 2 3 3 S5 6 7 7", "M0 0 Q1 2 3 3 C3 3 5 6 7 7" },
		{ "M0 0 C1 2 3 4 5 7 T9 9", "M0 0 C1 2 3 4 5 7 Q5 7 9 9" },
		{ "M1 1 Q1 2 3 3 z T9 9", "M1 1 Q1 2 3 3 Z M1 1 Q1 1 9 9" },
		{ "M1 2 h5 v5 z l1 1 z m1 1 h1", "M1 2 L6 2 L6 7 Z M1 2 L2 3 Z M2 3 L3 3" },
		{ "M1 2 a5 6 30 1 0 3 4", "M1 2 A5 6 30 1 0 4 6" },
		{ "M1 2a5 6 30 103 4 5 6 0 01.5.5", "M1 2 A5 6 30 1 0 4 6 A5 6 0 0 1 4.5 6.5" },
		{ "M1 2 A-5 -6 0 0 1 4 6", "M1 2 A5 6 0 0 1 4 6" },
		{ "M1 2 A0 6 0 0 1 4 6 A5 5 0 1 1 4 6", "M1 2 L4 6" },
		{ "M.5.25-1-2+3+4.L1e1-2E-1 1.e+1.5e1", "M0.5 0.25 L-1 -2 L3 4 L10 -0.2 L10 5" },
		{ "M1,2\n3 , 4,5\t6", "M1 2 L3 4 L5 6" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(pairs); i++)
		check_path(pairs[i][0], scanout_path_create(pairs[i][1], NULL));
}

static void an_error_gives_its_place(void)
{
	static const char *const cases[][2] = {
		{ "L1 2", "needs M or m at character 1," },
		{ "  1 2", "needs M or m at character 3," },
		{ "M1", "ends at character 3, where it needs a number" },
		{ "M1 2 3", "ends at character 7, where it needs a number" },
		{ "M1 2 L Z", "needs a number at character 8, where it has \"Z\"" },
		{ "M1,,2", "needs a number at character 4," },
		{ "M1 2 X3", "at character 6, where it has \"X3\"" },
		{ "M1 2 z 3 4", "at character 8," },
		{ "M1 2 h1e", "at character 8," },
		{ "M0x10 2", "needs a number at character 3," },
		{ "M1 nan", "needs a number at character 4," },
		{ "M1 1e999", "needs a number at character 4," },
		{ "M1 -.", "needs a number at character 4," },
		{ "M1 2 A5 5 0 2 0 3 4", "flag, 0 or 1, at character 13," },
		{ "M1 2 A5 5 0 1", "ends at character 14," },
		{ "M1 2 x\u00e9\u00e9\u00e9\u00e9\u00e9\u00e9", "at character 6," },
		{ "M1e308 0 h1e308", "infinite" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		struct scanout_error error = { 0 };
		struct scanout_path *path = scanout_path_create(cases[i][0], &error);

		CHECK(!path && error.code == SCANOUT_ERROR_INVALID &&
			      strstr(error.message, cases[i][1]) &&
			      !strstr(error.message, "\xc3\""),
		      "\"%s\" gives: %s", cases[i][0], error.message);
		scanout_path_destroy(path);
	}
}

const CU_TestInfo tests[] = {
	TEST(each_command_is_its_call),
	TEST(a_path_starts_at_the_origin_and_an_arc_at_itself),
	TEST(short_spellings_are_the_long_ones),
	TEST(an_error_gives_its_place),
	CU_TEST_INFO_NULL,
};
