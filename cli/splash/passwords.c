// SPDX-License-Identifier: MIT
/* Watches systemd's ask-password folder, and puts one request at a time to the prompt. */
#include "cli/splash/passwords.h"

#include <errno.h>
#include <glob.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/answer.h"
#include "base/number.h"
#include "base/util.h"
#include "cli/common/report.h"
#include "cli/splash/notify.h"

#define FOLDER "/run/systemd/ask-password"
/* systemd's own agent is kept off the screen's terminal while this file is there. */
#define ASKING "/run/scanout/asking"

struct password_request {
	struct question question;
	char file[PATH_MAX], socket[128];
	long pid;
	int64_t expires; /* 0 for never */
};

struct passwords {
	struct prompt *prompt;
	struct callback callback;
	struct password_request request; /* the one at the prompt, unless its file is "" */
	char answered[PATH_MAX];
};

static bool is_yes(const char *value)
{
	bool answer;

	return answer_parse(value, &answer) && answer;
}

static int64_t read_count(const char *value, int64_t most)
{
	double number;

	return number_parse(value, &number) ? (int64_t)CLAMP(number, 0, (double)most) : 0;
}

static void take_field(struct password_request *request, const char *key, const char *value)
{
	if (!strcmp(key, "Socket"))
		snprintf(request->socket, sizeof(request->socket), "%s", value);
	else if (!strcmp(key, "Message"))
		snprintf(request->question.text, sizeof(request->question.text), "%s", value);
	else if (!strcmp(key, "Echo") && is_yes(value) && request->question.echo != ECHO_NOTHING)
		request->question.echo = ECHO_TEXT;
	else if (!strcmp(key, "Silent") && is_yes(value))
		request->question.echo = ECHO_NOTHING;
	else if (!strcmp(key, "PID"))
		request->pid = (long)read_count(value, INT_MAX);
	else if (!strcmp(key, "NotAfter"))
		request->expires = read_count(value, INT64_MAX / 2000) * 1000;
}

/* Returns false if the request is invalid or has expired, or its process has gone. */
static bool read_request(struct password_request *request, const char *path)
{
	struct contents text = { 0 };
	char *rest = contents_read(&text, path, NULL) ? text.bytes : NULL;

	*request = (struct password_request){ .question.text = "Password:" };
	snprintf(request->file, sizeof(request->file), "%s", path);
	for (char *value; (value = strsep(&rest, "\n"));) {
		const char *key = strsep(&value, "=");

		if (value)
			take_field(request, key, value);
	}
	free(text.bytes);
	return *request->socket && (!request->expires || request->expires > clock_now()) &&
	       (request->pid <= 0 || !kill((pid_t)request->pid, 0) || errno != ESRCH);
}

static void find_request(const struct passwords *passwords, struct password_request *request)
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
		*request = (struct password_request){ 0 };
}

static void answer(void *context, const char *text)
{
	struct passwords *passwords = context;

	if (!send_datagram(passwords->request.socket, "+", text))
		report("%s: cannot answer: %s", passwords->request.file, strerror(errno));
	memcpy(passwords->answered, passwords->request.file, sizeof(passwords->answered));
	*passwords->request.file = '\0';
	passwords->callback.due = clock_now();
}

static void scan_requests(void *context)
{
	struct passwords *passwords = context;
	struct password_request request;
	char events[4096];

	while (read(passwords->callback.fd, events, sizeof(events)) > 0)
		continue;
	find_request(passwords, &request);
	passwords->callback.due = request.expires ? request.expires : NEVER;
	if (!strcmp(request.file, passwords->request.file))
		return;
	prompt_withdraw(passwords->prompt, &passwords->request.question);
	passwords->request = request;
	passwords->request.question.answer = answer;
	passwords->request.question.context = passwords;
	if (*request.file)
		prompt_ask(passwords->prompt, &passwords->request.question);
}

struct passwords *passwords_start(struct prompt *prompt)
{
	struct passwords *passwords;
	int fd;

	/* With no virtual terminal there are no keys. */
	if (access("/run/systemd/system", F_OK) || access("/dev/tty0", F_OK))
		return NULL;
	mkdir(FOLDER, 0755);
	fd = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
	passwords = fd < 0 || inotify_add_watch(fd, FOLDER,
						IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE) < 0
			    ? NULL
			    : allocate(sizeof(*passwords), NULL);
	if (!passwords) {
		report(FOLDER ": cannot watch for password requests: %s", strerror(errno));
		if (fd >= 0)
			close(fd);
		return NULL;
	}
	passwords->prompt = prompt;
	mknod(ASKING, S_IFREG | 0644, 0);
	loop_add(&prompt->status->runner->loop, &passwords->callback, fd, scan_requests, passwords);
	passwords->callback.due = clock_now();
	return passwords;
}

void passwords_stop(struct passwords *passwords)
{
	if (!passwords)
		return;
	loop_remove(&passwords->prompt->status->runner->loop, &passwords->callback);
	close(passwords->callback.fd);
	unlink(ASKING);
	prompt_withdraw(passwords->prompt, &passwords->request.question);
	free(passwords);
}
