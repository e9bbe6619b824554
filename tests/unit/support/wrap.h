/* SPDX-License-Identifier: MIT */
#ifndef TESTS_UNIT_SUPPORT_WRAP_H
#define TESTS_UNIT_SUPPORT_WRAP_H

/* Declares fake_NAME, which the linker puts in the place of NAME, and real_NAME. */
#define WRAP(name) WRAP_SYMBOL(name, fake_##name, real_##name)
/* The name is expanded on its way here, since in musl open64 is a macro for open. */
#define WRAP_SYMBOL(name, fake, real) \
	__typeof__(name) fake __asm__("__wrap_" #name), real __asm__("__real_" #name)

#endif
