// SPDX-License-Identifier: MIT
/* Opens and grabs evdev keyboards, and passes the kernel's own chords through the grab. */
#include "console/keyboards.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <linux/input.h>
#include <linux/kd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/error.h"

/* The previous splash holds its grab until it has seen our first frame. */
#define RETRY_INTERVAL (100 * MILLISECOND)
#define MAX_RETRIES    50

#define LONG_BITS (sizeof(long) * CHAR_BIT)
/* Esc, the digits, Enter and the first letters. A power button or a mouse has none of them. */
#define TYPING_KEYS 0xfffffffeUL

static const uint16_t modifiers[] = { KEY_LEFTCTRL, KEY_RIGHTCTRL, KEY_LEFTALT, KEY_RIGHTALT,
				      KEY_SYSRQ };
enum {
	HELD_CTRL = 1 << 0 | 1 << 1,
	HELD_ALT = 1 << 2 | 1 << 3,
	HELD_SYSRQ = 1 << 4,
};

/* The kernel treats the event as the device's own: it goes to the grabber, or else to all. */
static bool inject(const struct keyboard *keyboard, uint16_t code, bool is_down)
{
	struct input_event events[] = { { .type = EV_KEY, .code = code, .value = is_down },
					{ .type = EV_SYN, .code = SYN_REPORT } };

	return write(keyboard->node.fd, events, sizeof(events)) == sizeof(events);
}

static void release_keys(const struct keyboard *keyboard)
{
	unsigned long down[BTN_MISC / LONG_BITS] = { 0 };

	ioctl(keyboard->node.fd, EVIOCGKEY(sizeof(down)), down);
	for (uint16_t code = 0; code < BTN_MISC; code++)
		if (down[code / LONG_BITS] >> code % LONG_BITS & 1)
			inject(keyboard, code, false);
}

static void set_grab(struct keyboard *keyboard, bool grabs)
{
	if (grabs == keyboard->is_grabbed)
		return;
	/* The console would never see the release of a key that is down now. */
	if (grabs)
		release_keys(keyboard);
	keyboard->is_grabbed = ioctl(keyboard->node.fd, EVIOCGRAB, (uintptr_t)grabs) == 0 && grabs;
}

/* The kernel cannot set the LEDs of a keyboard that is grabbed. */
static void set_leds(const struct keyboards *keyboards)
{
	unsigned leds = keymap_leds(&keyboards->keymap);
	struct input_event events[] = {
		{ .type = EV_LED, .code = LED_CAPSL, .value = !!(leds & K_CAPSLOCK) },
		{ .type = EV_LED, .code = LED_NUML, .value = !!(leds & K_NUMLOCK) },
		{ .type = EV_SYN, .code = SYN_REPORT },
	};

	for (size_t i = 0; i < MAX_INPUT_DEVICES; i++)
		if (keyboards->devices[i].is_grabbed)
			(void)!write(keyboards->devices[i].node.fd, events, sizeof(events));
}

static void forget_held_keys(struct keyboard *keyboard)
{
	keyboard->held = 0;
	keymap_release_all(&keyboard->all->keymap);
}

/* Types the chord again with the grab lifted, so that it means whatever it does without us. */
static void pass_on(struct keyboard *keyboard, uint16_t code)
{
	struct input_event echo;

	release_keys(keyboard);
	set_grab(keyboard, false);
	for (size_t i = 0; i < ARRAY_SIZE(modifiers); i++)
		if (keyboard->held & 1U << i)
			inject(keyboard, modifiers[i], true);
	inject(keyboard, code, true);
	inject(keyboard, code, false);
	set_grab(keyboard, true);
	while (read(keyboard->node.fd, &echo, sizeof(echo)) > 0)
		continue;
	forget_held_keys(keyboard);
}

static bool is_function_key(uint16_t code)
{
	return (code >= KEY_F1 && code <= KEY_F10) || code == KEY_F11 || code == KEY_F12;
}

/*
 * Returns false for a chord or a power key, which has a meaning of its own, whatever the keymap
 * says.
 */
static bool take_press(struct keyboard *keyboard, uint16_t code)
{
	struct keyboards *all = keyboard->all;
	bool has_alt = keyboard->held & HELD_ALT, has_ctrl = keyboard->held & HELD_CTRL;
	bool switches = has_alt && (is_function_key(code) ||
				    (!has_ctrl && (code == KEY_LEFT || code == KEY_RIGHT)));
	bool is_chord = switches || (has_alt && has_ctrl && code == KEY_DELETE) ||
			(has_alt && keyboard->held & HELD_SYSRQ);
	bool is_power = code == KEY_POWER || code == KEY_SLEEP || code == KEY_SUSPEND;

	all->has_escape |= code == KEY_ESC && all->use != KEYBOARDS_LOCK;
	if (switches && !(keyboard->is_grabbed && all->use == KEYBOARDS_LOCK))
		all->switch_time = clock_now();
	if (keyboard->is_grabbed && keyboard->can_pass_on &&
	    (is_power || (is_chord && all->use == KEYBOARDS_GRAB)))
		pass_on(keyboard, code);
	return !is_chord && !is_power;
}

