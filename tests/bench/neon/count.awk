# SPDX-License-Identifier: MIT
# QEMU lists a block's instructions just before it first runs it, and then has a line for each run,
# with the block's address in the third field and its function in the last.
# For each case this prints its name, its pixels or shapes, and the counts of scanout and its peer.
/^Trace/ {
	if (listed)
		length_of[$3] = listed
	listed = 0
	if ($NF == "mark" && previous != "mark")
		marks++
	count[marks] += length_of[$3]
	previous = $NF
	next
}
/^IN:/ {
	listed = 0
}
/^0x/ {
	listed++
}
/^case/ {
	split($0, field, "\t")
	print field[2] "\t" field[3] "\t" count[marks - 3] "\t" count[marks - 1]
}
/^done/ {
	done = 1
}
END {
	if (!done || !count[1]) {
		print "count.awk: the program failed, or the emulator listed no instructions" >"/dev/stderr"
		exit 1
	}
}
