// SPDX-License-Identifier: MIT
/*
 * A show puts itself right. Each sequence runs the command through storms of changes, errors, hangs
 * and dying converters, and after each storm holds it to this: once there is a good picture, one is
 * on screen within an interval or five seconds, plus the back-off after faults of the machine, and
 * in one more pass each has had its turn. A folder that hangs holds up no other. No frame is black.
 *
 * SCANOUT_TEST_SEQUENCES says how many to run, and SCANOUT_TEST_SEQUENCE runs one and tells its
 * story.
 */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "cli/verbs.h"
#include "tests/unit/support/test.h"
#include "tests/unit/viewer/files.h"
#include "tests/unit/viewer/machine.h"

#define USUAL_SEQUENCES		 300
#define STORMS			 4
#define PROMISE_MS		 5000
#define LONGEST_TASK_MS		 150
#define LONGEST_SEQUENCE_SECONDS 20

static int all_pictures(void)
{
	return (1 << PICTURES) - 1;
}

static int first_picture(void)
{
	return 1;
}

static int first_two_pictures(void)
{
	return 3;
}

static int listed_pictures(void)
{
	return MAX(files_listed(), 0);
}

static int scene_picture(void)
{
	return files_in_scene() < 0 ? 0 : 1 << files_in_scene();
}

static const struct show {
	const char *command;
	int (*pictures)(void); /* a bit for each that it is to show */
	bool has_local;
} shows[] = {
	{ "show share", .pictures = all_pictures },
	{ "show share --shuffle", .pictures = all_pictures },
	{ "show share --scene settings/frame --watch", .pictures = all_pictures },
	{ "show share local", all_pictures, .has_local = true },
	{ "show links", .pictures = all_pictures },
	{ "show share/0.ppm", .pictures = first_picture },
	{ "show share/0.ppm share/1.ppm", .pictures = first_two_pictures },
	{ "show --list settings/list", .pictures = listed_pictures },
	{ "draw settings/scene", .pictures = first_picture },
	{ "draw settings/scene --watch", .pictures = scene_picture },
};

static struct {
	const struct show *show;
	int number;
	int interval; /* in milliseconds; 0 for none */
	int storms_left, changes_left;
	uint32_t color, local_color;
	int64_t last_seen[4096]; /* by colour */
	int64_t calm_since, faults_since;
	bool is_over;
} run;

static void demand(bool condition, const char *otherwise)
{
	if (condition)
		return;
	printf("%d: %s, interval %d ms: %s, at %jd\n", run.number, run.show->command, run.interval,
	       otherwise, (intmax_t)machine.now);
	files_remove();
	exit(EXIT_FAILURE);
}

static void see(uint32_t color)
{
	fprintf(stderr, "%8jd  frame of %u\n", (intmax_t)machine.now, color);
	demand(color && color <= files_last_color(), "a frame shows no picture");
	run.last_seen[run.color] = machine.now;
	run.color = color;
}

static void then(int milliseconds, void (*step)(void))
{
	machine.step = step;
	machine.next_step = machine.now + milliseconds;
}

/* How many good pictures there are, and how many of them have been up since the storm. */
static int count_good(int *shown)
{
	int good = 0, bits = run.show->pictures();

	*shown = 0;
	run.last_seen[run.color] = machine.now;
	for (int i = 0; i < PICTURES; i++) {
		uint32_t color = bits >> i & 1 ? files_color(i) : 0;

		good += !!color;
		*shown += color && run.last_seen[color] >= run.calm_since;
	}
	if (run.show->has_local) {
		good++;
		*shown += run.last_seen[run.local_color] >= run.calm_since;
	}
	return good;
}

static void start_storm(void);

static void check_each_had_its_turn(void)
{
	int shown, good = count_good(&shown);

	demand(shown == good, "a good picture is left out");
	then(1, start_storm);
}

static void check_one_is_shown(void)
{
	int shown, good = count_good(&shown);

	demand(shown || !good, "no good picture is shown");
	if (run.interval)
		then((good + 1) * (run.interval + 3 * LONGEST_TASK_MS), check_each_had_its_turn);
	else
		then(1, start_storm);
}

/* What the machine has failed at is tried again after a quarter of the trouble's length. */
static int back_off(void)
{
	return run.faults_since == NEVER
		       ? 0
		       : (int)CLAMP((machine.now - run.faults_since) / 4, 1000, 30000);
}

static void calm_down(void)
{
	fprintf(stderr, "%8jd  calm\n", (intmax_t)machine.now);
	machine.hung = NULL;
	run.calm_since = machine.now;
	then(MAX(run.interval, PROMISE_MS) + back_off(), check_one_is_shown);
}

static void hang(const char *path)
{
	fprintf(stderr, "%8jd  %s hangs\n", (intmax_t)machine.now, path ? path : "nothing");
	machine.hung = path;
}

static void check_local_went_on(void)
{
	demand(run.color == run.local_color || run.last_seen[run.local_color],
	       "a folder that hangs holds up another");
	calm_down();
}