static void take_key(struct keyboard *keyboard, const struct input_event *event)
{
	unsigned modifier = 0;

	for (size_t i = 0; i < ARRAY_SIZE(modifiers); i++)
		modifier |= (unsigned)(event->code == modifiers[i]) << i;
	keyboard->held = event->value ? keyboard->held | modifier : keyboard->held & ~modifier;
	if (!modifier && event->value == 1 && !take_press(keyboard, event->code))
		return;
	if (!keyboard->is_grabbed || !keyboard->all->is_typing || event->code == KEY_ESC)
		return;
	keymap_type(&keyboard->all->keymap, event);
	if (event->value == 1)
		set_leds(keyboard->all);
}

static void close_keyboard(struct keyboard *keyboard)
{
	forget_held_keys(keyboard);
	trigger_close(&keyboard->node);
	*keyboard = (struct keyboard){ 0 };
}

static void read_keyboard(void *owner)
{
	struct keyboard *keyboard = owner;
	struct input_event event;

	while (read(keyboard->node.fd, &event, sizeof(event)) == sizeof(event))
		if (event.type == EV_KEY)
			take_key(keyboard, &event);
		else if (event.type == EV_SYN && event.code == SYN_DROPPED)
			forget_held_keys(keyboard);
	if (errno != EAGAIN)
		close_keyboard(keyboard);
}

/* The file is a bitmap in hexadecimal words, with the lowest last. */
static bool lists_typing_keys(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	char text[256] = " ";
	bool is_read = fd >= 0 && read(fd, text + 1, sizeof(text) - 2) > 0;

	if (fd >= 0)
		close(fd);
	return is_read && strtoull(strrchr(text, ' '), NULL, 16) & TYPING_KEYS;
}

/* Closing a node makes the kernel wait, so one that is no keyboard is not even opened. */
static void open_keyboard(struct keyboards *keyboards, int number, int epoll)
{
	struct keyboard *keyboard = &keyboards->devices[number];
	unsigned long types = 1UL << EV_KEY;
	/* For type 0, the codes are the types of event. */
	struct input_mask mask = { 0, sizeof(types), (uintptr_t)&types };
	char path[64];
	int fd;

	snprintf(path, sizeof(path), "/sys/class/input/event%d/device/capabilities/key", number);
	if (!lists_typing_keys(path))
		return;
	snprintf(path, sizeof(path), "/dev/input/event%d", number);
	fd = open(path, O_RDWR | O_NONBLOCK | O_CLOEXEC);
	keyboard->can_pass_on = fd >= 0;
	if (fd < 0)
		fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (!trigger_open(&keyboard->node, epoll, fd, read_keyboard, keyboard, NULL))
		return;
	keyboard->all = keyboards;
	ioctl(keyboard->node.fd, EVIOCSMASK, &mask);
}

void keyboards_open(struct keyboards *keyboards, int epoll, enum keyboards_use use)
{
	bool is_refused = false;

	keyboards->use = use;
	for (int i = 0; i < MAX_INPUT_DEVICES; i++) {
		struct keyboard *keyboard = &keyboards->devices[i];

		if (!trigger_is_open(&keyboard->node))
			open_keyboard(keyboards, i, epoll);
		if (!trigger_is_open(&keyboard->node))
			continue;
		set_grab(keyboard, true);
		is_refused |= !keyboard->is_grabbed;
	}
	keyboards->retries = is_refused ? keyboards->retries + 1 : 0;
	keyboards->retry_time =
		is_refused && keyboards->retries < MAX_RETRIES ? clock_now() + RETRY_INTERVAL : 0;
}

void keyboards_set_typing(struct keyboards *keyboards, bool is_typing)
{
	bool was_locked = keyboards->keymap.locked;

	keyboards->is_typing = is_typing;
	if (is_typing)
		return;
	explicit_bzero(&keyboards->keymap, sizeof(keyboards->keymap));
	if (was_locked)
		set_leds(keyboards);
}

void keyboards_close(struct keyboards *keyboards)
{
	keyboards_set_typing(keyboards, false);
	for (size_t i = 0; i < MAX_INPUT_DEVICES; i++)
		trigger_close(&keyboards->devices[i].node);
	*keyboards = (struct keyboards){ 0 };
}

bool keyboards_are_all_grabbed(const struct keyboards *keyboards)
{
	bool has_one = false;

	for (size_t i = 0; i < MAX_INPUT_DEVICES; i++)
		has_one |= keyboards->devices[i].is_grabbed;
	return has_one && !keyboards->retries && !keyboards_any_unopened(keyboards);
}

bool keyboards_any_unopened(const struct keyboards *keyboards)
{
	glob_t found = { 0 };
	int missed = 0;

	if (glob("/sys/class/input/input*/capabilities/key", 0, NULL, &found) == 0)
		for (size_t i = 0; i < found.gl_pathc; i++)
			missed += lists_typing_keys(found.gl_pathv[i]);
	globfree(&found);
	for (size_t i = 0; i < MAX_INPUT_DEVICES; i++)
		missed -= trigger_is_open(&keyboards->devices[i].node);
	return missed > 0;
}
