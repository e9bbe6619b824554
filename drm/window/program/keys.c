// SPDX-License-Identifier: MIT
/* Maps SDL key presses and text input to WINDOW_KEY messages. */
#include "drm/window/program/keys.h"

#include <string.h>

#include <scanout/display.h>

#include "base/utf8.h"

/* The right Alt is AltGr on most layouts, and then types characters. */
#define ALT KMOD_LALT

static const struct {
	SDL_Keycode code, on_keypad;
	uint32_t key;
} named_keys[] = {
	{ SDLK_UP, SDLK_KP_8, SCANOUT_KEY_UP },
	{ SDLK_DOWN, SDLK_KP_2, SCANOUT_KEY_DOWN },
	{ SDLK_LEFT, SDLK_KP_4, SCANOUT_KEY_LEFT },
	{ SDLK_RIGHT, SDLK_KP_6, SCANOUT_KEY_RIGHT },
	{ SDLK_PAGEUP, SDLK_KP_9, SCANOUT_KEY_PAGE_UP },
	{ SDLK_PAGEDOWN, SDLK_KP_3, SCANOUT_KEY_PAGE_DOWN },
	{ SDLK_HOME, SDLK_KP_7, SCANOUT_KEY_HOME },
	{ SDLK_END, SDLK_KP_1, SCANOUT_KEY_END },
	{ SDLK_INSERT, SDLK_KP_0, SCANOUT_KEY_INSERT },
	{ SDLK_DELETE, SDLK_KP_PERIOD, SCANOUT_KEY_DELETE },
};

/* Returns the enum scanout_key of a function or cursor key, or 0 for any other press. */
static uint32_t named_key(const SDL_Keysym *press)
{
	if (press->sym >= SDLK_F1 && press->sym <= SDLK_F12)
		return SCANOUT_KEY_F1 + (uint32_t)(press->sym - SDLK_F1);
	for (size_t i = 0; i < SDL_arraysize(named_keys); i++)
		if (press->sym == named_keys[i].code ||
		    (press->sym == named_keys[i].on_keypad && !(press->mod & KMOD_NUM)))
			return named_keys[i].key;
	return 0;
}

/* A layout with no Latin letters has Ctrl-C where an American one does. */
static SDL_Keycode latin_code(const SDL_Keysym *press)
{
	if (press->sym > 0x7f && press->scancode >= SDL_SCANCODE_A &&
	    press->scancode <= SDL_SCANCODE_Z)
		return 'a' + (SDL_Keycode)(press->scancode - SDL_SCANCODE_A);
	return press->sym;
}

static uint32_t control_character(const SDL_Keysym *press)
{
	SDL_Keycode code = latin_code(press);

	switch (press->sym) {
	case SDLK_RETURN:
	case SDLK_KP_ENTER:
		return SCANOUT_KEY_ENTER;
	case SDLK_ESCAPE:
		return SCANOUT_KEY_ESCAPE;
	case SDLK_BACKSPACE:
		return SCANOUT_KEY_BACKSPACE;
	case SDLK_TAB:
		return press->mod & KMOD_SHIFT ? SCANOUT_KEY_BACK_TAB : '\t';
	default:
		break;
	}
	if (!(press->mod & KMOD_CTRL))
		return 0;
	if (code == '6')
		code = '^';
	else if (code == '-' || code == '/')
		code = '_';
	return (code >= 'a' && code <= 'z') || (code >= '[' && code <= '_') ? (uint32_t)code & 0x1f
									    : 0;
}

/* Not every driver makes text while Alt is down. Only text says what Shift makes of a sign. */
static uint32_t character_with_alt(const SDL_Keysym *press)
{
	bool is_letter = press->sym >= 'a' && press->sym <= 'z';

	if (!(press->mod & ALT) || press->sym < ' ' || press->sym & SDLK_SCANCODE_MASK)
		return 0;
	if (!(press->mod & KMOD_SHIFT))
		return (uint32_t)press->sym;
	return is_letter ? (uint32_t)press->sym - 'a' + 'A' : 0;
}

static void add_key(struct outbox *outbox, uint32_t key, uint32_t modifiers)
{
	outbox_add(outbox,
		   (struct window_message){ WINDOW_KEY, .key = key, .modifiers = modifiers });
}

void keys_take_press(struct keys *keys, const SDL_Keysym *press, struct outbox *outbox)
{
	uint32_t key = named_key(press);

	keys->alt = press->mod & ALT ? SCANOUT_MODIFIER_ALT : 0;
	if (key)
		add_key(outbox, key,
			keys->alt | (press->mod & KMOD_SHIFT ? SCANOUT_MODIFIER_SHIFT : 0U) |
				(press->mod & KMOD_CTRL ? SCANOUT_MODIFIER_CTRL : 0U));
	else if ((key = control_character(press)) || (key = character_with_alt(press)))
		add_key(outbox, key, keys->alt);
	keys->has_sent_press = key;
}

void keys_take_text(struct keys *keys, const char *text, struct outbox *outbox)
{
	while (*text && !keys->has_sent_press) {
		uint32_t character;

		text += utf8_decode(text, strlen(text), &character);
		add_key(outbox, character, keys->alt);
	}
}

void keys_take_release(struct keys *keys)
{
	*keys = (struct keys){ 0 };
}
