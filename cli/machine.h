/* SPDX-License-Identifier: MIT */
/* The description of the machine for a bug report. */
#ifndef CLI_MACHINE_H
#define CLI_MACHINE_H

/* Prints what a bug report needs to know of the machine. What cannot be read is left out. */
void print_machine(void);

#endif
