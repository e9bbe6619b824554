// SPDX-License-Identifier: MIT
#include "cli/splash/prompt.h"

#include <fcntl.h>
#include <glob.h>
#include <linux/kd.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/splash/consoles.h"

#define MAX_DOTS     24
#define DOT	     "\xe2\x97\x8f"
#define CONTROL(key) ((key)&0x1f)
/* Caps Lock types nothing, so it has to be looked at. */
#define CAPS_LOCK_SECONDS 0.25

/* It lasts while there is a question, in pages of its own that are never swapped or dumped. */
struct entry {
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

/* Debian's keymaps make the key another kind of lock, which only its lamp tells of. */
static bool has_caps_lock(void)
{
	int fd = open("/dev/tty0", O_RDONLY | O_NOCTTY | O_CLOEXEC);
	glob_t lamps = { 0 };
	char locks = 0;
	bool is_on = fd >= 0 && !ioctl(fd, KDGKBLED, &locks) && locks & K_CAPSLOCK;

	if (fd >= 0)
		close(fd);
	glob("/sys/class/leds/*::capslock/brightness", 0, NULL, &lamps);
	for (size_t i = 0; i < lamps.gl_pathc; i++)
		is_on |= is_lit(lamps.gl_pathv[i]);
	globfree(&lamps);
	return is_on;
}

static bool continues_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

static void show(void *context)
{
	struct prompt *prompt = context;
	struct entry *entry = prompt->entry;
	const struct question *question = entry->asked;
	bool minds_caps = question->echo != ECHO_TEXT && prompt->status->config->on_system;
	char dots[MAX_DOTS * sizeof(DOT)] = "", *end = dots;

	if (!entry->is_on_screen) {
		status_prompt(prompt->status, NULL, NULL, false);
		return;
	}
	for (size_t i = 0, count = 0;
	     question->echo == ECHO_DOTS && i < entry->length && count < MAX_DOTS; i++)
		if (!continues_character(entry->typed[i])) {
			end = stpcpy(end, DOT);
			count++;
		}
	status_prompt(prompt->status, question->text,
		      question->echo == ECHO_TEXT ? entry->typed : dots,
		      minds_caps && has_caps_lock());
	entry->caps_lock.due = minds_caps ? clock_after(CAPS_LOCK_SECONDS) : NEVER;
}

static void wipe(struct entry *entry)
{
	explicit_bzero(entry->typed, sizeof(entry->typed));
	entry->length = 0;
}

static void unlist(struct prompt *prompt, const struct question *question)
{
	for (struct question **link = &prompt->questions; *link; link = &(*link)->next)
		if (*link == question) {
			*link = question->next;
			break;
		}
	if (prompt->entry && prompt->entry->asked == question)
		prompt->entry->asked = NULL;
}

static void give_answer(void *context, const char *text)
{
	struct prompt *prompt = context;
	struct question *question = prompt->questions;

	unlist(prompt, question);
	question->answer(question->context, text);
	prompt_follow(prompt);
}

static struct entry *open_entry(struct prompt *prompt)
{
	struct entry *entry = mmap(NULL, sizeof(*entry), PROT_READ | PROT_WRITE,
				   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (entry == MAP_FAILED) {
		report("out of memory for a prompt");
		return NULL;
	}
	mlock(entry, sizeof(*entry));
	madvise(entry, sizeof(*entry), MADV_DONTDUMP);
	loop_add(&prompt->status->runner->loop, &entry->caps_lock, -1, show, prompt);
	entry->consoles =
		(struct consoles){ &prompt->status->runner->loop, give_answer, .context = prompt };
	return prompt->entry = entry;
}

static void close_entry(struct prompt *prompt)
{
	struct entry *entry = prompt->entry;

	if (!entry)
		return;
	consoles_stop(&entry->consoles);
	loop_remove(&prompt->status->runner->loop, &entry->caps_lock);
	explicit_bzero(entry, sizeof(*entry));
	munmap(entry, sizeof(*entry));
	prompt->entry = NULL;
	if (!runner_is_stopped(prompt->status->runner))
		status_prompt(prompt->status, NULL, NULL, false);
}

void prompt_follow(struct prompt *prompt)
{
	const struct question *question = prompt->questions;
	struct entry *entry;

	if (!question || runner_is_stopped(prompt->status->runner)) {
		close_entry(prompt);
		return;
	}
	entry = prompt->entry ? prompt->entry : open_entry(prompt);
	if (!entry || (entry->asked == question && entry->is_on_screen == has_screen(prompt)))
		return;
	entry->asked = question;
	entry->is_on_screen = has_screen(prompt);
	wipe(entry);
	consoles_stop(&entry->consoles);
	if (question->asks_consoles && prompt->status->config->on_system)
		consoles_ask(&entry->consoles, question->text, question->echo == ECHO_TEXT,
			     !entry->is_on_screen);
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

size_t key_to_text(uint32_t key, char text[4])
{
	size_t size = key < 0x80 ? 1 : key < 0x800 ? 2 : key < 0x10000 ? 3 : 4;

	for (size_t i = size - 1; i; i--, key >>= 6)
		text[i] = (char)(0x80 | (key & 0x3f));
	text[0] = (char)(size == 1 ? key : 0xf00U >> size | key);
	return size;
}

static void remove_character(struct entry *entry)
{
	for (bool more = true; more && entry->length;) {
		more = continues_character(entry->typed[--entry->length]);
		entry->typed[entry->length] = '\0';
	}
}

bool prompt_take_key(struct prompt *prompt, uint32_t key)
{
	struct entry *entry = prompt->entry;

	if (!entry || !entry->is_on_screen)
		return false;
	if (key == SCANOUT_KEY_ENTER) {
		give_answer(prompt, entry->typed);
		return true;
	}
	if (key == SCANOUT_KEY_BACKSPACE)
		remove_character(entry);
	else if (key == CONTROL('U') || key == CONTROL('W'))
		wipe(entry);
	else if (key >= ' ' && key < SCANOUT_KEY_UP && entry->length + 4 <= MAX_ANSWER)
		entry->length += key_to_text(key, entry->typed + entry->length);
	show(prompt);
	return true;
}
