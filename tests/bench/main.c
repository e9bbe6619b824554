// SPDX-License-Identifier: MIT
/*
 * Usage: bench TSV [WORD [PEER]]. Times every case, or those with WORD in their name or their kind.
 * PEER is a shared library with one more contender, named `guest_contender`.
 */
#include <dlfcn.h>
#include <err.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/util.h"
#include "tests/bench/bench.h"

#define IN_A_ROW   5
#define MIN_ROUNDS 5
#define CASE_MS	   1200
#define MAX_CASES  64
/* The mean difference per channel that any peer may have. The blends of SDL2 are 1.5 off. */
#define TOLERANCE 2

static void *prepare_nothing(struct work *work)
{
	(void)work;
	return NULL;
}

static const struct contender no_guest = { .name = "", .prepare = prepare_nothing };

/* Ours first, then the peers, then the limit. A guest is last, and has ratios of its own. */
static const struct contender *contenders[] = { &scanout_contender, &pixman_contender,
						&sdl_contender,	    &cairo_contender,
						&libyuv_contender,  &memcpy_contender,
						&no_guest };

#define CONTENDERS ARRAY_SIZE(contenders)
#define LIMIT	   (CONTENDERS - 2)
#define GUEST	   (CONTENDERS - 1)

struct ratios {
	const char *name;
	double of[MAX_CASES];
	size_t count;
};

double now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

double mean_difference(const struct scanout_canvas *a, const struct scanout_canvas *b)
{
	double sum = 0;

	for (int y = 0; y < SCREEN_HEIGHT; y++) {
		for (int x = 0; x < SCREEN_WIDTH; x++) {
			struct scanout_color p = scanout_canvas_get_pixel(a, x, y),
					     q = scanout_canvas_get_pixel(b, x, y);

			sum += abs(p.r - q.r) + abs(p.g - q.g) + abs(p.b - q.b);
		}
	}
	return sum / (3.0 * SCREEN_WIDTH * SCREEN_HEIGHT);
}

static void check_results(const struct work *work, void *const states[])
{
	struct work ours = *work;

	ours.screen = needed(scanout_canvas_create(SCREEN_WIDTH, SCREEN_HEIGHT,
						   scanout_canvas_format(work->screen), NULL));
	work_reset_screen(&ours);
	contenders[0]->draw(&ours, states[0]);
	for (size_t i = 1; i < CONTENDERS; i++) {
		double difference;

		if (!states[i] || i == LIMIT)
			continue;
		work_reset_screen(work);
		contenders[i]->draw(work, states[i]);
		difference = mean_difference(ours.screen, work->screen);
		if (difference > TOLERANCE + work->spec->tolerance)
			errx(EXIT_FAILURE, "%s: %s differs from scanout by %.2f a channel",
			     work->spec->name, contenders[i]->name, difference);
	}
	scanout_canvas_destroy(ours.screen);
}

/* The best time of each contender, or infinity for one that lacks the operation. */
static void measure(const struct bench_case *spec, double best[CONTENDERS])
{
	void *states[CONTENDERS];
	struct work work;
	double deadline;

	work_create(&work, spec);
	for (size_t i = 0; i < CONTENDERS; i++) {
		states[i] = contenders[i]->prepare(&work);
		best[i] = INFINITY;
	}
	check_results(&work, states);
	deadline = now_ms() + CASE_MS;
	for (int round = 0; round < MIN_ROUNDS || now_ms() < deadline; round++) {
		/* Several in a row, so that none pays for the cache that another left. */
		for (size_t turn = 0; turn < IN_A_ROW * CONTENDERS; turn++) {
			size_t i = turn / IN_A_ROW;
			double start = now_ms();

			if (!states[i])
				continue;
			contenders[i]->draw(&work, states[i]);
			best[i] = fmin(best[i], now_ms() - start);
		}
	}
	for (size_t i = 0; i < CONTENDERS; i++)
		if (states[i] && contenders[i]->release)
			contenders[i]->release(states[i]);
	work_destroy(&work);
}

