/* SPDX-License-Identifier: MIT */
/* The locations of the helper programs that the library starts. */
#ifndef BASE_PROGRAMS_H
#define BASE_PROGRAMS_H

extern const char converter_folder[], window_folder[];

#endif
