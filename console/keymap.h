/* SPDX-License-Identifier: MIT */
/*
 * Types by the console's own keymap, for keyboards that are grabbed and so unheard by the kernel.
 * Caps Lock and Num Lock are those of the terminal in front.
 */
#ifndef CONSOLE_KEYMAP_H
#define CONSOLE_KEYMAP_H

#include <linux/input.h>
#include <linux/keyboard.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero has no key down. A set of modifiers is the number of a table in the keymap. */
struct keymap {
	uint8_t held[NR_KEYS]; /* the modifiers that each key is holding */
	uint8_t locked, sticky;
	uint32_t accent; /* of a dead key; or 0 */
	bool is_composing;
	uint32_t number; /* that is being typed with Alt and the keypad; or 0 */

	uint32_t keys[256]; /* typed, and not yet taken */
	size_t count;
};

/* For an event of type EV_KEY. */
void keymap_type(struct keymap *keymap, const struct input_event *event);
void keymap_release_all(struct keymap *keymap);

/* Adds a key that was typed elsewhere. */
void keymap_put(struct keymap *keymap, uint32_t key);

/* The next key, or 0 once there are none. */
uint32_t keymap_take_key(struct keymap *keymap);

/* The lamps that should be lit, as K_CAPSLOCK and K_NUMLOCK. */
unsigned keymap_lamps(const struct keymap *keymap);

#endif
