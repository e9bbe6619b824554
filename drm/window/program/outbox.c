// SPDX-License-Identifier: MIT
/* A ring of messages, sent without blocking. */
#include "drm/window/program/outbox.h"

#include <sys/socket.h>

static struct window_message *message_at(struct outbox *outbox, size_t index)
{
	return &outbox->messages[(outbox->first + index) % OUTBOX_SIZE];
}

static void drop_first(struct outbox *outbox)
{
	outbox->first = (outbox->first + 1) % OUTBOX_SIZE;
	outbox->count--;
}

void outbox_add(struct outbox *outbox, struct window_message message)
{
	if (outbox->count && (message.type == WINDOW_MOVE || message.type == WINDOW_SIZE) &&
	    message_at(outbox, outbox->count - 1)->type == message.type)
		outbox->count--;
	if (outbox->count == OUTBOX_SIZE)
		drop_first(outbox);
	*message_at(outbox, outbox->count++) = message;
}

void outbox_send(struct outbox *outbox)
{
	while (outbox->count && send(WINDOW_SOCKET_FD, message_at(outbox, 0),
				     sizeof(*outbox->messages), MSG_DONTWAIT | MSG_NOSIGNAL) > 0)
		drop_first(outbox);
}
