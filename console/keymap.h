/* SPDX-License-Identifier: MIT */
/*
 * Translates keys by the console's keymap, which the kernel does not do for a grabbed keyboard.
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
	uint32_t number; /* the code being typed with Alt and the keypad; or 0 */

	uint32_t keys[256]; /* typed, and not yet taken */
	size_t count;
};

/* Handles an EV_KEY event, and queues the keys that it types. */
void keymap_type(struct keymap *keymap, const struct input_event *event);
void keymap_release_all(struct keymap *keymap);

/* Adds a key that was typed elsewhere. */
void keymap_put(struct keymap *keymap, uint32_t key);

/* Returns the next key, or 0 once there are none. */
uint32_t keymap_take_key(struct keymap *keymap);

/* Returns the LEDs that should be lit, as K_CAPSLOCK and K_NUMLOCK. */
unsigned keymap_leds(const struct keymap *keymap);

#endif
