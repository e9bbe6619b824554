/* SPDX-License-Identifier: MIT */
/* A terminal with no screen of its own: libvterm turns bytes into cells, and keys into bytes. */
#ifndef CLI_TERMINAL_EMULATOR_H
#define CLI_TERMINAL_EMULATOR_H

#include <scanout/cell.h>

struct emulator;

/*
 * Keys and replies are written to `answer_fd`, and dropped if it is full. With -1 the terminal is
 * for piped text: it answers nobody, needs no carriage returns and has no cursor.
 */
struct emulator *emulator_create(int columns, int rows, int answer_fd, struct scanout_error *error);
void emulator_destroy(struct emulator *emulator);

/* The bytes may be cut anywhere. */
void emulator_write(struct emulator *emulator, const char *bytes, size_t size);

/* The key and its modifiers are as in a struct scanout_event. */
void emulator_type(struct emulator *emulator, uint32_t key, unsigned modifiers);

/* Keeps the cursor's line on the screen. A failure leaves the size as it was. */
bool emulator_resize(struct emulator *emulator, int columns, int rows, struct scanout_error *error);

/* Writes every cell, row by row. */
void emulator_copy_cells(const struct emulator *emulator, bool with_cursor,
			 struct scanout_cell *cells);

#endif
