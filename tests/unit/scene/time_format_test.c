// SPDX-License-Identifier: MIT
#include "scene/time_format.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/util.h"
#include "scene/builtins.h"
#include "tests/unit/support/test.h"

/* A Wednesday: 2005-03-02 04:05:06.0725 UTC. */
static const struct timespec march = { 1109736306, 72500000 };

/* The result is whether the program succeeded. */
static bool run(const char *const *words, char *output, size_t size)
{
	FILE *file = tmpfile();
	pid_t child = file ? fork() : -1;
	int status = 1;

	if (!child) {
		dup2(fileno(file), STDOUT_FILENO);
		execlp(words[0], words[0], words[1], words[2], words[3], NULL);
		_exit(1);
	}
	if (child > 0)
		waitpid(child, &status, 0);
	output[file ? MAX(pread(fileno(file), output, size - 1, 0), 0) : 0] = '\0';
	if (file)
		fclose(file);
	return !status;
}

static void compare_with_date(const char *flags, const char *letters, struct timespec when)
{
	char format[1024] = "+", moment[64], expected[2048], got[2048];
	size_t used = 1;

	for (const char *letter = letters; *letter; letter++)
		used += (size_t)snprintf(format + used, sizeof(format) - used, "%%%s%c|", flags,
					 *letter);
	snprintf(moment, sizeof(moment), "-d@%lld.%09ld", (long long)when.tv_sec,
		 (long)when.tv_nsec);
	REQUIRE(run((const char *[]){ "date", moment, format, NULL }, expected, sizeof(expected)));
	expected[strlen(expected) - 1] = '\0';
	time_format(got, sizeof(got), format + 1, when, NULL, (locale_t)0);
	CHECK(!strcmp(got, expected), "%s\ngives %s\n  not %s", format, got, expected);
}

static void every_conversion_and_flag_is_as_in_date(void)
{
	static const char *const zones[] = { "UTC0", "Abc-5:30", "Abc11", "Abc0:17:09" };
	static const char *const flags[] = { "",  "-",	"_",   "0",   "+",   "^",   "#",  "^#", "1",
					     "3", "12", "-12", "_12", "012", "+12", "-_", "^30" };
	char colons[16];

	setenv("LC_ALL", "C", 1);
	for (size_t zone = 0; zone < ARRAY_SIZE(zones); zone++) {
		setenv("TZ", zones[zone], 1);
		for (size_t i = 0; i < ARRAY_SIZE(flags); i++) {
			compare_with_date(flags[i], "aAbBcCdDeFgGhHIjklmMnNpPqrRsStTuUVwWxXyYzZ",
					  march);
			for (int count = 1; count <= 3; count++) {
				snprintf(colons, sizeof(colons), "%s%.*s", flags[i], count, ":::");
				compare_with_date(colons, "z", march);
			}
		}
		compare_with_date("E", "cCxXyY", march);
		compare_with_date("O", "bBdeHImMSuUVwWy", march);
		compare_with_date("", "%J:", march);
	}
}

static void other_text_is_kept_and_cut_between_characters(void)
{
	char text[16];

	setenv("TZ", "UTC0", 1);
	time_format(text, sizeof(text), "%Y年\xe9 %é 5%", march, NULL, (locale_t)0);
	CU_ASSERT_STRING_EQUAL(text, "2005年\xe9 %é 5%");
	time_format(text, sizeof(text), "%F年年a", march, NULL, (locale_t)0);
	CU_ASSERT_STRING_EQUAL(text, "2005-03-02年");
	time_format(text, sizeof(text), "%99999999999999d", march, NULL, (locale_t)0);
	CU_ASSERT_STRING_EQUAL(text, "000000000000000");
}

static void the_wait_ends_with_the_finest_unit(void)
{
	static const struct {
		const char *format;
		int wait;
	} cases[] = { { "%F %R %%S", 53928 }, { "%T", 928 }, { "%c", 928 }, { "%-s", 928 },
		      { "%S.%1N", 28 },	      { "%2N", 8 },  { "%N %S", 1 } };
	char text[64];

	setenv("TZ", "UTC0", 1);
	for (size_t i = 0; i < ARRAY_SIZE(cases); i++)
		CHECK(time_format(text, sizeof(text), cases[i].format, march, NULL, (locale_t)0) ==
			      cases[i].wait,
		      "%s", cases[i].format);
}

