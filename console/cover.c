// SPDX-License-Identifier: MIT
/* Puts the cover on and lifts it, by unbinding fbcon and grabbing the keyboards. */
#include "console/cover.h"

#include <stdlib.h>

#include <scanout/display.h>

#include "console/vt.h"

struct cover *cover_create(int epoll, struct keyboards *keyboards)
{
	struct cover *cover = calloc(1, sizeof(*cover));

	if (cover && (!fbcon_open(&cover->fbcon) || !front_open(&cover->front, epoll))) {
		cover_destroy(cover);
		return NULL;
	}
	if (cover)
		cover->keyboards = keyboards;
	return cover;
}

void cover_destroy(struct cover *cover)
{
	if (!cover)
		return;
	terminal_close(&cover->terminal);
	fbcon_close(&cover->fbcon);
	front_close(&cover->front);
	free(cover);
}

bool cover_is_wanted(struct cover *cover, unsigned flags, enum holder holder)
{
	front_update(&cover->front, holder, cover->keyboards);
	if (!(flags & SCANOUT_COVER_HIDE))
		return false;
	if (cover->front.is_wanted && flags & SCANOUT_COVER_LOCK)
		front_switch_back(&cover->front);
	return !cover->front.is_wanted || flags & SCANOUT_COVER_LOCK;
}

/* A splash from an older initramfs, or a program that was killed, leaves its terminal in front. */
static void clear_away_spare(struct cover *cover)
{
	struct vt spare;

	if (cover->front.holder != HOLDER_US || !vt_adopt(&spare) || !spare.number)
		return;
	cover->front.ours = spare.previous;
	vt_close(&spare, true);
}

/* Moves typed keys to the keymap, since evdev may be loaded in the middle of a password. */
static void leave_terminal(struct cover *cover, bool keeps_keys)
{
	uint32_t key;

	if (keeps_keys)
		terminal_read(&cover->terminal);
	while (keeps_keys && (key = terminal_take_key(&cover->terminal).key))
		keymap_put(&cover->keyboards->keymap, key);
	terminal_close(&cover->terminal);
}

bool cover_put_on(struct cover *cover, unsigned flags)
{
	const struct front *front = &cover->front;
	bool was_bound = fbcon_unbind(&cover->fbcon);
	bool is_seen = front->holder != HOLDER_SUCCESSOR;
	bool reads = is_seen && flags & SCANOUT_COVER_READ;

	if (!cover->is_on)
		clear_away_spare(cover);
	cover->is_on = true;
	if (is_seen)
		keyboards_open(cover->keyboards, front->epoll,
			       flags & SCANOUT_COVER_LOCK ? KEYBOARDS_LOCK : KEYBOARDS_GRAB);
	else
		keyboards_close(cover->keyboards);
	keyboards_set_typing(cover->keyboards, reads);
	/* A keyboard that cannot be grabbed types into the terminal. */
	if (reads && front->number == front->ours && !keyboards_are_all_grabbed(cover->keyboards))
		terminal_open(&cover->terminal, front->epoll, VT_IN_FRONT);
	else
		leave_terminal(cover, reads);
	return was_bound;
}

void cover_lift(struct cover *cover)
{
	const struct front *front = &cover->front;

	if (!cover->is_on)
		return;
	cover->is_on = false;
	terminal_close(&cover->terminal);
	/* Input from an ungrabbed keyboard was not meant for the hidden login. */
	if (front->holder != HOLDER_SUCCESSOR && !front->is_wanted)
		front_discard_input();
	keyboards_close(cover->keyboards);
	fbcon_bind(&cover->fbcon);
}

bool cover_has_key(const struct cover *cover)
{
	return cover && (cover->keyboards->has_escape || cover->keyboards->keymap.count ||
			 cover->terminal.length);
}

uint32_t cover_take_key(struct cover *cover)
{
	uint32_t key = keymap_take_key(&cover->keyboards->keymap);

	if (!key)
		key = terminal_take_key(&cover->terminal).key;
	if (key || !cover->keyboards->has_escape)
		return key;
	cover->keyboards->has_escape = false;
	return SCANOUT_KEY_ESCAPE;
}
