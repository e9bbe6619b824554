// SPDX-License-Identifier: MIT
/* A password agent: systemd leaves each request in a file, and takes the answer on a socket. */
#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "cli/common/report.h"
#include "cli/splash/splash.h"

#define FOLDER "/run/systemd/ask-password"
/* systemd's own agent is kept off the screen's terminal while this file is there. */
#define ASKING	     "/run/scanout/asking"
#define MAX_PASSWORD 512
#define MAX_DOTS     24
#define DOT	     "\xe2\x97\x8f"
#define CONTROL(key) ((key)&0x1f)

struct request {
	char file[PATH_MAX], socket[128], message[512];
	bool echo, silent; /* show what is typed; show not even how much */
	long pid;
	int64_t expires; /* on the loop's clock; 0 for never */
};

/* It has pages of its own, which are never swapped or dumped, and are wiped before they go. */
struct passwords {
	struct callback callback;
	struct request request; /* the one on screen, unless its file is "" */
	char answered[PATH_MAX];
	size_t length;
	char reply[1 + MAX_PASSWORD + 1]; /* a '+', and then the secret */
};

static bool is_yes(const char *value)
{
	return *value && strchr("1yt", *value);
}

static void take_field(struct request *request, const char *key, const char *value)
{
	if (!strcmp(key, "Socket"))
		snprintf(request->socket, sizeof(request->socket), "%s", value);
	else if (!strcmp(key, "Message"))
		snprintf(request->message, sizeof(request->message), "%s", value);
	else if (!strcmp(key, "Echo"))
		request->echo = is_yes(value);
	else if (!strcmp(key, "Silent"))
		request->silent = is_yes(value);
	else if (!strcmp(key, "PID"))
		request->pid = strtol(value, NULL, 10);
	else if (!strcmp(key, "NotAfter"))
		request->expires = (int64_t)(strtoull(value, NULL, 10) / 1000);
}

/* False for one that nobody is waiting on any more. */
static bool read_request(struct request *request, const char *path)
{
	struct stream text = { 0 };
	char *rest = stream_read(&text, path, NULL) ? text.bytes : NULL;

	*request = (struct request){ .message = "Password:" };
	snprintf(request->file, sizeof(request->file), "%s", path);
	for (char *value; (value = strsep(&rest, "\n"));) {
		const char *key = strsep(&value, "=");

		if (value)
			take_field(request, key, value);
	}
	free(text.bytes);
	return *request->socket && (!request->expires || request->expires > loop_now()) &&
	       (request->pid <= 0 || !kill((pid_t)request->pid, 0) || errno != ESRCH);
}

static void wipe(struct passwords *passwords)
{
	explicit_bzero(passwords->reply, sizeof(passwords->reply));
	passwords->length = 0;
}

static bool continues_character(char byte)
{
	return (byte & 0xc0) == 0x80;
}

static void show_prompt(struct splash *splash)
{
	const struct passwords *passwords = splash->passwords;
	const char *typed = passwords->reply + 1;
	char dots[MAX_DOTS * sizeof(DOT)] = "", *end = dots;

	for (size_t i = 0, count = 0; i < passwords->length && count < MAX_DOTS; i++)
		if (!continues_character(typed[i])) {
			end = stpcpy(end, DOT);
			count++;
		}
	status_prompt(splash, *passwords->request.file ? passwords->request.message : NULL,
		      passwords->request.silent ? ""
		      : passwords->request.echo ? typed
						: dots);
}

static void find_request(const struct passwords *passwords, struct request *request)
{
	glob_t found = { 0 };
	bool live = *passwords->request.file && read_request(request, passwords->request.file);

	if (!live)
		glob(FOLDER "/ask.*", 0, NULL, &found);
	for (size_t i = 0; !live && i < found.gl_pathc; i++)
		live = strcmp(found.gl_pathv[i], passwords->answered) != 0 &&
		       read_request(request, found.gl_pathv[i]);
	globfree(&found);
	if (!live)
		*request = (struct request){ 0 };
}

