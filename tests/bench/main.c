// SPDX-License-Identifier: MIT
/* Usage: bench TSV [WORD]. Times every case, or those with WORD in their name. */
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

/* Ours first, then the peers, and the limit last. */
static const struct contender *const contenders[] = { &scanout_contender, &pixman_contender,
						      &sdl_contender,	  &cairo_contender,
						      &libyuv_contender,  &memcpy_contender };

#define CONTENDERS ARRAY_SIZE(contenders)
#define LIMIT	   (CONTENDERS - 1)

double now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static double mean_difference(const struct scanout_canvas *a, const struct scanout_canvas *b)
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
	for (size_t i = 1; i < LIMIT; i++) {
		double difference;

		if (!states[i])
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
	for (size_t i = 0; i < CONTENDERS; i++) {
		bool is_alike = !spec->averages || !contenders[i]->skips_rows;
		char text[32] = "-";

		if (isfinite(best[i]))
			snprintf(text, sizeof(text), is_alike ? "%.2f" : "(%.2f)", best[i]);
		printf("%9s", text);
		if (i > 0 && i < LIMIT && is_alike && (peer == LIMIT || best[i] < best[peer]))
			peer = i;
	}
	printf("%9.2f\n", best[peer] / best[0]);
	fprintf(tsv, "%s\t%.4f\t%s\t%.4f\n", spec->name, best[0], contenders[peer]->name,
		best[peer]);
	return best[peer] / best[0];
}

static int compare_numbers(const void *a, const void *b)
{
	return (*(const double *)a > *(const double *)b) -
	       (*(const double *)a < *(const double *)b);
}

/* Smooth lines are left out, since that one case would carry the mean. */
static void sum_up(double *ratios, size_t count)
{
	double log_sum = 0;

	qsort(ratios, count, sizeof(*ratios), compare_numbers);
	for (size_t i = 0; i < count; i++)
		log_sum += log(ratios[i]);
	printf("The ratio is the fastest peer's time over ours; one in brackets skips rows.\n"
	       "Without smooth lines: from %.2f to %.2f, median %.2f, geometric mean %.2f.\n",
	       ratios[0], ratios[count - 1], (ratios[count / 2] + ratios[(count - 1) / 2]) / 2,
	       exp(log_sum / (double)count));
}

int main(int argc, char **argv)
{
	const char *word = argc > 2 ? argv[2] : "";
	double ratios[MAX_CASES];
	size_t count = 0;
	FILE *tsv;

	if (argc < 2)
		errx(2, "usage: bench TSV [WORD]");
	tsv = fopen(argv[1], "w");
	if (!tsv)
		err(EXIT_FAILURE, "%s", argv[1]);
	fputs("case\tscanout_ms\tpeer\tpeer_ms\n", tsv);
	printf("ms, with %-17s", scanout_cpu_path());
	for (size_t i = 0; i < CONTENDERS; i++)
		printf("%9s", contenders[i]->name);
	printf("%9s\n", "ratio");
	for (const struct bench_case *spec = bench_cases; spec->name && count < MAX_CASES; spec++) {
		double best[CONTENDERS];

		if (!strstr(spec->name, word))
			continue;
		measure(spec, best);
		ratios[count] = report(spec, best, tsv);
		count += !spec->line.smooth;
	}
	if (fclose(tsv))
		err(EXIT_FAILURE, "%s", argv[1]);
	if (count > 1)
		sum_up(ratios, count);
	report_scenes(word);
	return EXIT_SUCCESS;
}
