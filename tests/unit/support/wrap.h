/* SPDX-License-Identifier: MIT */
/* Replaces a function at link time, with --wrap. */
#ifndef TESTS_UNIT_SUPPORT_WRAP_H
#define TESTS_UNIT_SUPPORT_WRAP_H

/* Declares fake_NAME, which the linker puts in the place of NAME, and real_NAME. */
#define WRAP(name)                                                    \
	__typeof__(name) fake_##name __asm__("__wrap_" SYMBOL(name)), \
		real_##name __asm__("__real_" SYMBOL(name))
/* The name is expanded on its way here, since in musl open64 is a macro for open. */
#define SYMBOL(name) #name

#endif
