// SPDX-License-Identifier: MIT
/* The one prompt. It asks each question in turn, and is the only holder of what is typed. */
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
#include "cli/splash/splash.h"

#define MAX_DOTS     24
#define DOT	     "\xe2\x97\x8f"
#define CONTROL(key) ((key)&0x1f)
/* Caps Lock types nothing, so it has to be looked at. */
#define CAPS_LOCK_SECONDS 0.25

/* It lasts while there is a question, in pages of its own that are never swapped or dumped. */
struct prompt {
	struct callback caps_lock;
	struct consoles consoles;
	const struct question *asked;
	bool is_on_screen;
	size_t length;
	char typed[MAX_ANSWER + 1];
};

bool prompt_has_screen(const struct splash *splash)
{
	return state_traits[splash->state].reads_terminal && scanout_has_part("text") &&
	       scanout_display_output(splash->runner.display, 0);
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
	struct splash *splash = context;
	struct prompt *prompt = splash->prompt;
	const struct question *question = prompt->asked;
	bool minds_caps = question->echo != ECHO_TEXT && splash->config->on_system;
	char dots[MAX_DOTS * sizeof(DOT)] = "", *end = dots;

	if (!prompt->is_on_screen) {
		status_prompt(splash, NULL, NULL, false);
		return;
	}
	for (size_t i = 0, count = 0;
	     question->echo == ECHO_DOTS && i < prompt->length && count < MAX_DOTS; i++)
		if (!continues_character(prompt->typed[i])) {
			end = stpcpy(end, DOT);
			count++;
		}
	status_prompt(splash, question->text, question->echo == ECHO_TEXT ? prompt->typed : dots,
		      minds_caps && has_caps_lock());
	prompt->caps_lock.due = minds_caps ? clock_after(CAPS_LOCK_SECONDS) : NEVER;
}

static void wipe(struct prompt *prompt)
{
	explicit_bzero(prompt->typed, sizeof(prompt->typed));
	prompt->length = 0;
}

static void unlist(struct splash *splash, const struct question *question)
{
	for (struct question **link = &splash->questions; *link; link = &(*link)->next)
		if (*link == question) {
			*link = question->next;
			break;
		}
	if (splash->prompt && splash->prompt->asked == question)
		splash->prompt->asked = NULL;
}

static void give_answer(void *context, const char *text)
{
	struct splash *splash = context;
	struct question *question = splash->questions;

	unlist(splash, question);
	question->answer(question->context, text);
	prompt_follow(splash);
}

static struct prompt *open_prompt(struct splash *splash)
{
	struct prompt *prompt = mmap(NULL, sizeof(*prompt), PROT_READ | PROT_WRITE,
				     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	if (prompt == MAP_FAILED) {
		report("out of memory for a prompt");
		return NULL;
	}
	mlock(prompt, sizeof(*prompt));
	madvise(prompt, sizeof(*prompt), MADV_DONTDUMP);
	loop_add(&splash->runner.loop, &prompt->caps_lock, -1, show, splash);
	prompt->consoles =
		(struct consoles){ &splash->runner.loop, give_answer, .context = splash };
	return splash->prompt = prompt;
}

static void close_prompt(struct splash *splash)
{
	struct prompt *prompt = splash->prompt;

	if (!prompt)
		return;
	consoles_stop(&prompt->consoles);
	loop_remove(&splash->runner.loop, &prompt->caps_lock);
	explicit_bzero(prompt, sizeof(*prompt));
	munmap(prompt, sizeof(*prompt));
	splash->prompt = NULL;
	if (!runner_is_stopped(&splash->runner))
		status_prompt(splash, NULL, NULL, false);
}

void prompt_follow(struct splash *splash)
{
	const struct question *question = splash->questions;
	struct prompt *prompt;

	if (!question || runner_is_stopped(&splash->runner)) {
		close_prompt(splash);
		return;
	}
	prompt = splash->prompt ? splash->prompt : open_prompt(splash);
	if (!prompt ||
	    (prompt->asked == question && prompt->is_on_screen == prompt_has_screen(splash)))
		return;
	prompt->asked = question;
	prompt->is_on_screen = prompt_has_screen(splash);
	wipe(prompt);
	consoles_stop(&prompt->consoles);
	if (question->asks_consoles && splash->config->on_system)
		consoles_ask(&prompt->consoles, question->text, question->echo == ECHO_TEXT,
			     !prompt->is_on_screen);
	show(splash);
}

void prompt_ask(struct splash *splash, struct question *question)
{
	struct question **link = &splash->questions;

	while (*link)
		link = &(*link)->next;
	*link = question;
	question->next = NULL;
	/* A splash must never cover a question that it cannot ask. */
	if (!scanout_has_part("text"))
		splash_post(splash, EVENT_ESCAPE);
	prompt_follow(splash);
}

void prompt_withdraw(struct splash *splash, struct question *question)
{
	unlist(splash, question);
	prompt_follow(splash);
}

size_t key_to_text(uint32_t key, char text[4])
{
	size_t size = key < 0x80 ? 1 : key < 0x800 ? 2 : key < 0x10000 ? 3 : 4;

	for (size_t i = size - 1; i; i--, key >>= 6)
		text[i] = (char)(0x80 | (key & 0x3f));
	text[0] = (char)(size == 1 ? key : 0xf00U >> size | key);
	return size;
}

static void remove_character(struct prompt *prompt)
{
	for (bool more = true; more && prompt->length;) {
		more = continues_character(prompt->typed[--prompt->length]);
		prompt->typed[prompt->length] = '\0';
	}
}

bool prompt_take_key(struct splash *splash, uint32_t key)
{
	struct prompt *prompt = splash->prompt;

	if (!prompt || !prompt->is_on_screen)
		return false;
	if (key == SCANOUT_KEY_ENTER) {
		give_answer(splash, prompt->typed);
		return true;
	}
	if (key == SCANOUT_KEY_BACKSPACE)
		remove_character(prompt);
	else if (key == CONTROL('U') || key == CONTROL('W'))
		wipe(prompt);
	else if (key >= ' ' && key < SCANOUT_KEY_UP && prompt->length + 4 <= MAX_ANSWER)
		prompt->length += key_to_text(key, prompt->typed + prompt->length);
	show(splash);
	return true;
}