static void disturb(void)
{
	static const int failures[] = { ENOMEM, EMFILE, EIO, ESTALE, EACCES, ENOENT, ECHILD };
	static const int odds[] = { 2, 20, 100 };
	static const char *const paths[] = { "share", "0.ppm", "1.ppm", "settings", NULL, NULL };

	machine.failure_odds = 0;
	if (!run.changes_left--) {
		if (!run.show->has_local || !run.interval) {
			calm_down();
			return;
		}
		hang("share");
		run.local_color = files_renew_local();
		then(2 * run.interval + PROMISE_MS + back_off(), check_local_went_on);
		return;
	}
	if (random_int(0, 5))
		files_disturb();
	if (!random_int(0, 4))
		hang(paths[random_int(0, ARRAY_SIZE(paths) - 1)]);
	if (!random_int(0, 3)) {
		machine.failure = failures[random_int(0, ARRAY_SIZE(failures) - 1)];
		machine.failure_odds = odds[random_int(0, ARRAY_SIZE(odds) - 1)];
		run.faults_since = MIN(run.faults_since, machine.now);
		fprintf(stderr, "%8jd  %d%% %s\n", (intmax_t)machine.now, machine.failure_odds,
			strerror(machine.failure));
	}
	then(random_int(1, random_int(0, 1) ? 100 : 4000), disturb);
}

static void fail_to_end(void)
{
	demand(false, "it does not end at a signal");
}

static void start_storm(void)
{
	demand(run.color, "nothing has been shown");
	run.faults_since = NEVER;
	run.changes_left = random_int(1, 12);
	run.is_over = !run.storms_left--;
	if (run.is_over)
		raise(SIGTERM);
	then(run.is_over ? 1000 : 1, run.is_over ? fail_to_end : disturb);
}

static void run_command(void)
{
	static struct options options;
	static char line[256], *words[16];
	bool is_show = *run.show->command == 's';
	unsigned groups = OPTIONS_PLAYER | OPTIONS_SCENE | OPTIONS_WATCH | OPTIONS_LISTEN |
			  (is_show ? OPTIONS_PICTURE | OPTIONS_SLIDES : 0U);
	int count = 0;

	snprintf(line, sizeof(line), "%s --device memory --size 2x2", run.show->command);
	if (is_show && (run.interval = (int[]){ 0, 300, 1000, 8000 }[random_int(0, 3)]))
		sprintf(strchr(line, '\0'), " --interval %g", run.interval / 1000.0);
	fprintf(stderr, "%s\n", line);
	for (char *rest = line; rest;)
		words[count++] = strsep(&rest, " ");
	options_init(&options);
	demand(options_parse(&options, groups, count, words), "the options are refused");
	(is_show ? run_show : run_draw)(&options);
}

static _Noreturn void run_sequence(int number)
{
	/* Files in memory make it several times as quick. */
	const char *place = access("/dev/shm", W_OK) ? P_tmpdir : "/dev/shm";
	char folder[64];

	/* With no terminal of its own, the command leaves the user's alone. */
	setsid();
	alarm(LONGEST_SEQUENCE_SECONDS);
	run.show = &shows[number % (int)ARRAY_SIZE(shows)];
	run.number = number;
	run.storms_left = STORMS;
	snprintf(folder, sizeof(folder), "%s/scanout-model-XXXXXX", place);
	if (!mkdtemp(folder) || chdir(folder))
		abort();
	machine = (struct machine){ .is_running = true, .now = 1000000, .see = see };
	machine.is_silent = random_int(0, 1);
	machine.longest_task = random_int(0, 1) ? 2 : LONGEST_TASK_MS;
	files_create();
	run.local_color = files_renew_local();
	then(3000, start_storm);
	run_command();
	demand(run.is_over, "it has ended by itself");
	machine_finish_tasks();
	files_remove();
	rmdir(folder);
	exit(EXIT_SUCCESS);
}

static int setting(const char *name, int otherwise)
{
	const char *text = getenv(name);

	return text ? (int)strtol(text, NULL, 10) : otherwise;
}

static void a_show_puts_itself_right(void)
{
	int only = setting("SCANOUT_TEST_SEQUENCE", -1), failures = 0;
	int count = only < 0 ? setting("SCANOUT_TEST_SEQUENCES", USUAL_SEQUENCES) : only + 1;

	for (int number = 0; number < count && failures < 10; number++) {
		uint64_t seed = (uint64_t)random_bits() << 32;
		int status = 0;
		pid_t child;

		if (number < only)
			continue;
		child = fork();
		REQUIRE(child >= 0);
		if (!child) {
			REQUIRE(only >= 0 || freopen("/dev/null", "w", stderr));
			random_seed(seed);
			run_sequence(number);
		}
		waitpid(child, &status, 0);
		failures += !CHECK(!status, "SCANOUT_TEST_SEQUENCE=%d fails, with status %#x",
				   number, status);
	}
}

const CU_TestInfo tests[] = {
	TEST(a_show_puts_itself_right),
	CU_TEST_INFO_NULL,
};
