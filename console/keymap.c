// SPDX-License-Identifier: MIT
/* Looks key codes up with KDGKBENT, and handles modifiers, dead keys and the keypad. */
#include "console/keymap.h"

#include <linux/kd.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <scanout/display.h>

#include "base/util.h"
#include "console/vt.h"

/* An entry is a type and a value, or else a code point with these bits flipped. */
#define UNICODE_BITS 0xf000

/* What KDGKBDIACRUC calls the accent of each dead key, from K_DGRAVE on. */
static const char accents[] = "`'^~\",_U.*=cki#o!?+-)(:n;$@";
/* From K_P0 on. */
static const char keypad[] = "0123456789+-*/\r,.?()#";

/* The cursor keys, and the keypad keys that stand for them while Num Lock is off. */
static const struct {
	uint16_t entry, on_keypad;
	enum scanout_key key;
} moves[] = {
	{ K_UP, K_P8, SCANOUT_KEY_UP },	       { K_DOWN, K_P2, SCANOUT_KEY_DOWN },
	{ K_LEFT, K_P4, SCANOUT_KEY_LEFT },    { K_RIGHT, K_P6, SCANOUT_KEY_RIGHT },
	{ K_FIND, K_P7, SCANOUT_KEY_HOME },    { K_SELECT, K_P1, SCANOUT_KEY_END },
	{ K_PGUP, K_P9, SCANOUT_KEY_PAGE_UP }, { K_PGDN, K_P3, SCANOUT_KEY_PAGE_DOWN },
};

static uint16_t look_up(int fd, unsigned table, uint16_t code)
{
	struct kbentry entry = { (uint8_t)table, (uint8_t)code, K_NOSUCHMAP };

	ioctl(fd, KDGKBENT, &entry);
	return entry.kb_value;
}

static bool has_table(int fd, unsigned table)
{
	return look_up(fd, table, 0) != K_NOSUCHMAP;
}

/* The high half has the locks that a reset of the terminal brings back. */
static unsigned read_locks(int fd)
{
	uint8_t locks = 0;

	ioctl(fd, KDGKBLED, &locks);
	return locks;
}

static unsigned held_modifiers(const struct keymap *keymap)
{
	unsigned modifiers = 0;

	for (size_t i = 0; i < NR_KEYS; i++)
		modifiers |= keymap->held[i];
	return modifiers;
}

void keymap_put(struct keymap *keymap, uint32_t key)
{
	if (key && keymap->count < ARRAY_SIZE(keymap->keys))
		keymap->keys[keymap->count++] = key == '\r'   ? SCANOUT_KEY_ENTER
						: key == '\b' ? SCANOUT_KEY_BACKSPACE
							      : key;
}

/* An accent that does not go with the character is typed before it. */
static uint32_t add_accent(struct keymap *keymap, int fd, uint32_t character)
{
	struct kbdiacrsuc table = { 0 };
	uint32_t accent = keymap->accent;

	if (!accent)
		return character;
	keymap->accent = 0;
	ioctl(fd, KDGKBDIACRUC, &table);
	for (size_t i = 0; i < table.kb_cnt; i++)
		if (table.kbdiacruc[i].diacr == accent && table.kbdiacruc[i].base == character)
			return table.kbdiacruc[i].result;
	if (character == ' ' || character == accent)
		return accent;
	keymap_put(keymap, accent);
	return character;
}

static void type_character(struct keymap *keymap, int fd, uint32_t character)
{
	character = add_accent(keymap, fd, character);
	if (keymap->is_composing)
		keymap->accent = character;
	else
		keymap_put(keymap, character);
	keymap->is_composing = false;
}

static void move(struct keymap *keymap, uint16_t entry)
{
	for (size_t i = 0; i < ARRAY_SIZE(moves); i++)
		if (entry == moves[i].entry || entry == moves[i].on_keypad)
			keymap_put(keymap, moves[i].key);
}

static void type_on_keypad(struct keymap *keymap, int fd, uint16_t entry)
{
	bool is_numeric = entry <= K_P9 || entry == K_PCOMMA || entry == K_PDOT;

	if (is_numeric && !(read_locks(fd) & K_NUMLOCK))
		move(keymap, entry);
	else if (KVAL(entry) < sizeof(keypad))
		keymap_put(keymap, (uint8_t)keypad[KVAL(entry)]);
}