static void names_are_utf8_in_a_program_with_a_latin1_locale(void)
{
	struct builtins builtins = { .now = march };
	char folder[] = "/tmp/scanout-locale-XXXXXX", path[64], text[64];

#ifndef __GLIBC__
	printf("skipped, as only glibc reads what localedef writes: ");
	return;
#endif
	if (access("/usr/share/i18n/locales/de_DE", R_OK)) {
		printf("skipped, as the sources of locales are missing: ");
		return;
	}
	REQUIRE(mkdtemp(folder));
	setenv("TZ", "UTC0", 1);
	setenv("LOCPATH", folder, 1);
	snprintf(path, sizeof(path), "%s/de_DE", folder);
	run((const char *[]){ "localedef", "-ide_DE", "-fISO-8859-1", path }, text, sizeof(text));
	CU_ASSERT_PTR_NOT_NULL(setlocale(LC_ALL, "de_DE"));
	time_format(text, sizeof(text), "%B %^B %6b €", march, NULL, (locale_t)0);
	CU_ASSERT_STRING_EQUAL(text, "März MÄRZ    Mär €");

	snprintf(path, sizeof(path), "%s/es_ES", folder);
	run((const char *[]){ "localedef", "-ies_ES", "-fISO-8859-1", path }, text, sizeof(text));
	CU_ASSERT_PTR_NOT_NULL(setlocale(LC_ALL, "es_ES"));
	CU_ASSERT_STRING_EQUAL(builtins_get(&builtins, "clock.weekday"), "miércoles");
	setlocale(LC_ALL, "C");
	unsetenv("LOCPATH");
	run((const char *[]){ "rm", "-r", folder, NULL }, text, sizeof(text));
}

/* The C library reads the same file by itself. The years go past every table of changes. */
static void a_zone_is_as_it_is_in_tz(void)
{
	static const char *const names[] = {
		"UTC",
		"Asia/Tokyo",
		"Europe/Dublin",
		"America/New_York",
		"America/Nuuk",
		"Australia/Lord_Howe",
		"Africa/Casablanca",
		"Asia/Gaza",
		"America/Santiago",
		"Pacific/Chatham",
		"Asia/Kathmandu",
		"Etc/GMT+5",
	};
	static const char format[] = "%F %T %a %j %::z %Z %s";

	for (size_t i = 0; i < ARRAY_SIZE(names); i++) {
		struct zone *zone = zone_load(names[i], NULL);
		bool same = true;

		if (!zone && access("/usr/share/zoneinfo/Asia/Tokyo", R_OK)) {
			printf("skipped, as tzdata is missing: ");
			return;
		}
		REQUIRE(zone);
		setenv("TZ", names[i], 1);
		/* First come random moments, and then both sides of each half hour of spring and
		 * autumn. */
		for (int64_t n = 0; same && n < 22000; n++) {
			int64_t step = (n - 2000) / 2, spring = 2245622400, autumn = 2261174400;
			int64_t time = n < 2000 ? random_bits()
						: (step < 5000 ? spring : autumn) +
							  step % 5000 * 1800 - n % 2;
			struct timespec when = { .tv_sec = (time_t)time };
			char got[80], expected[80];

			time_format(got, sizeof(got), format, when, zone, (locale_t)0);
			time_format(expected, sizeof(expected), format, when, NULL, (locale_t)0);
			same = when.tv_sec != time ||
			       CHECK(!strcmp(got, expected), "%s: %s, not %s", names[i], got,
				     expected);
		}
		free(zone);
	}
}

const CU_TestInfo tests[] = {
	TEST(every_conversion_and_flag_is_as_in_date),
	TEST(other_text_is_kept_and_cut_between_characters),
	TEST(the_wait_ends_with_the_finest_unit),
	TEST(a_zone_is_as_it_is_in_tz),
	TEST(names_are_utf8_in_a_program_with_a_latin1_locale),
	CU_TEST_INFO_NULL,
};