static void look(void *context)
{
	struct splash *splash = context;
	struct passwords *passwords = splash->passwords;
	struct request request;
	char events[4096];

	while (read(passwords->callback.fd, events, sizeof(events)) > 0)
		continue;
	find_request(passwords, &request);
	passwords->callback.due = request.expires ? request.expires : NEVER;
	if (!strcmp(request.file, passwords->request.file) &&
	    splash_has(splash, "scanout.asking") == !!*request.file)
		return;
	wipe(passwords);
	passwords->request = request;
	/* A splash must never cover a question that it cannot ask. */
	if (*request.file && !scanout_has_part("text"))
		splash_post(splash, EVENT_ESCAPE);
	else
		show_prompt(splash);
}

static void add_character(struct passwords *passwords, uint32_t key)
{
	size_t size = key < 0x80 ? 1 : key < 0x800 ? 2 : key < 0x10000 ? 3 : 4;
	char *out = passwords->reply + 1 + passwords->length;

	if (passwords->length + size > MAX_PASSWORD)
		return;
	for (size_t i = size - 1; i; i--, key >>= 6)
		out[i] = (char)(0x80 | (key & 0x3f));
	out[0] = (char)(size == 1 ? key : 0xf00U >> size | key);
	passwords->length += size;
}

static void remove_character(struct passwords *passwords)
{
	for (bool more = true; more && passwords->length; passwords->length--) {
		more = continues_character(passwords->reply[passwords->length]);
		passwords->reply[passwords->length] = '\0';
	}
}

static void answer(struct splash *splash)
{
	struct passwords *passwords = splash->passwords;

	passwords->reply[0] = '+';
	if (!send_datagram(passwords->request.socket, passwords->reply, 1 + passwords->length))
		report("%s: cannot answer: %s", passwords->request.file, strerror(errno));
	wipe(passwords);
	memcpy(passwords->answered, passwords->request.file, sizeof(passwords->answered));
	*passwords->request.file = '\0';
	look(splash);
}

void passwords_take_key(struct splash *splash, uint32_t key)
{
	struct passwords *passwords = splash->passwords;

	if (!passwords || !*passwords->request.file)
		return;
	if (key == SCANOUT_KEY_ENTER) {
		answer(splash);
		return;
	}
	if (key == SCANOUT_KEY_BACKSPACE)
		remove_character(passwords);
	else if (key == CONTROL('U') || key == CONTROL('W'))
		wipe(passwords);
	else if (key >= ' ' && key < SCANOUT_KEY_UP)
		add_character(passwords, key);
	show_prompt(splash);
}

void passwords_start(struct splash *splash)
{
	struct passwords *passwords;
	int fd;

	/* With no virtual terminal there are no keys. */
	if (splash->passwords || access("/run/systemd/system", F_OK) || access("/dev/tty0", F_OK))
		return;
	mkdir(FOLDER, 0755);
	fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	passwords = fd < 0 || inotify_add_watch(fd, FOLDER,
						IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE) < 0
			    ? MAP_FAILED
			    : mmap(NULL, sizeof(*passwords), PROT_READ | PROT_WRITE,
				   MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (passwords == MAP_FAILED) {
		report(FOLDER ": cannot watch for password requests: %s", strerror(errno));
		if (fd >= 0)
			close(fd);
		return;
	}
	mlock(passwords, sizeof(*passwords));
	madvise(passwords, sizeof(*passwords), MADV_DONTDUMP);
	splash->passwords = passwords;
	mknod(ASKING, S_IFREG | 0644, 0);
	loop_add(&splash->session.loop, &passwords->callback, fd, look, splash);
	passwords->callback.due = loop_now();
}

void passwords_stop(struct splash *splash)
{
	struct passwords *passwords = splash->passwords;

	if (!passwords)
		return;
	loop_remove(&splash->session.loop, &passwords->callback);
	close(passwords->callback.fd);
	unlink(ASKING);
	wipe(passwords);
	munmap(passwords, sizeof(*passwords));
	splash->passwords = NULL;
	if (!splash->session.stopped)
		status_prompt(splash, NULL, NULL);
}
