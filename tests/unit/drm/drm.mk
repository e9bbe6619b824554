# SPDX-License-Identifier: MIT
# The display suites reach the simulated kernel in place of these calls, and of libdrm.

FAKED_CALLS := open64 close stat64 glob64 globfree64 mmap64 munmap socket bind recvfrom \
	clock_gettime timerfd_create timerfd_settime epoll_create1 epoll_ctl epoll_wait poll \
	malloc calloc strdup free

# A static libdrm brings its own of each function, with the few that are not faked.
$(BUILD)/tests/unit/drm/%_test: TEST_LDFLAGS = $(call wrap,$(FAKED_CALLS)) -Wl,-z,muldefs
