# Turns one --help into a man page. Takes the variables page, version and see_also, and optionally purpose.

function escaped(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/-/, "\\\\-", text)
    gsub(/'/, "\\\\(aq", text)
    gsub(/~/, "\\\\(ti", text)
    return "\\&" text
}

# The help's columns shift for a long name, so a row is split by its words: values are in capitals.
function row(    term, value, rest) {
    term = $1
    rest = $0
    sub(/^ +[^ ]+/, "", rest)
    if (term ~ /^--/ && rest ~ /^ [A-Z]/) {
        value = " \\fI" escaped($2) "\\fR"
        sub(/^ [^ ]+/, "", rest)
    }
    sub(/^ +/, "", rest)
    return ".TP\n\\fB" escaped(term) "\\fR" value "\n" escaped(rest) "\n"
}

NR == 1 { usage = substr($0, length("Usage: ") + 1); next }
/^(Options|Commands):$/ { table = table ".SH " toupper(substr($0, 1, length($0) - 1)) "\n"; next }
/^$/ { next }
table && /^  / { table = table row(); next }
table { table = table ".PP\n" escaped($0) "\n"; next }
/^  / { description = description ".IP\n.B " escaped(substr($0, 3)) "\n"; next }
{ description = description escaped($0) "\n"; prose = prose $0 " " }

END {
    if (!purpose) {
        purpose = tolower(substr(prose, 1, 1)) substr(prose, 2)
        sub(/[.:,] .*/, "", purpose)
    }
    printf ".TH %s 1 \"\" \"Scoot %s\" \"User Commands\"\n.nh\n.ad l\n", toupper(page), version
    printf ".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n%s\n", page, substr(escaped(purpose), 3), escaped(usage)
    if (description)
        printf ".SH DESCRIPTION\n%s", description
    printf "%s", table
    print ".SH EXIT STATUS\n0 for success, 1 if the job failed, 2 for wrong usage; and from scoot verify, 3 if it could not judge."
    printf ".SH SEE ALSO\n%s\n.PP\nThe manual is in share/doc/scoot*/docs, under the same prefix.\n", see_also
}
