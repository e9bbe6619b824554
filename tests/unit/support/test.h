/* SPDX-License-Identifier: MIT */
/* Each tests/unit/ROOM/NAME_test.c is a program of its own, which runs the tests that it lists. */
#ifndef TESTS_UNIT_SUPPORT_TEST_H
#define TESTS_UNIT_SUPPORT_TEST_H

#include <stdbool.h>
#include <stdint.h>

#include <CUnit/CUnit.h>

#include "base/util.h"

/* Ends with CU_TEST_INFO_NULL. */
extern const CU_TestInfo tests[];

#define TEST(function)              \
	{                           \
#function, function \
	}

/* An assertion that explains itself, and gives the condition so that a loop can stop early. */
#define CHECK(condition, ...) \
	((condition) ? check_passed() : (check_failed(__FILE__, __LINE__, __VA_ARGS__), false))

/* Ends the test unless the condition holds. */
#define REQUIRE(condition) ((condition) ? (void)0 : require_failed(__FILE__, __LINE__, #condition))

bool check_passed(void);
void check_failed(const char *file, unsigned line, const char *format, ...) PRINTF_LIKE(3, 4);
_Noreturn void require_failed(const char *file, unsigned line, const char *condition);

/* Every test starts from the same seed: 1, or SCANOUT_TEST_SEED from the environment. */
uint32_t random_bits(void);
void random_seed(uint64_t seed);
int random_int(int low, int high); /* both included */

#endif
