// SPDX-License-Identifier: MIT
/* Confines a converter: no privileges, a seccomp filter, and Landlock for the files it may read. */
#include "loaders/converters/sandbox.h"

#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <linux/capability.h>
#include <linux/landlock.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <seccomp.h>

#include "base/util.h"
#include "loaders/converters/converter.h"

#define NOBODY	 65534
#define READING	 (LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR)
#define CHANGING (O_ACCMODE | O_CREAT | O_TRUNC)

/* A system call that this architecture lacks is skipped. */
static const char computing[] =
	"brk mmap mmap2 munmap mremap mprotect madvise read readv pread64 write writev lseek _llseek "
	"close fstat fstat64 futex futex_time64 sched_yield sched_getaffinity set_robust_list rseq "
	"rt_sigaction rt_sigprocmask rt_sigreturn sigreturn sigaltstack restart_syscall getpid gettid "
	"getuid getuid32 geteuid geteuid32 getrandom sysinfo clock_gettime clock_gettime64 "
	"gettimeofday clock_nanosleep clock_nanosleep_time64 nanosleep exit exit_group "
	/* The C library implements fstat() with these. */
	"newfstatat fstatat64 statx";
static const char finding_files[] = "access faccessat faccessat2 stat stat64 lstat lstat64 "
				    "getdents64 readlink readlinkat fstatfs fstatfs64 fadvise64";

static bool reads_files;
static int ruleset = -1;
/* An allowed path is unreadable to other users, as root's own fonts are. */
static bool must_stay_root;

static bool is_closed_to_nobody(const char *path)
{
	bool is_closed;

	setfsuid(NOBODY);
	is_closed = faccessat(AT_FDCWD, path, R_OK, AT_EACCESS);
	setfsuid(0);
	return is_closed;
}

static bool leave_groups(void)
{
	return !geteuid() && !setgroups(0, NULL) && !setgid(NOBODY);
}

void sandbox_allow(const char *path)
{
	struct landlock_ruleset_attr handled = { .handled_access_fs = READING };
	struct landlock_path_beneath_attr rule = { READING, open(path, O_PATH) };
	struct stat status;

	if (!reads_files) {
		ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof(handled), 0);
		leave_groups();
	}
	reads_files = true;
	if (rule.parent_fd < 0)
		return;
	if (!fstat(rule.parent_fd, &status) && !S_ISDIR(status.st_mode))
		rule.allowed_access = LANDLOCK_ACCESS_FS_READ_FILE;
	syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0);
	close(rule.parent_fd);
	must_stay_root = must_stay_root || (!geteuid() && is_closed_to_nobody(path));
}

/*
 * Root may not be able to change its user, as under the units, but it can give up its capabilities.
 */
static bool drop_privileges(bool keeps_user)
{
	struct __user_cap_header_struct header = { .version = _LINUX_CAPABILITY_VERSION_3 };
	struct __user_cap_data_struct none[_LINUX_CAPABILITY_U32S_3] = { 0 };

	if (leave_groups() && !keeps_user && !setuid(NOBODY))
		return true;
	return !syscall(SYS_capset, &header, none) || geteuid();
}

static void allow_calls(scmp_filter_ctx filter, const char *names)
{
	for (size_t length; (length = strcspn(names, " ")); names += length + !!names[length]) {
		char name[32] = "";

		memcpy(name, names, length);
		seccomp_rule_add(filter, SCMP_ACT_ALLOW, seccomp_syscall_resolve_name(name), 0);
	}
}

static bool filter_calls(void)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
	bool done;

	if (!filter)
		return false;
	allow_calls(filter, computing);
	/* Allow threads, but no process. A filter cannot see the flags of clone3(). */
	seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
	seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(clone), 1,
			 SCMP_A0(SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD));
	if (reads_files) {
		allow_calls(filter, finding_files);
		seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(openat), 1,
				 SCMP_A2(SCMP_CMP_MASKED_EQ, CHANGING, O_RDONLY));
		/* musl has the older call where there is one. */
		seccomp_rule_add(filter, SCMP_ACT_ALLOW, SCMP_SYS(open), 1,
				 SCMP_A1(SCMP_CMP_MASKED_EQ, CHANGING, O_RDONLY));
	}
	done = !seccomp_load(filter);
	seccomp_release(filter);
	return done;
}

void sandbox_enter(void)
{
	bool is_bound = !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
	/* Without Landlock only librsvg guards files: it follows no path unless given a base. */
	bool is_confined = ruleset >= 0 && !syscall(SYS_landlock_restrict_self, ruleset, 0);

	if (!is_bound || !drop_privileges(must_stay_root && is_confined))
		give_up(SCANOUT_ERROR_SYSTEM,
			"cannot give up its privileges; allow it to call capset");
	if (!filter_calls())
		give_up(SCANOUT_ERROR_SYSTEM,
			"cannot enter its sandbox; it needs a kernel with seccomp filters");
}
