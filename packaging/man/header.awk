# SPDX-License-Identifier: MIT
# Turns a public header into Markdown. A comment that starts a line is prose, and the rest is code.

function end_code() {
	if (code != "")
		body = body heading "\n" prose "\n```\n" code "```\n"
	else if (prose != "")
		body = body "\n" prose
	code = prose = heading = ""
}

/SPDX|^#(if|else|endif|include)|^#define SCANOUT_([A-Z]+_H$|API)/ { next }

/^\/\*/ { end_code(); in_comment = 1 }
in_comment {
	in_comment = !/\*\/$/
	sub(/ *\*\/$/, "")
	sub(/^[ \/]\* ?/, "")
	gsub(/[*<[#_]/, "\\\\&")
	gsub(/`/, "*")
	prose = prose $0 "\n"
	next
}

/^$/ && !in_braces { end_code(); next }
/\{$/ { in_braces = 1 }
/^}/ { in_braces = 0 }

/^SCANOUT_API/ { in_call = 1; sub(/^SCANOUT_API /, "") }
in_call {
	if (match($0, /scanout_[a-z0-9_]+\(/)) {
		name = substr($0, RSTART, RLENGTH - 1)
		gsub(/_/, "\\\\&", name)
		names = names ", " name
		heading = heading == "" ? "\n## " name : heading ", " name
	}
	in_call = !/;/
	sub(/^ +/, "        ")
	calls = calls $0 "\n"
}
{ code = code $0 "\n" }

END {
	end_code()
	printf "# NAME\n\n%s%s \\- the functions of %s\n\n", page, names, header
	printf "# SYNOPSIS\n\n```\n#include <%s>\n\n%s```\n\n# DESCRIPTION\n%s", header, calls, body
	printf "\n# EXAMPLES\n\nlibscanout(3) has a whole program, and shows how to build it.\n"
}