/* Gives how many times as fast as the fastest peer we are. */
static double report(const struct bench_case *spec, const double best[CONTENDERS], FILE *tsv)
{
	size_t peer = LIMIT;

	printf("%-26s", spec->name);
	for (size_t i = 0; i < GUEST; i++) {
		bool is_alike = !spec->averages || !contenders[i]->skips_rows;
		char text[32] = "-";

		if (isfinite(best[i]))
			snprintf(text, sizeof(text), is_alike ? "%.2f" : "(%.2f)", best[i]);
		printf("%9s", text);
		if (i > 0 && i < LIMIT && is_alike && (peer == LIMIT || best[i] < best[peer]))
			peer = i;
	}
	printf("%9.2f", best[peer] / best[0]);
	if (isfinite(best[GUEST]))
		printf("%9.2f%9.2f", best[GUEST], best[GUEST] / best[0]);
	putchar('\n');
	fprintf(tsv, "%s\t%.4f\t%s\t%.4f\n", spec->name, best[0], contenders[peer]->name,
		best[peer]);
	return best[peer] / best[0];
}

static int compare_numbers(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

static void sum_up(struct ratios *ratios, const char *peer)
{
	const double *of = ratios->of;
	size_t count = ratios->count;
	double log_sum = 0;

	if (count < 2)
		return;
	qsort(ratios->of, count, sizeof(*of), compare_numbers);
	for (size_t i = 0; i < count; i++)
		log_sum += log(of[i]);
	printf("%zu cases of %s, against %s: from %.2f to %.2f, median %.2f, geometric mean %.2f.\n",
	       count, ratios->name, peer, of[0], of[count - 1],
	       (of[count / 2] + of[(count - 1) / 2]) / 2, exp(log_sum / (double)count));
}

static void add_guest(const char *path)
{
	void *library = dlopen(path, RTLD_NOW);

	if (!library || !(contenders[GUEST] = dlsym(library, "guest_contender")))
		errx(EXIT_FAILURE, "%s", dlerror());
}

static void print_heading(void)
{
	printf("ms, with %-17s", scanout_cpu_path());
	for (size_t i = 0; i < GUEST; i++)
		printf("%9s", contenders[i]->name);
	printf("%9s", "ratio");
	if (contenders[GUEST] != &no_guest)
		printf("%9s%9s", contenders[GUEST]->name, "ratio");
	putchar('\n');
}

static size_t kind_of(const struct bench_case *spec)
{
	return spec->gradient ? 2 : spec->operation == SHAPE || spec->line.smooth;
}

int main(int argc, char **argv)
{
	const char *word = argc > 2 ? argv[2] : "";
	struct ratios kinds[] = { { .name = "pixels" },
				  { .name = "shapes" },
				  { .name = "gradients" } };
	struct ratios guest[ARRAY_SIZE(kinds)];
	FILE *tsv;

	if (argc < 2)
		errx(2, "usage: bench TSV [WORD [PEER]]");
	if (argc > 3)
		add_guest(argv[3]);
	tsv = fopen(argv[1], "w");
	if (!tsv)
		err(EXIT_FAILURE, "%s", argv[1]);
	fputs("case\tscanout_ms\tpeer\tpeer_ms\n", tsv);
	print_heading();
	memcpy(guest, kinds, sizeof(kinds));
	for (const struct bench_case *spec = bench_cases; spec->name; spec++) {
		struct ratios *all = &kinds[kind_of(spec)], *its = &guest[kind_of(spec)];
		double best[CONTENDERS];

		if (!strstr(spec->name, word) && strcmp(all->name, word) != 0)
			continue;
		measure(spec, best);
		all->of[all->count++] = report(spec, best, tsv);
		if (isfinite(best[GUEST]))
			its->of[its->count++] = best[GUEST] / best[0];
	}
	if (fclose(tsv))
		err(EXIT_FAILURE, "%s", argv[1]);
	puts("The ratio is the fastest peer's time over ours; one in brackets skips rows.");
	for (size_t i = 0; i < ARRAY_SIZE(kinds); i++) {
		sum_up(&kinds[i], "the fastest peer");
		sum_up(&guest[i], contenders[GUEST]->name);
	}
	report_scenes(word);
	if (strstr("instrument cluster", word))
		report_cluster();
	return EXIT_SUCCESS;
}