/* Types the keymap entry of a key that is pressed or repeats. */
static void type_entry(struct keymap *keymap, int fd, uint16_t entry)
{
	unsigned value = KVAL(entry);

	if (entry == K_ENTER) {
		keymap_put(keymap, keymap->accent);
		keymap_put(keymap, SCANOUT_KEY_ENTER);
		keymap->accent = 0;
	} else if (entry == K_COMPOSE) {
		keymap->is_composing = true;
	} else if (KTYP(entry) >= KTYP(0x1000)) {
		type_character(keymap, fd, entry ^ UNICODE_BITS);
	} else if (KTYP(entry) == KT_LATIN || KTYP(entry) == KT_LETTER) {
		type_character(keymap, fd, value);
	} else if (KTYP(entry) == KT_DEAD && value < sizeof(accents)) {
		keymap->accent = add_accent(keymap, fd, (uint8_t)accents[value]);
	} else if (KTYP(entry) == KT_DEAD2) {
		keymap->accent = add_accent(keymap, fd, value);
	} else if (KTYP(entry) == KT_ASCII) {
		keymap->number =
			value < 10 ? keymap->number * 10 + value : keymap->number * 16 + value - 10;
	} else if (KTYP(entry) == KT_PAD) {
		type_on_keypad(keymap, fd, entry);
	} else {
		move(keymap, entry);
	}
}

/* Updates the modifiers and the locks for a key press. */
static void modify(struct keymap *keymap, int fd, uint16_t code, uint16_t entry)
{
	unsigned locks = read_locks(fd), wanted = locks;
	uint8_t modifier = (uint8_t)(KVAL(entry) < KG_CAPSSHIFT ? 1U << KVAL(entry) : 0);

	if (entry == K_CAPS) {
		wanted ^= K_CAPSLOCK;
	} else if (entry == K_CAPSON) {
		wanted |= K_CAPSLOCK;
	} else if (entry == K_NUM || entry == K_BARENUMLOCK) {
		wanted ^= K_NUMLOCK;
	} else if (entry == K_CAPSSHIFT) {
		wanted &= ~(unsigned)K_CAPSLOCK;
		keymap->held[code] = 1 << KG_SHIFT;
	} else if (KTYP(entry) == KT_LOCK) {
		keymap->locked ^= modifier;
	} else if (KTYP(entry) == KT_SHIFT || KTYP(entry) == KT_SLOCK) {
		keymap->held[code] = modifier;
	}
	keymap->sticky = KTYP(entry) == KT_SLOCK ? keymap->sticky ^ modifier : 0;
	if (wanted != locks)
		ioctl(fd, KDSKBLED, (uintptr_t)wanted);
}

static uint16_t find_entry(const struct keymap *keymap, int fd, uint16_t code)
{
	unsigned table = (held_modifiers(keymap) | keymap->sticky) ^ keymap->locked;
	unsigned shifted = table ^ 1 << KG_SHIFT;
	uint16_t entry;

	if (!has_table(fd, table)) {
		entry = look_up(fd, 0, code);
		return KTYP(entry) == KT_SHIFT ? entry : K_HOLE;
	}
	entry = look_up(fd, table, code);
	if (KTYP(entry) == KT_LETTER && read_locks(fd) & K_CAPSLOCK && has_table(fd, shifted))
		return K(KT_LATIN, KVAL(look_up(fd, shifted, code)));
	return entry;
}

static void release(struct keymap *keymap, uint16_t code)
{
	if (keymap->held[code] && keymap->number) {
		keymap_put(keymap, keymap->number < SCANOUT_KEY_UP ? keymap->number : 0);
		keymap->number = 0;
	}
	keymap->held[code] = 0;
}

void keymap_type(struct keymap *keymap, const struct input_event *event)
{
	uint16_t entry;
	int fd;

	if (event->code >= NR_KEYS)
		return;
	if (!event->value) {
		release(keymap, event->code);
		return;
	}
	/* Opened for each key, since a login that starts or ends hangs the terminal up. */
	fd = vt_open_node(VT_IN_FRONT);
	if (fd < 0)
		return;
	entry = find_entry(keymap, fd, event->code);
	if (event->value == 1)
		modify(keymap, fd, event->code, entry);
	type_entry(keymap, fd, entry);
	close(fd);
}

void keymap_release_all(struct keymap *keymap)
{
	memset(keymap->held, 0, sizeof(keymap->held));
	keymap->number = 0;
}

uint32_t keymap_take_key(struct keymap *keymap)
{
	uint32_t key = keymap->keys[0];

	if (!keymap->count)
		return 0;
	memmove(keymap->keys, keymap->keys + 1, --keymap->count * sizeof(key));
	/* The key may have been part of a password. */
	explicit_bzero(&keymap->keys[keymap->count], sizeof(key));
	return key;
}

/* Debian's keymaps make Caps Lock a lock of the modifier CtrlL. */
unsigned keymap_leds(const struct keymap *keymap)
{
	int fd = vt_open_node(VT_IN_FRONT);
	unsigned leds = keymap->locked & 1 << KG_CTRLL ? K_CAPSLOCK : 0;

	if (fd >= 0) {
		leds |= read_locks(fd);
		close(fd);
	}
	return leds;
}
