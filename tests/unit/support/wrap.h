/* SPDX-License-Identifier: MIT */
#ifndef TESTS_UNIT_SUPPORT_WRAP_H
#define TESTS_UNIT_SUPPORT_WRAP_H

/* Declares fake_NAME, which the linker puts in the place of NAME, and real_NAME. */
#define WRAP(name) \
	__typeof__(name) fake_##name __asm__("__wrap_" #name), real_##name __asm__("__real_" #name)

#endif
