// SPDX-License-Identifier: MIT
/* Queues questions, edits the answer, and shows the prompt on the screen or the consoles. */
#include "cli/splash/prompt.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/kd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/utf8.h"
#include "cli/common/report.h"
#include "cli/splash/consoles.h"

#define MAX_DOTS     24
#define DOT	     "\xe2\x97\x8f"
#define CONTROL(key) ((key)&0x1f)
/* Caps Lock sends no character, so it is polled. */
#define CAPS_LOCK_SECONDS 0.25

/* Exists while there is a question, in pages of its own that are never swapped or dumped. */
struct editor {
	struct callback caps_lock;
	struct consoles consoles;
	const struct question *asked;
	bool is_on_screen;
	size_t length;
	char typed[MAX_ANSWER + 1];
};

static bool has_screen(const struct prompt *prompt)
{
	return state_traits[prompt->status->machine->state].reads_keys &&
	       scanout_has_part("text") &&
	       scanout_display_output(prompt->status->runner->display, 0);
}

static bool is_lit(const char *path)
{
	struct contents text = { 0 };
	bool is_on = contents_read(&text, path, NULL) && *text.bytes > '0';

	free(text.bytes);
	return is_on;
}

/* Debian's keymaps bind the key to another kind of lock, which only its LED shows. */
static bool has_caps_lock(void)
{
	int fd = open("/dev/tty0", O_RDONLY | O_NOCTTY | O_CLOEXEC);
	glob_t leds = { 0 };
	char locks = 0;
	bool is_on = fd >= 0 && !ioctl(fd, KDGKBLED, &locks) && locks & K_CAPSLOCK;

	if (fd >= 0)
		close(fd);
	glob("/sys/class/leds/*::capslock/brightness", 0, NULL, &leds);
	for (size_t i = 0; i < leds.gl_pathc; i++)
		is_on |= is_lit(leds.gl_pathv[i]);
	globfree(&leds);
	return is_on;
}

static bool continues_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

static void show(void *context)
{
	struct prompt *prompt = context;
	struct editor *editor = prompt->editor;
	const struct question *question = editor->asked;
	bool minds_caps = question->echo != ECHO_TEXT && prompt->status->config->on_system;
	char dots[MAX_DOTS * sizeof(DOT)] = "", *end = dots;

	if (!editor->is_on_screen) {
		status_prompt(prompt->status, NULL, NULL, false);
		return;
	}
	for (size_t i = 0, count = 0;
	     question->echo == ECHO_DOTS && i < editor->length && count < MAX_DOTS; i++)
		if (!continues_character(editor->typed[i])) {
			end = stpcpy(end, DOT);
			count++;
		}
	status_prompt(prompt->status, question->text,
		      question->echo == ECHO_TEXT ? editor->typed : dots,
		      minds_caps && has_caps_lock());
	editor->caps_lock.due = minds_caps ? clock_after(CAPS_LOCK_SECONDS) : NEVER;
}

static void wipe(struct editor *editor)
{
	explicit_bzero(editor->typed, sizeof(editor->typed));
	editor->length = 0;
}

static void unlist(struct prompt *prompt, const struct question *question)
{
	for (struct question **link = &prompt->questions; *link; link = &(*link)->next)
		if (*link == question) {
			*link = question->next;
			break;
		}
	if (prompt->editor && prompt->editor->asked == question)
		prompt->editor->asked = NULL;
}

static void give_answer(void *context, const char *text)
{
	struct prompt *prompt = context;
	struct question *question = prompt->questions;

	unlist(prompt, question);
	question->answer(question->context, text);
	prompt_follow(prompt);
}

static struct editor *open_editor(struct prompt *prompt)
{
	struct editor *editor = mmap(NULL, sizeof(*editor), PROT_READ | PROT_WRITE,
				     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (editor == MAP_FAILED) {
		report("out of memory for a prompt");
		return NULL;
	}
	mlock(editor, sizeof(*editor));
	madvise(editor, sizeof(*editor), MADV_DONTDUMP);
	loop_add(&prompt->status->runner->loop, &editor->caps_lock, -1, show, prompt);
	editor->consoles =
		(struct consoles){ &prompt->status->runner->loop, give_answer, .context = prompt };
	return prompt->editor = editor;
}

static void close_editor(struct prompt *prompt)
{
	struct editor *editor = prompt->editor;

	if (!editor)
		return;
	consoles_stop(&editor->consoles);
	loop_remove(&prompt->status->runner->loop, &editor->caps_lock);
	explicit_bzero(editor, sizeof(*editor));
	munmap(editor, sizeof(*editor));
	prompt->editor = NULL;
	if (!runner_is_stopped(prompt->status->runner))
		status_prompt(prompt->status, NULL, NULL, false);
}

void prompt_follow(struct prompt *prompt)
{
	const struct question *question = prompt->questions;
	struct editor *editor;

	if (!question || runner_is_stopped(prompt->status->runner)) {
		close_editor(prompt);
		return;
	}
	editor = prompt->editor ? prompt->editor : open_editor(prompt);
	if (!editor || (editor->asked == question && editor->is_on_screen == has_screen(prompt)))
		return;
	editor->asked = question;
	editor->is_on_screen = has_screen(prompt);
	wipe(editor);
	consoles_stop(&editor->consoles);
	if (question->asks_consoles && prompt->status->config->on_system)
		consoles_ask(&editor->consoles, question->text, question->echo == ECHO_TEXT,
			     !editor->is_on_screen);
	show(prompt);
}

void prompt_ask(struct prompt *prompt, struct question *question)
{
	struct question **link = &prompt->questions;

	while (*link)
		link = &(*link)->next;
	*link = question;
	question->next = NULL;
	/* A splash must never cover a question that it cannot ask. */
	if (!scanout_has_part("text"))
		machine_post(prompt->status->machine, EVENT_ESCAPE);
	prompt_follow(prompt);
}

void prompt_withdraw(struct prompt *prompt, struct question *question)
{
	unlist(prompt, question);
	prompt_follow(prompt);
}

static void remove_character(struct editor *editor)
{
	for (bool more = true; more && editor->length;) {
		more = continues_character(editor->typed[--editor->length]);
		editor->typed[editor->length] = '\0';
	}
}

bool prompt_take_key(struct prompt *prompt, uint32_t key)
{
	struct editor *editor = prompt->editor;

	if (!editor || !editor->is_on_screen)
		return false;
	if (key == SCANOUT_KEY_ENTER) {
		give_answer(prompt, editor->typed);
		return true;
	}
	if (key == SCANOUT_KEY_BACKSPACE)
		remove_character(editor);
	else if (key == CONTROL('U') || key == CONTROL('W'))
		wipe(editor);
	else if (key >= ' ' && key < SCANOUT_KEY_UP && editor->length + 4 <= MAX_ANSWER)
		editor->length += utf8_encode(key, editor->typed + editor->length);
	show(prompt);
	return true;
}
