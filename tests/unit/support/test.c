// SPDX-License-Identifier: MIT
/* main() of the unit tests, with their checks and seeded random numbers. */
#include "tests/unit/support/test.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <CUnit/Basic.h>

#include "base/path.h"

static uint64_t random_state;

bool check_passed(void)
{
	return CU_assertImplementation(CU_TRUE, 0, "", "", "", CU_FALSE);
}

void check_failed(const char *file, unsigned line, const char *format, ...)
{
	char message[2048];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	CU_assertImplementation(CU_FALSE, line, message, file, "", CU_FALSE);
}

void require_failed(const char *file, unsigned line, const char *condition)
{
	CU_assertImplementation(CU_FALSE, line, condition, file, "", CU_TRUE);
	abort();
}

uint32_t random_bits(void)
{
	uint64_t mixed = random_state += 0x9e3779b97f4a7c15;

	mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
	mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
	return (uint32_t)(mixed >> 32);
}

void random_seed(uint64_t seed)
{
	random_state = seed;
}

int random_int(int low, int high)
{
	return (int)(low + random_bits() % ((int64_t)high - low + 1));
}

static void reseed(void)
{
	const char *seed = getenv("SCANOUT_TEST_SEED");

	random_state = seed ? strtoull(seed, NULL, 0) : 1;
}

/* An argument runs only the tests that have it in their name. */
int main(int argc, char **argv)
{
	CU_pSuite suite;
	bool passed;

	/* A display that names no device must find the simulated ones. */
	unsetenv("SCANOUT_DEVICE");
	if (CU_initialize_registry() != CUE_SUCCESS)
		return EXIT_FAILURE;
	suite = CU_add_suite_with_setup_and_teardown(argv[0], NULL, NULL, reseed, NULL);
	for (const CU_TestInfo *test = tests; test->pName; test++)
		if (argc < 2 || strstr(test->pName, argv[1]))
			CU_add_test(suite, test->pName, test->pTestFunc);
	CU_run_all_tests();

	passed = CU_get_number_of_tests_run() && !CU_get_number_of_failure_records();
	if (!passed) {
		CU_basic_show_failures(CU_get_failure_list());
		putchar('\n');
	}
	printf("%s: %u passed, %u failed\n", base_name(argv[0]),
	       CU_get_number_of_tests_run() - CU_get_number_of_tests_failed(),
	       CU_get_number_of_tests_failed());
	CU_cleanup_registry();
	return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
